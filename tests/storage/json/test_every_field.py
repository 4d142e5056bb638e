"""Walks every field of every stored record through saving, differences, merging and the clash file."""

from pathlib import Path
from typing import Literal

import pytest
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.records import Record
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.rules.changes import ABSENT, changes, value_at, with_value
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.scenes import SCENES as DECLARED_SCENES
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.list_keys import entry_keys, have_keys
from ls_sheet.storage.campaign.folder import CAMPAIGN
from ls_sheet.storage.json.codec import validated
from ls_sheet.storage.json.formats import CHARACTER, RULES, SCENES
from ls_sheet.storage.json.shapes import fields_of, shape_of
from ls_sheet.storage.merge.merge import Clash, merge
from ls_sheet.storage.versions.clash_file import read_clashes, write_clashes
from ls_sheet.wording.differences import differences
from ls_sheet.wording.field_names import FIELD_NAMES

DATA = Path(__file__).parents[2] / "data"
# Texts that some fields insist on.
TEXTS = ("autre", "1D6", "2D6", "climb", "pv +1", *DECLARED_SCENES)


def is_record(shape):
    return isinstance(shape.kind, type) and issubclass(shape.kind, Record)


def sample(shape, above=()):
    """A value of this shape with every list and dictionary filled, so that the walk reaches all records."""
    if is_record(shape):
        fields = fields_of(shape.kind).items()
        wanted = {
            name: field.shape
            for name, field in fields
            if field.required or name in ("name", "dice") or field.shape.kind in (tuple, dict)
        }
        inner = (*above, shape.kind)
        return shape.kind(
            **{name: "1D6" if name == "dice" else sample(each, inner) for name, each in wanted.items()}
        )
    if shape.kind is tuple:
        return () if above.count(shape.parts[0].kind) > 1 else (sample(shape.parts[0], above),)
    if shape.kind is dict:
        return {"un": sample(shape.parts[1], above)}
    return shape.parts[0] if shape.kind is Literal else {str: "un", bool: False}.get(shape.kind, 1)


def others(shape, value):
    """Other values to try for a field."""
    if is_record(shape):
        return [sample(shape)] if value is None else [replace(value, unknown={"x": 1})]
    if shape.kind is tuple:
        return [value[:-1], (*value, sample(shape.parts[0])), (*value, *value[-1:])] + (
            [(*value[:-1], value[-1] + 1)] if value and shape.parts[0].kind is int else []
        )
    if shape.kind is dict:
        return [{}, dict(list(value.items())[:-1]), value | {"deux": sample(shape.parts[1])}]
    if shape.kind in (int, float):
        return [(value or 1) + 1, (value or 1) - 1]
    return shape.parts if shape.kind is Literal else [not value] if shape.kind is bool else TEXTS


def walk(value, path=()):
    """(record, field, path) for all that a path can lead to. Rows with no name, such as tiers, go as a whole."""
    if isinstance(value, Record):
        for name in fields_of(type(value)):
            yield type(value), name, (*path, name)
            yield from walk(getattr(value, name), (*path, name))
    elif isinstance(value, tuple) and have_keys(value):
        for key, entry in zip(entry_keys(value), value, strict=True):
            yield from walk(entry, (*path, key))


def cases():
    scenes = SCENES.read(DATA / "formats" / "scenes" / "v1.json").value
    wholes = (
        (CHARACTER, sample(shape_of(Character))),
        (CAMPAIGN, sample(shape_of(Campaign))),
        (RULES, default_rules()),
        (SCENES, scenes),
    )
    found = {}
    for format, whole in wholes:
        for record, name, path in walk(validated(whole)):
            found.setdefault(
                f"{record.__name__}.{name}", (format, whole, fields_of(record)[name].shape, path)
            )
    return [pytest.param(*case, id=name) for name, case in found.items()]


def edited(format, whole, shape, path):
    """The valid versions of `whole` that differ at `path` alone."""
    for value in others(shape, value_at(whole, path)):
        try:
            if (version := validated(with_value(whole, path, value))) != whole:
                format.parse(format.dump(version))
                yield version
        except UserError:
            continue


@pytest.mark.parametrize(("format", "whole", "shape", "path"), cases())
def test_a_field_is_saved_named_and_merged(format, whole, shape, path, tmp_path):
    assert path[-1] in FIELD_NAMES, "Give this field a name in wording/field_names.py."
    # A scene's kind decides what its other fields may hold, so it cannot change alone.
    version = next(edited(format, whole, shape, path), None if path[-1] != "scene" else ABSENT)
    if version is ABSENT:
        return
    assert version, "This test knows no other valid value for the field."
    assert format.parse(format.dump(version)).value == version
    unrelated = {"unknown": {"theirs": 1}}
    merged = merge(whole, replace(whole, **unrelated), version)
    assert (merged.value, merged.clashes) == (replace(version, **unrelated), ())
    if path[-1] == "id" and not value_at(whole, path):
        assert differences(whole, version) == [], "Being given an id is no difference."
        return
    found = differences(whole, version)
    assert found and all(each.field and each.first != each.second for each in found), found
    clashes = [Clash(each.path, each.before, each.after) for each in changes(whole, version)]
    write_clashes(tmp_path / "clashes", clashes)
    assert read_clashes(tmp_path / "clashes", format.record) == clashes

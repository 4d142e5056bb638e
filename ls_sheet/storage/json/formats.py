"""Our JSON file formats: their names, versions and migrations."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic

import msgspec
from msgspec import Struct

from ls_sheet.messages import Message, UserError, located, msg
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.house.house_rules import HouseRules, default_rules
from ls_sheet.rules.scenes.run import SceneRuns
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import ACTION_SKILL_ALIASES, Character
from ls_sheet.rules.sheet.containers import holders, not_on_sheet
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.text_files import MAX_FILE_BYTES, check_size, decode_text, read_limited
from ls_sheet.storage.json.codec import R, decode, encode
from ls_sheet.storage.json.lenient_json import at, check_amount, given_twice, parse_json
from ls_sheet.storage.json.lineage import LINEAGE_KEY, Lineage, read_lineage, with_lineage
from ls_sheet.storage.json.reading import kept_as_it_is, keyword
from ls_sheet.text import fold, shorten, whole_number

JsonObject = dict[str, Any]


class TooNew(UserError):
    """A later version of the program wrote the file, so this one must leave it alone."""


class WrongFormat(UserError):
    """The file is sound JSON, but of another kind."""


class Loaded(Struct, Generic[R], frozen=True):
    """A file's value, as it was read."""

    value: R
    warnings: tuple[Message, ...] = ()
    # Kept apart from the value, so that no export or copy carries it.
    lineage: Lineage | None = None


def take_header(data: JsonObject, name: str, newest: int) -> int:
    """Remove and check `format` and `version`, and give the version. Both are optional."""
    header: JsonObject = {}
    for key in [key for key in data if key.strip().lower() in ("format", "version")]:
        if keyword(key) in header:
            raise UserError(given_twice((None, key)))
        header[keyword(key)] = data.pop(key)
    found, written = header.get("format"), header.get("version")
    if found is not None and fold(str(found)[:MAX_NAME]) != name:
        problem = msg("This file is “{found}”, not “{expected}”.", found=shorten(str(found)), expected=name)
        raise WrongFormat(located("format", problem))
    version = 1 if written is None else whole_number(str(written))
    if version is None or version < 1:
        problem = msg("Expected a version number such as 1, not “{found}”.", found=shorten(str(written)))
        raise UserError(located("version", problem))
    if version > newest:
        raise TooNew(
            msg(
                "A newer ls-sheet wrote this file (version {version}; this one reads up to {newest}). "
                "Update the program to open it. The file was left untouched.",
                version=version,
                newest=newest,
            )
        )
    return version


class Format(Struct, Generic[R], frozen=True):
    """One kind of JSON file, and how it is read and written.

    `migrations[n]` turns the JSON of version n into that of version n + 1, before it is decoded. A version
    that only keeps earlier programs from damaging the file needs none.
    """

    name: str
    record: type[R]
    version: int = 1
    migrations: Mapping[int, Callable[[JsonObject], JsonObject]] = {}
    defaults: Callable[[], R] | None = None
    # Gives warnings about a valid value, or refuses it.
    review: Callable[[R, JsonObject], list[Message]] | None = None

    def parse(self, data: bytes) -> Loaded[R]:
        return self.interpret(parse_json(decode_text(data)))

    def interpret(self, members: Any, *, strict: bool = False) -> Loaded[R]:
        """The value that a parsed file holds. Takes its header out of `members`. `strict` is as in `decode`."""
        if not isinstance(members, dict):
            raise WrongFormat(msg("This is JSON, but not a “{expected}” file.", expected=self.name))
        lineage = read_lineage(members.pop(LINEAGE_KEY, None))
        whole = dict(members)
        for version in range(take_header(members, self.name, self.version), self.version):
            if version in self.migrations:
                members = self.migrations[version](members)
        value, warnings = decode(
            self.record, members, self.defaults() if self.defaults else None, strict=strict
        )
        return Loaded(value, (*warnings, *(self.review(value, whole) if self.review else ())), lineage)

    def dump(self, value: R, lineage: Lineage | None = None) -> bytes:
        members = {"format": self.name, "version": self.version, **encode(value)}
        try:
            data = msgspec.json.format(msgspec.json.encode(members), indent=2) + b"\n"
        except UnicodeEncodeError:
            # An unknown key holds half an emoji. Python's much slower encoder lets it go back as an escape.
            data = f"{json.dumps(members, ensure_ascii=False, indent=2)}\n".encode(errors="backslashreplace")
        if lineage:
            data = with_lineage(data, lineage)
        # Never write what a later read would refuse.
        check_size(len(data), MAX_FILE_BYTES)
        check_amount(data.decode())
        return data

    def read(self, path: Path) -> Loaded[R]:
        with about_file(path):
            loaded = self.parse(read_limited(path))
        warnings = tuple(located(str(path), warning) for warning in loaded.warnings)
        return Loaded(loaded.value, warnings, loaded.lineage)

    def write(self, path: Path, value: R) -> None:
        with about_file(path):
            write_atomically(path, self.dump(value))


def _review_character(character: Character, members: JsonObject) -> list[Message]:
    warnings = [
        msg("“{name}” is on the sheet more than once.", name=path)
        for path in dict.fromkeys(
            "/".join(each.names) for each in abilities(character) if each.key != "/".join(each.names)
        )
    ]
    # "escalade" would pass for the user's own skill, and no climb would ever count it.
    warnings += [
        at(((None, "action_skills"), key), kept_as_it_is(ACTION_SKILL_ALIASES[fold(key)]))
        for key in character.action_skills
        if fold(key) in ACTION_SKILL_ALIASES
    ]
    held = holders(character.items)
    warnings += [
        not_on_sheet(item) for at, item in enumerate(character.items) if item.inside and at not in held
    ]
    ours = {keyword(key) for key in members if key not in character.unknown} - {"name", "version", "id"}
    if character.unknown and not ours:
        warnings.append(msg("Only the name was understood. Is this another program's file?"))
    return warnings


def _review_rules(rules: HouseRules, members: JsonObject) -> list[Message]:
    # Every rule has a default, so without this any JSON at all would pass for house rules.
    if rules.unknown and len(rules.unknown) == sum(keyword(key) != "version" for key in members):
        raise WrongFormat(msg("This is JSON, but not a “{expected}” file.", expected=RULES.name))
    return []


def _secrecy_by_step(members: JsonObject) -> JsonObject:
    """Version 1 said only whether a scene's last round was secret. If it was, so may the others have been."""
    scenes = members.get("scenes")
    for scene in scenes if isinstance(scenes, list) else ():
        if isinstance(scene, dict) and scene.pop("secret", False) and isinstance(scene.get("steps"), list):
            for step in scene["steps"][1:]:
                if isinstance(step, dict):
                    step["secret"] = True
    return members


CHARACTER = Format("ls-sheet/character", Character, 2, review=_review_character)
RULES: Format[HouseRules] = Format(
    "ls-sheet/rules", HouseRules, 2, defaults=default_rules, review=_review_rules
)
SCENES = Format("ls-sheet/scenes", SceneRuns, 3, {1: _secrecy_by_step})

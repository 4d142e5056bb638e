"""The shortcut for clean files and the full reader always agree."""

import json
import random

import pytest
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.json.clean_files import ValueReader
from ls_sheet.storage.json.formats import CHARACTER, Format
from ls_sheet.storage.json.lineage import Lineage, Move, Save
from tests.stress.fuzz import DATA, ODD_KEYS, ODD_VALUES

SHEETS = [*sorted(DATA.glob("sheets/*.json")), *sorted(DATA.glob("gear/*.json"))]
LOOSE_TEXTS = (" A", "A\n", "A\tB", "e\u0301", "\u212b", "a:b", "\xa0", "", "Climbing", "AGE", "force", "😀")
LOOSE_KEYS = ("unknown", "Moral", " name", "Version", "hit-points", "joueur", "a:b", *LOOSE_TEXTS)
LINEAGE = Lineage(clock={"a": 5}, saves=(Save("a", 5, "", (Move("m", 3, "b:4"),), "MJ", "flèche"),))


def moral_in_tenths(members):
    moral = members.get("moral")
    return members | {"moral": moral // 10} if type(moral) is int else members


TRIAL = replace(CHARACTER, version=2, migrations={1: moral_in_tenths})


def outcome(read, data):
    """With `repr`, so that the order of keys and the types of numbers count too."""
    try:
        return repr(read(data))
    except UserError as error:
        return error.problems


def places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mangled(chance, spellings):
    members = json.loads(chance.choice(spellings))
    members["version"] = chance.choice([1, 2, 2, 3])
    if chance.random() < 0.2:
        del members["version"]
    for _ in range(chance.choice([0, 1, 1, 1, 2])):
        holder, key = chance.choice(list(places(members)))
        odd = chance.choice([chance.choice(ODD_VALUES), chance.choice(LOOSE_TEXTS), None, 3, holder[key]])
        way = chance.randrange(4)
        if way == 0:
            del holder[key]
        elif way == 1 or isinstance(holder, list):
            holder[key] = odd
        else:
            name = chance.choice([chance.choice(ODD_KEYS), chance.choice(LOOSE_KEYS), f"{key}\0twice"])
            chance.choice([holder, members])[name] = json.loads(json.dumps(odd))
    text = json.dumps(members, ensure_ascii=chance.random() < 0.3).replace(r"\u0000twice", "")
    if chance.random() < 0.1:
        text = text.replace("a:b", r"a\u003ab")
    data = text.encode(chance.choice(["utf-8"] * 6 + ["utf-8-sig", "cp1252"]), "backslashreplace")
    if chance.random() < 0.1:
        cut = chance.randrange(len(data))
        data = data[:cut] + chance.randbytes(1) + data[cut + 1 :]
    return data


@pytest.mark.parametrize("format", [CHARACTER, TRIAL], ids=["today", "trial version 2"])
def test_whatever_the_shortcut_accepts_the_full_reader_reads_the_same(format):
    chance, reader, accepted = random.Random(format.version), ValueReader(format), 0
    by_hand_and_saved = [
        (path.read_bytes(), CHARACTER.dump(CHARACTER.read(path).value, LINEAGE)) for path in SHEETS
    ]
    for _ in range(4000):
        data = mangled(chance, chance.choice(by_hand_and_saved))
        if value := reader.read_clean(data):
            accepted += 1
            assert outcome(lambda data: format.parse(data).value, data) == repr(value), data
    assert 400 < accepted < 3000


@pytest.mark.parametrize(("header", "moral"), [("", 6), ('"version": 1,', 6), ('"version": 2,', 60)])
def test_an_older_version_is_migrated(header, moral):
    assert ValueReader(TRIAL).read(f'{{{header} "name": "A", "moral": 60}}'.encode()).moral == moral


@pytest.mark.parametrize(
    "members",
    [
        '"moral": 1, "moral": 2',
        r'"moral": 1, "moral": 2, "notes": "\u003a"',
        '"joueur": 1, "joueur": 2',
        '"characteristics": {"Vue": 1, "vue": 2}',
        '"action_skills": {"Climbing": 2}',
        '"identity": {"Age": "30"}',
        '"tags": [" garde"]',
        r'"notes": "e\u0301"',
        '"unknown": {"a": 1}',
        '"bonuses": {"unknown": {"a": 1}}',
        f'"joueur": {"9" * 101}',
        f'"joueur": {"[" * 60}{"]" * 60}',
        '"states": [{"kind": "custom"}]',
        f'"skills": {"[{~name~: ~a~, ~specialisations~: " * 9}[]{"}]" * 9}'.replace("~", '"'),
    ],
)
def test_what_a_plain_decoder_would_let_through(members):
    data = f'{{"name": "A", {members}}}'.encode()
    expected = outcome(lambda data: CHARACTER.parse(data).value, data)
    assert outcome(ValueReader(CHARACTER).read, data) == expected


def test_a_new_field_needs_no_line_in_the_shortcut():
    class Later(Character, frozen=True, kw_only=True):
        luck: int = 0

    assert ValueReader(Format("ls-sheet/character", Later)).read_clean(b'{"name": "A", "luck": 3}').luck == 3


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.stem)
def test_what_the_program_writes_takes_the_shortcut(path):
    sheet = CHARACTER.read(path).value
    assert ValueReader(CHARACTER).read_clean(CHARACTER.dump(sheet, LINEAGE)) == sheet

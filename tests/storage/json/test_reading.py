"""Files as people bring them: the same character, or the cause by name."""

import json
import unicodedata

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ls_sheet.messages import UserError
from ls_sheet.rules.sheet import character as model
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.states import STATES
from ls_sheet.storage.json.codec import validated
from ls_sheet.storage.json.formats import CHARACTER, RULES, SCENES
from ls_sheet.text import compose, tidy_name
from ls_sheet.wording.language import say, say_error
from tests.stress.fuzz import check_clear, fuzz, try_file

CLEAN = """{
  "format": "ls-sheet/character",
  "version": 1,
  "name": "Maëlle « la Rusée » d’Orvède",
  "kind": "npc",
  "characteristics": {"Ouïe": 12},
  "skills": [{"name": "Métal", "score": 3, "craft": "material"}],
  "bonuses": {"speed": -2},
  "action_skills": {"hacking": 1},
  "water_breathing": true,
  "notes": "Cœur // de #fer, ] +1\\n«\xa0café\xa0» ```"
}
"""
EXPECTED = Character(
    name="Maëlle « la Rusée » d’Orvède",
    kind="npc",
    characteristics={"Ouïe": 12},
    skills=(Skill("Métal", 3, "material"),),
    bonuses=model.Bonuses(speed=-2),
    action_skills={"hacking": 1},
    water_breathing=True,
    notes="Cœur // de #fer, ] +1\n«\xa0café\xa0» ```",
)


def parse(content, format=CHARACTER):
    return format.parse(content if isinstance(content, bytes) else content.encode())


def changed(*pairs):
    text = CLEAN
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def sheet(**members):
    return json.dumps({"name": "A", **members})


ORDINARY = {
    **{
        name: CLEAN.encode(name)
        for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    },
    "big-endian mark": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "CRLF": changed("\n", "\r\n"),
    "CR and a comment": "// fiche\r" + changed("\n", "\r"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "escaped": json.dumps(json.loads(CLEAN)),
    "key case": changed(
        '"name"', '" Name "', '"speed"', '"SPEED"', '"hacking"', '"Hacking "', '"format"', '"Format"'
    ),
    "key spacing": changed("water_breathing", "Water breathing", "action_skills", "action-skills"),
    "keywords": changed('"npc"', '" NPC"', '"material"', '"Material "', "ls-sheet/ch", " LS-Sheet/Ch"),
    "padded names": changed('"Métal"', '" Métal\xa0"', '"Ouïe"', '"Ouïe\\t"'),
    "quoted numbers": changed(": 12", ': "12"', ": 3", ': "+3"', ": -2", ': "−\xa02"', ": 1,", ': "1",'),
    "points": changed(": 12", ": 12.0", ": 3", ': "3,0"', ": 1,", ": 1.0,"),
    "plus sign": changed(": 3", ": +3"),
    "switch": changed("true", '"Oui"'),
    "nulls": changed(
        '"kind"', '"moral": null, "armour": null, "kind"', '"score"', '"specialisations": null, "score"'
    ),
    "no header": changed('"format": "ls-sheet/character",', "", '"version": 1,', ""),
    "trailing commas": changed("12}", "12,}", "}],", "},\n],", '"\n}', '",\n}'),
    "comments": changed('"npc",', '"npc", // l\'"ami', '"bonuses"', '/* a\n"b */ # c\n"bonuses"'),
    "fence": f"```json\n{CLEAN}```\n",
    "fence on one line": f"```json {json.dumps(json.loads(CLEAN))}```",
    "no-break indents": changed("\n  ", "\n\xa0\xa0"),
    "a real line end in a text, and a comment": changed("\\n", "\n", '"npc",', '"npc", // x'),
}


@pytest.mark.parametrize("variant", ORDINARY)
def test_an_ordinary_file_gives_the_same_character(variant):
    loaded = parse(ORDINARY[variant])
    assert (loaded.value, loaded.warnings) == (EXPECTED, ())


@pytest.mark.parametrize(
    "name",
    [
        "ÉÉÉ« é »",
        "a\u200bb",
        "⚔️🐉",
        "李小龙",
        "+AOk- ~{ab~}",
        "<meta charset=windows-1252> é",
        "ustar  " * 25,
    ],
)
def test_our_own_files_are_never_taken_for_another_encoding(name):
    for padding in range(8):
        character = Character(name="A" * (padding + 1), notes=name * 3)
        assert CHARACTER.parse(CHARACTER.dump(character)).value == character


def test_a_name_is_one_line():
    assert parse(sheet(name="Jean\r\nle Bon\0")).value.name == "Jean le Bon"


WRONG = {
    "empty": ("", "is empty"),
    "only a mark": ("\ufeff \n", "is empty"),
    "zeros": (b"\0" * 64, "not a text file"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
    "prose": ("Force : 12", "not a JSON file"),
    "cut": (CLEAN[:150], "cut short"),
    "cut UTF-16": (CLEAN.encode("utf-16")[:101], "cut short"),
    "an old Mac's encoding": (sheet().replace("A", "Orvède").encode("mac_roman"), "another encoding"),
    "a list": ("[1]", "not a “ls-sheet/character” file"),
    "another program": ('{"format": "foundry", "name": "A"}', "This file is “foundry”"),
    "no name": ('{"nom": "A"}', "name: This key is missing"),
    "blank name": (sheet(name=" "), "name: Expected text of 1 to 200"),
    "missing comma": (changed('"npc",', '"npc"'), "Line 6, column 3: expected a comma"),
    "curly quotes": ("{“name”: “A”}", "straight double quotes"),
    "two sheets": (CLEAN + CLEAN, "Line 13, column 1: expected the end of the file"),
    "twice": (changed('"speed": -2', '"speed": 1, "speed": 2'), "bonuses.speed: This key is given twice"),
    "twice by case": (sheet(moral=1, Moral=2), "moral: This key is given twice"),
    "twice in a table": (
        sheet(characteristics={"Vue": 1, "vue ": 2}),
        "characteristics.vue: This key is given",
    ),
    "twice, unknown": ('{"name": "A", "x": [{"a": 1, "a": 1}]}', "x[0].a: This key is given twice"),
    "two versions": (sheet(version=1, Version=1), "given twice"),
    "NaN": (changed(": 3", ": NaN"), "skills[0].score: Expected an ordinary number"),
    "infinite": (changed(": 3", ": 1e999"), "skills[0].score: Expected an ordinary number"),
    "a word": (changed(": 12", ': "douze"'), "Ouïe: Expected a whole number from −9999 to 9999, not “douze”"),
    "a fraction": (changed(": 12", ": 12.5"), "not 12.5"),
    "one or a thousand": (changed(": 12", ': "1.000"'), "not “1.000”"),
    "true for a number": (sheet(moral=True), "moral: Expected a whole number from 0 to 100, not true"),
    "out of range": (sheet(moral=101), "moral: Expected a whole number from 0 to 100, not 101"),
    "negative": (sheet(athletics_level=-1), "athletics_level: Expected a whole number from 0"),
    "step of 0": (
        sheet(difficulty={"load": {"step": 0}}),
        "difficulty.load.step: Expected a whole number from 1",
    ),
    "keyword": (sheet(kind="monster"), "kind: Expected one of player, npc"),
    "shape": (sheet(skills={"Vue": 1}), "skills: Expected a list"),
    "inner craft": (
        sheet(skills=[{"name": "a", "specialisations": [{"name": "b", "craft": "object"}]}]),
        "only its root",
    ),
    "version 0": (sheet(version=0), "version: Expected a version number"),
    "newer": (sheet(version=99, moral="new shape"), "A newer ls-sheet wrote this file (version 99"),
    "size": (" " * (4 * 2**20 + 1), "the limit is 4 MiB"),
    "nesting": ('{"name": "A", "x": ' + "[" * 50 + "]" * 50 + "}", "the limit is 50 levels"),
    "nesting past Python's": ("[" * 90_000, "the limit is 50 levels"),
    "values": (sheet(x=[0] * 100_001), "too many values"),
    "values behind a quote": ('/* " */ {"x": [' + "0," * 100_001 + "0]}", "too many values"),
    "comments": ("{" + "#\n" * 100_001, "too many values"),
    "digits": ('{"name": "A", "moral": ' + "9" * 5000 + "}", "moral: Expected an ordinary number"),
    "skills": (
        sheet(skills=[{"name": "a", "specialisations": [{"name": "b"}] * 1000}] * 2),
        "at most 2000 skills",
    ),
    # These two would never finish if reading them were quadratic.
    "spaces": (sheet(moral=" " * 10**6 + "x"), "moral: Expected a whole number"),
    "accents": ('{"name": "a' + "\u0301\u0323" * 300_000 + '"}', "name: Expected text"),
}


@pytest.mark.parametrize("fault", WRONG)
def test_what_is_wrong_is_named_with_its_file(fault, tmp_path):
    content, cause = WRONG[fault]
    path = tmp_path / "fiche été.json"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(UserError) as refusal:
        CHARACTER.read(path)
    assert say_error(refusal.value).startswith(f"{path}: ")
    assert cause in say_error(refusal.value)


def test_a_file_cut_anywhere_says_so():
    data = CLEAN.rstrip().encode()
    for length in range(1, len(data)):
        with pytest.raises(UserError) as refusal:
            parse(data[:length])
        assert "cut short" in say_error(refusal.value), length


def test_problems_come_together_up_to_twenty():
    for count, expected in ((3, 3), (50, 21)):
        with pytest.raises(UserError) as refusal:
            parse(sheet(skills=[{}] * count))
        assert len(refusal.value.problems) == expected


@pytest.mark.parametrize(
    ("members", "warning"),
    [
        ({"kind": "npc", "morale": 70}, "morale: This key is kept as it is. Did you mean “moral”?"),
        ({"skills": [{"name": "a", "specializations": []}]}, "Did you mean “specialisations”?"),
        ({"action_skills": {"lockpiking": 2}}, "Did you mean “lockpicking”?"),
        ({"action_skills": {"Escalade": 2}}, "Did you mean “climbing”?"),
        ({"skills": [{"name": "a"}, {"name": "a"}]}, "“a” is on the sheet more than once."),
        ({"dependencies": {}}, "another program's file?"),
    ],
)
def test_a_doubtful_file_opens_with_a_warning(members, warning):
    (given,) = parse(sheet(**members)).warnings
    assert say(given).endswith(warning)


@pytest.mark.parametrize("content", ['{"name": "A"}', "[]", CLEAN], ids=range(3))
def test_other_json_never_passes_for_house_rules(content):
    with pytest.raises(UserError, match="ls-sheet/rules"):
        parse(content, RULES)


@pytest.mark.parametrize(("format", "name"), [(CHARACTER, "character"), (RULES, "rules"), (SCENES, "scenes")])
def test_unknown_keys_survive_a_save_at_any_depth(data, format, name):
    tables = ("characteristics", "action_skills", "classes", "text", "counters", "inputs")

    def mark(value):
        if isinstance(value, list):
            return [mark(item) for item in value]
        if not isinstance(value, dict):
            return value
        members = {key: child if key in tables else mark(child) for key, child in value.items()}
        return members | {"unknown": 1, " Zé ": [None, 1.5, "e\u0301 \ud83c", {"Name": 10**30}]}

    marked = mark(json.loads((data / "formats" / name / f"v{format.version}.json").read_bytes()))
    del marked["ls-sheet-lineage"]
    assert json.loads(format.dump(parse(json.dumps(marked), format).value)) == marked


TEXTS = st.text(st.characters(codec="utf-8"), max_size=60).map(compose)
NAMES = TEXTS.map(tidy_name).filter(bool)
SCORES = st.integers(-9999, 9999)
TABLES = st.dictionaries(NAMES, SCORES, max_size=3)
CRITERIA = st.builds(model.Criterion, st.integers(0, 9999), st.integers(1, 9999))


def test_the_second_spelling_of_a_key_does_not_count_after_a_save():
    saved = CHARACTER.dump(parse('{"name": "A", "notes": "", "NOTES": "autre"}').value)
    assert CHARACTER.parse(saved).value.notes == "" and b"autre" in saved


def tuples(items):
    return st.lists(items, max_size=2).map(tuple)


def skills(depth, craft):
    return tuples(
        st.builds(Skill, NAMES, SCORES, craft, skills(depth - 1, st.none()) if depth > 1 else st.just(()))
    )


CHARACTERS = st.builds(
    Character,
    id=TEXTS,
    name=NAMES,
    kind=st.sampled_from(["player", "npc"]),
    tags=tuples(NAMES),
    characteristics=TABLES,
    skills=skills(3, st.sampled_from([None, "material", "object"])),
    bonuses=st.builds(model.Bonuses, *[SCORES] * 5),
    action_skills=TABLES,
    moral=st.integers(0, 100),
    water_breathing=st.booleans(),
    armour=st.builds(model.Armour, SCORES, TABLES),
    difficulty=st.builds(model.Difficulty, *[CRITERIA] * 4),
    states=tuples(
        st.builds(model.State, st.sampled_from(list(STATES)), st.none() | st.integers(1, 3), SCORES)
    ),
    saved_rolls=tuples(st.builds(model.SavedRoll, NAMES, NAMES)),
    notes=TEXTS,
)


@given(CHARACTERS)
def test_save_then_load_is_the_identity(character):
    try:
        validated(character)
    except UserError:
        assume(False)
    saved = CHARACTER.dump(character)
    assert parse(saved).value == character
    assert CHARACTER.dump(parse(saved).value) == saved


def test_a_saved_file_is_indented_with_its_accents_and_in_a_stable_order():
    shuffled = json.dumps(dict(reversed(json.loads(CLEAN).items())))
    saved = CHARACTER.dump(parse(shuffled).value)
    assert saved == CHARACTER.dump(EXPECTED)
    assert saved.decode().startswith('{\n  "format": "ls-sheet/character",\n  "version": 2,\n')
    assert "Maëlle" in saved.decode()


@given(st.binary() | st.text('{}[]":,name 1\\/*#\n').map(str.encode))
def test_any_bytes_load_or_give_a_clear_error(content):
    try:
        try_file((CHARACTER, content))
    except UserError as error:
        check_clear(error.problems)


def test_a_short_fuzz_finds_only_clear_errors():
    counts, faults = fuzz("files", seed=7, cases=700)
    assert faults == []
    assert min(counts["accepted"], counts["refused"]) > 100

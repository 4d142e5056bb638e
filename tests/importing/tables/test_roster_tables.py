import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from ls_sheet.importing.building.reading import read_characters
from ls_sheet.importing.sources.opening import open_bytes, open_file
from ls_sheet.importing.tables.roster_table import roster_table
from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Armour, Character, Skill
from ls_sheet.rules.sheet.gear import Counter
from ls_sheet.storage.disk.spreadsheets import write_table
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.text import compose, tidy_name
from ls_sheet.wording.language import say, say_error, set_language
from tests.bundled import bundled_npcs


def read(text, encoding="utf-8"):
    return [
        replace(each.character, id="")
        for each in read_characters(open_bytes(text.encode(encoding), ".csv")).whole()
    ]


def read_file(path):
    return [each.character for each in read_characters(open_file(path)).whole()]


def exported(sheet):
    """All that a table carries, in a form that ignores order."""
    scores = {(each.is_characteristic, each.names): (each.scores, each.craft) for each in abilities(sheet)}
    return replace(sheet, id="", skills=(), saved_rolls=(), states=(), portrait=""), scores


def round_trip(characters, path):
    write_table(path, roster_table(characters, say))
    assert list(map(exported, read_file(path))) == list(map(exported, characters))


@pytest.fixture
def sample(data):
    return (data / "tables" / "pnj.csv").read_text(encoding="utf-8")


def test_columns_become_fields_characteristics_and_skills(sample):
    gael, zoe, _ = read(sample)
    assert (gael.kind, gael.tags, gael.moral, gael.bonuses.agility) == ("npc", ("garde", "pont"), 55, -1)
    assert (gael.characteristics, gael.skills) == ({"Ouïe": 12}, (Skill("Discrétion", 6),))
    assert zoe.skills[1] == Skill("Musique", 12, specialisations=(Skill("Flûte", 9),))
    assert (zoe.athletics_level, zoe.action_skills, zoe.notes) == (
        2,
        {"lockpicking": 2},
        "Joue faux; ment bien",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("delimiter", [";", ",", "\t"])
def test_what_spreadsheets_write_reads_the_same(sample, encoding, delimiter):
    header, *rows = csv.reader(io.StringIO(sample), delimiter=";")
    header[:3] = [" NOM ", "etiquettes", "Morale"]
    rows[0][3:5] = ["+2", "-1,0"]
    text = io.StringIO()
    table = [["Mes PNJ, acte 2; le pont"], [], header, rows[0], [""] * 13, *rows[1:], header, []]
    csv.writer(text, delimiter=delimiter).writerows(["", *row, ""] for row in table)
    assert read(text.getvalue(), encoding) == read(sample)


def test_a_specialisation_finds_its_parent_in_any_order_or_makes_one():
    (sheet,) = read("Nom;Metal/Acier;Métal;Chant/Opéra;Pêche;Péché\nA;5;8;3;1;2")
    scores = {each.key: each.score for each in abilities(sheet)}
    assert scores == {"Métal": 8, "Métal/Acier": 13, "Chant": 0, "Chant/Opéra": 3, "Pêche": 1, "Péché": 2}


def test_a_table_pasted_from_a_chat_keeps_no_code_fence(sample):
    assert read(f"```csv\n{sample}```\n") == read(sample)


def test_doubtful_columns_are_warned_about():
    found = read_characters(open_bytes(b"Nom;Lieu;Bvitt\nA;Taverne;2"))
    misspelt, noted = map(say, found.warnings)
    assert misspelt.startswith("Line 1, column C (Bvitt):")
    assert noted.endswith("go to the notes: Lieu.")
    assert (found.characters[0].character.skills, found.characters[0].character.notes) == (
        (Skill("Bvitt", 2),),
        "Lieu: Taverne",
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "Titre\n\nNom;Moral\nA;50\nB;101",
            "Line 5, column B (Moral): Expected a whole number from 0 to 100, not “101”.",
        ),
        ("Nom;Force\nA;12,5", "Line 2, column B (Force)"),
        ("Nom;Force\nA;fort", "Line 2, column B (Force)"),
        ("Nom;Moral\n;50", "Line 2, column A (Nom): A value is required."),
        ("Nom,Moral\nDupont, 5,50", "Line 2, column C: “50” is in a column that has no header."),
        ("Nom;Moral;Morale\nA;1;2", "Line 1, column C (Morale): This column is given twice."),
        ('Nom;Notes\nA;"ouvert\nB;x', "Line 2: a quotation mark"),
        ("Moral;Bvit\n1;2", "No header"),
        ("Nom;Moral\n", "no row"),
        (" \n", "empty"),
        ("PK\x03\x04", "workbook"),
        ("Nom\n" + "a\n" * 20_001, "too many rows"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_table_is_named_by_line_and_column(text, said):
    with pytest.raises(UserError) as refusal:
        read(text)
    assert said in say_error(refusal.value)


@pytest.mark.parametrize("language", ["fr", "en"])
def test_export_then_import_gives_the_same_values(tmp_path, data, language):
    set_language(language)
    awkward = Character(
        name="=1+1",
        tags=("a, b", "c;\\d", "-"),
        characteristics={"Charisme": 3, "force": 2, "Moral": 9},
        skills=(Skill("Force", 1), Skill("Notes", -2), Skill("Lire/écrire", 3), Skill("Objet : x", 4)),
        action_skills={"Esquive": 2, "climbing": 0},
        armour=Armour(-2, {"Tête": 3}),
        notes='\'déjà cité\n  @deux; "lignes" ',
        equipment=" -",
    )
    sheets = [CHARACTER.read(path).value for path in sorted((data / "sheets").glob("*.json"))]
    round_trip([*sheets, *bundled_npcs(), awkward], tmp_path / "out.csv")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_namesakes_on_one_sheet_all_come_back(tmp_path, suffix):
    skills = (
        Skill("Arc", 9, None, (Skill("Long", 1), Skill("Long", 2))),
        Skill("Arc", 9, None, (Skill("Court", 3), Skill("Long", 4))),
        Skill("arc", 5),
    )
    sheets = [
        Character(name="Aude", skills=(Skill("Arc", 7, None, (Skill("Court", 6),)),)),
        Character(name="Bran", skills=skills, counters=(Counter("Or", 12), Counter("Or", 3, 10))),
    ]
    write_table(path := tmp_path / f"out{suffix}", roster_table(sheets, say))
    aude, bran = read_file(path)
    assert (aude.skills, bran.skills, bran.counters) == (sheets[0].skills, skills, sheets[1].counters)


_TEXT = st.text(st.sampled_from("aé =+-@'\";,/\\:\t\n1"), max_size=8).map(compose)
_NAME = _TEXT.map(tidy_name).filter(bool)


@given(_NAME, st.lists(_NAME, max_size=3), _NAME, _NAME, _TEXT)
def test_any_text_survives_a_round_trip(tmp_path, name, tags, skill, characteristic, notes):
    sheet = Character(
        name=name,
        tags=tuple(tags),
        skills=(Skill(skill, 1),),
        characteristics={characteristic: 2},
        notes=notes,
    )
    round_trip([sheet, sheet], tmp_path / "out.csv")


@given(st.text('Nom;,\t\n"a1/:\\-', max_size=60))
def test_any_table_is_read_or_refused_clearly(text):
    try:
        assert read("Nom;" + text)
    except UserError as error:
        assert say_error(error)


def test_exported_text_cannot_become_a_formula(tmp_path):
    write_table(tmp_path / "out.csv", [["=A1", "+1", "-1", "@x", " =A1", "\t=A1", "a,=A1", -1]])
    written = (tmp_path / "out.csv").read_bytes().decode("utf-8")
    assert written == '\ufeff"\'=A1";"\'+1";"\'-1";"\'@x";"\' =A1";"\'\t=A1";"a,=A1";-1\r\n'


@pytest.mark.parametrize("encoding", ["1252", "utf16"])
def test_what_libreoffice_wrote_is_read(data, encoding):
    bard, formula = read_file(data / "tables" / f"libreoffice-{encoding}.csv")
    assert (bard.name, bard.tags, bard.moral) == ("Œdipe l’aveugle", ("barde", "ville"), 70)
    assert (bard.bonuses.speed, bard.skills[0].specialisations[0].score) == (3, 9)
    assert bard.notes == 'ligne 1\nligne "2"; fin'
    assert (formula.name, formula.bonuses.speed, formula.characteristics) == ("=1+1", -2, {"Ouïe": 1000})

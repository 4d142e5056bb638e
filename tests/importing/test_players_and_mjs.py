"""What players and MJs of these games write. The expected results are model-labelled.

In the file, `=== KIND TITLE` starts a case, where KIND is a file's suffix or a ready row. Each `> ` line is a
character, with all that it holds but its prose. What it lacks must be in its notes, or stay on the ready row.
"""

from pathlib import Path

import pytest

from ls_sheet.importing.building.reading import Imported
from ls_sheet.rules.sheet.character import Character
from ls_sheet.ui.sheet import adding
from tests.importing.conftest import Read, summary_parts

ROWS = {
    "skills": adding.with_skills,
    "actions": adding.with_action_skills,
    "weapons": adding.with_weapons,
    "gear": adding.with_gear,
}
FILE = Path(__file__).parents[1] / "data" / "tables" / "players-and-mjs.txt"
CASES = ("\n" + FILE.read_text("utf-8")).split("\n=== ")[1:]


def found_and_expected(case):
    title, _, rest = case.partition("\n")
    text, _, gives = rest.partition("\n--- gives\n")
    if add := ROWS.get(kind := title.split()[0]):
        sheet = Character(name="A", kind="npc", game="other_actions" if "Autres actions" in title else "both")
        characters = [Imported(add(sheet, text).sheet, "", frozenset())]
    else:
        characters = Read(text, f".{kind}").result.characters
    prose = ("notes=", "secret=", "equipment=")
    found = {
        each.character.name: {part for part in summary_parts(each) if not part.startswith(prose)}
        for each in characters
    }
    lines = (f"{line[2:]} ".partition(": ") for line in gives.strip().split("\n"))
    return found, {name: set(parts.strip().split(" ; ")) - {""} for name, _, parts in lines}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.partition("\n")[0])
def test_it_gives_what_its_writer_meant(case):
    found, expected = found_and_expected(case)
    assert found == expected


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("\nCervelle\nINT 16", "“Cervelle” may be a character or a section"),
        ("\nBottes secrètes\nFeinte 16", "under “Bottes secrètes” is read as a secret"),
        ("AGI 16 (+5)", "“AGI 16 (+5)” was not understood"),
        ("Fusil 2D8, Tir", "“Tir” was not understood"),
        ("BF – 1", "the dash may be a minus"),
        ("Bagi : +3 / +2", "“Bagi : +3 / +2” was not understood"),
        ("Dette : 12 po 4 pa", "“Dette : 12 po 4 pa” was not understood"),
        ("Armes : Morsure 12 (1D6), empoisonne", "“empoisonne” was not understood"),
        ("Inventaire : Fusil 2D6, Tir", "“Tir” was not understood"),
        ("Inventaire : Hache 1D10, pour fendre", "“pour fendre” was not understood"),
        ("Inventaire : corde, Casque 2", "say what the number is"),
        ("Équipement : corde, lasso 1D4 par tour", "was not understood"),
        ("Dans ses poches : 3 dés et une clef", "was not understood"),
        ("Compétences : Bouclier 12, bloque", "“bloque” was not understood"),
        ("CON 11, AGI 14\n\nRéveillée\nFOR 18, PV 30", "“Réveillée” may be a character or a section"),
    ],
)
def test_what_is_not_read_is_said_and_kept(lines, said):
    found = Read(f"Ysolde\nFOR 9, PV 12\n{lines}", ".txt")
    (line,) = found.lines
    assert said in found.warnings[0]
    assert line.endswith(lines.split("\n")[-1].split(", ")[-1])


@pytest.mark.parametrize("text", ["Tir – 1", "Tir - 1, Esquive 2", "Piratage — 3"])
def test_a_dash_before_a_bonus_is_not_guessed(text):
    typed = adding.with_action_skills(Character(name="A", game="other_actions"), text)
    assert (typed.sheet.action_skills, typed.unread) == ({}, [text])


def test_one_warning_names_the_weapons_that_have_no_score():
    found = Read(
        "Nom;Armes\nAude;Gourdin 1D6, Arc 12 1D8\nBran;Gourdin 1D6, Grenade 3D6 (sans jet), Dague 1D4"
    )
    assert found.warnings == ["These weapons have no score: Gourdin, Dague."]


def test_armour_that_two_lists_give_is_pointed_out():
    found = Read("Aude\nFOR 9\nArmure : cuir (2)\nÉquipement : armure de cuir (protection 2)", ".txt")
    assert "which makes 4" in found.warnings[0]


def test_equipment_with_no_figure_stays_text():
    (sheet,) = Read("Aude\nFOR 9\nÉquipement : corde, 3 torches", ".txt").sheets
    assert (sheet.equipment, sheet.items) == ("corde, 3 torches", ())


def test_a_dash_before_a_score_is_no_minus():
    assert adding.with_skills(Character(name="A"), "Chant – 8").sheet.skills[0].score == 8


def test_the_word_of_a_bonus_is_no_action_skill():
    found = Read("Brute\nBF +2, PV 12, Endurance 10", ".txt")
    assert not found.sheets[0].action_skills
    assert "“Endurance” may be a bonus" in found.warnings[0]

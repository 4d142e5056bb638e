"""The same text gives the same sheet in a ready row, in a cell and in a stat block."""

import pytest
from msgspec.structs import replace

from ls_sheet.importing.building.reading import Imported, read_characters
from ls_sheet.importing.building.typed import with_items, with_scores
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.sources.opening import open_bytes, open_text
from ls_sheet.rules.sheet.character import Character
from ls_sheet.wording.language import say
from tests.importing.conftest import summary_parts

GAME = "lights_and_shadows"
BLANK = Character(name="Aude", kind="npc", game=GAME, characteristics={"Ouïe": 12})
ROWS = {
    "Compétences": with_scores,
    "Inventaire": with_items,
    "Armes": lambda sheet, text: with_items(sheet, text, fields.WEAPONS),
}
UNREAD = ""


def held(sheet):
    parts = summary_parts(Imported(replace(sheet, game="both"), "", frozenset()))
    return " ; ".join(each.replace(" — ×1 ", " ") for each in parts if each != "OUÏE 12")


def imported(source):
    found = read_characters(source, campaign=GAME)
    # A ready row shows a missing score in its reading, with no warning.
    doubts = [each for each in found.warnings if "have no score" not in each.template]
    return held(found.whole()[0].character), bool(doubts)


def check(label, text, expected):
    typed = ROWS[label](BLANK, text)
    row = held(typed.sheet), bool(typed.problems or typed.doubts)
    cell = imported(open_bytes(f'Nom;Ouïe;{label}\nAude;12;"{text}"'.encode(), ".csv"))
    assert row == cell == imported(open_text(f"Aude\nOuïe 12\n{label} : {text}"))
    assert row[0] == expected
    assert expected or typed.unread == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Langues : Elfique 7, Nain 4, Nage 9", "Langues : Elfique 7 ; Langues : Nain 4 ; Nage 9"),
        ("Épée 2M 13", "Épée 2M 13"),
        ("Magie 1er cercle 12", "Magie 1er cercle 12"),
        ("Métal 8 (Acier 3)", "Métal 8 ; Métal/Acier 3"),
        ("Moral 65", "Moral 65"),
        ("PV 12/15", "health 3 ; hit_points=15"),
        ("FOR 8 (−1)", "FORCE 8"),
        ("FOR 8 (+2)", UNREAD),
        ("FOR 8 −1", UNREAD),
        ("Épée 12-14", UNREAD),
        ("Épée 13 (parade 9)", UNREAD),
        ("Épée 13 (max 18)", UNREAD),
        ("Épée 13 (x2)", UNREAD),
        ("Épée 13 (de nuit 9)", UNREAD),
        ("Escalade +2", UNREAD),
        ("Taille 175", UNREAD),
    ],
)
def test_scores(text, expected):
    check("Compétences", text, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("potion (pv +1d6)", "<Potion · effect pv +1d6>"),
        ("Potion de soin x2 (1D6 PV)", "<Potion de soin — ×2 · effect +1D6 PV>"),
        ("Baume : soigne 1d8 pv", "<Baume · effect +1d8 pv>"),
        ("Élixir (pv +2, fatigue −1)", "<Élixir · effect pv +2, fatigue −1>"),
        ("Fiole noire (1D6 PV)", "<Fiole noire (1D6 PV) — ×1>"),
        ("Anneau (pv +2)", "<Anneau (pv +2) — ×1>"),
        (
            "Coffre : corde, 3 torches",
            "<Coffre — ×1> ; <Corde · inside Coffre> ; <Torches — ×3 · inside Coffre>",
        ),
        ("12po 5pa", "<Po — ×12> ; <Pa — ×5>"),
        ("Bourse : 12 po 5 pa", "<Bourse (12 po, 5 pa) — ×1>"),
        ("Lanterne 1/2 kg", "<Lanterne · weight 0.5>"),
        ("Lanterne ½\u202fkg", "<Lanterne · weight 0.5>"),
        ("Lanterne 1-2 kg", "<Lanterne 1-2 kg — ×1>"),
        ("Lanterne 1 kg 500", "<Lanterne 1 kg 500 — ×1>"),
        ("3 à 4 torches", "<3 à 4 torches — ×1>"),
        ("deux cents clous", "<Deux cents clous — ×1>"),
        ("Dague 1D4 - 2 po", "<Dague (2 po) · damage 1D4>"),
        ("3 doses de poison", "<Doses de poison — ×3>"),
        ("L'épée de mon père (1D8+1)", "<L'épée de mon père · damage 1D8+1>"),
        ("Cuir souple (2 PA)", "<Cuir souple · worn · protection 2>"),
        ("Bourse de cuir 8 PA", "<Bourse de cuir 8 PA — ×1>"),
        ("Heaume 12 pa", UNREAD),
        ("3 torches 2 dagues", UNREAD),
    ],
)
def test_items(text, expected):
    check("Inventaire", text, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Arc 1D8 et 20 flèches", "<Arc · damage 1D8 · ammunition Flèches> ; <Flèches — ×20>"),
        ("Arc 1D8, flèches x20", "<Arc · damage 1D8 · ammunition Flèches> ; <Flèches — ×20>"),
        ("Arc 1D8 portée 50/100/150", "<Arc (portée 50/100/150) · damage 1D8>"),
        ("Colt .45 2D6", "<Colt .45 · damage 2D6>"),
        ("Hache 1D8x2", "<Hache · damage 1D8x2>"),
        ("Arc 1D8 50", UNREAD),
        ("Javelots (3) 1D6", UNREAD),
        ("Hache 2 d6", UNREAD),
        ("Hache 1D8 – 1", UNREAD),
        ("Hache 1D8+2,5", UNREAD),
        ("Hache 1D8 - 13", "Hache 13 ; <Hache · damage 1D8 · skill Hache>"),
        ("Pistolet 2D6 (12)", UNREAD),
        ("Shuriken 1D4 (5)", UNREAD),
        ("Grenades 3 4D6", UNREAD),
    ],
)
def test_weapons(text, expected):
    check("Armes", text, expected)


@pytest.mark.parametrize(
    ("label", "value", "expected"),
    [
        ("FOR", "8 (-1)", "FORCE 8"),
        ("FOR", "8 (+2)", UNREAD),
        ("FOR", "+2", UNREAD),
        ("PV", "7 (2d6)", "hit_points=7"),
        ("PV", "30 (2d6)", UNREAD),
        ("Santé", "12/15", "health 3 ; hit_points=15"),
        ("Portée", "50", UNREAD),
        ("Taille", "175", UNREAD),
        ("Épée", "13 (+2 en duel)", UNREAD),
    ],
)
def test_a_number_under_a_header_or_after_a_name(label, value, expected):
    cell = imported(open_bytes(f"Nom;Ouïe;{label}\nAude;12;{value}".encode(), ".csv"))
    assert cell[0] == imported(open_text(f"Aude\nOuïe 12, {label} {value}"))[0] == expected
    assert cell[1]


def test_a_potion_whose_effect_is_unsure_says_how_to_write_one():
    (doubt,) = with_items(BLANK, "Fiole noire (1D6 PV)").doubts
    assert "To make it an effect" in say(doubt)

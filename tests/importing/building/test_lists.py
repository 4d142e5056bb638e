import pytest

from ls_sheet.importing.building.typed import with_items, with_scores
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.wording.language import say

OWNER = Character(name="A", skills=(Skill("Arcanes", 5), Skill("Arc", 13), Skill("Épée", 12)))


def scores(text):
    typed = with_scores(Character(name="A"), text)
    found = {each.key: each.scores[-1] for each in abilities(typed.sheet)}
    return found, " ".join(map(say, [*typed.problems, *typed.doubts]))


def read_items(text):
    typed = with_items(OWNER, text)
    return typed.sheet.items, [*typed.problems, *typed.doubts]


@pytest.mark.parametrize(
    "text",
    [
        "Épée 13, Musique 12 (Flûte 4)",
        "Compétences : Épée 13 ; Musique 12 (Flûte +4).",
        "Épée : 13\nMusique : 12\n  Flûte : 4",
        "- Épée: 13\n- Musique: 12\n  - Flûte: +4 = 16",
        "Épée 13\nMusique 12\n- Flûte 4",
        "Compétence\tScore\nÉpée\t13\nMusique\t12\nMusique/Flûte\t4",
        "Épée;13\nMusique;12\n\tFlûte;4",
        "Épée (13), Musique (12) (Flûte 4)",
        "Épée.......13\nMusique ... 12\n↳ Flûte .. 4",
        "Épée 13 Musique 12 [Flûte 4]",
        "Épée 13 / Musique 12 > Flûte 4",
        "Épée=13|Musique=12|Musique > Flûte=4",
        "Épée 13/20 – Musique 12 + Flûte 4",
        "1. Épée - 13\n2. Musique 12 : Flûte 4",
        "13 Épée\n12 en Musique\n   4 Flûte",
        "Épée\n13\nMusique\n12\nMusique/Flûte\n4",
        "E\u0301pe\u0301e\xa013,Musique12(Flûte4)",
        "Épée 13 et Musique 12, Musique (Flûte) 4",
    ],
)
def test_a_list_of_skills_reads_the_same_however_it_is_typed(text):
    assert scores(text) == ({"Épée": 13, "Musique": 12, "Musique/Flûte": 4}, "")


@pytest.mark.parametrize(
    ("text", "expected", "said"),
    [
        ("Épée à 2 mains 13, Lire/écrire −2", {"Épée à 2 mains": 13, "Lire/écrire": -2}, "has a sign"),
        ("épée 13 arc 9", {"épée": 13, "arc": 9}, ""),
        ("Épée niv. 3, Arc rang 2", {"Épée": 3, "Arc": 2}, ""),
        ("Baratin 12 sauf contre Aude 9", {}, "“Baratin 12 sauf contre Aude 9” was not"),
        ("Savoir (histoire) 8", {"Savoir (histoire)": 8}, ""),
        ("Connaissance des 7 royaumes 8 Nage 3", {"Connaissance des 7 royaumes": 8, "Nage": 3}, ""),
        ("Langue : elfique 7\nÉcriture : elfique 3", {"Langue : elfique": 7, "Écriture : elfique": 3}, ""),
        ("A 5 (B 4 (C 3), D 2)", {"A": 5, "A/B": 4, "A/B/C": 3, "A/D": 2}, ""),
        ("Épée 13 (bâtarde)", {}, "“Épée 13 (bâtarde)” was not understood."),
        ("Épée 12,5, Arc 9", {}, "“Épée 12,5” was not"),
        ("Épée 12,5\n  Rapière 2\nArc 9", {"Arc": 9}, "“Rapière 2” was not"),
        ("Épée 1D8\nArc 10-12\nDague 12/9\nNage 9+2", {}, "“Arc 10-12” was not"),
        ("Arc 9\nArc +2, Nage +1", {"Arc": 9}, "has a sign"),
        ("Natation, Arc 9", {"Natation": 0, "Arc": 9}, "given for: Natation."),
        ("Arc 9\narc 11", {"Arc": 9}, "“arc” is already"),
        ("Musique 12 (Flûte 16)", {"Musique": 12, "Musique/Flûte": 16}, "not as their total"),
        ("Combat : Épée 13, Arc 9", {"Épée": 13, "Arc": 9}, ""),
        ("a/b/c/d 1\nArc 99999", {}, "“a/b/c/d 1” was not"),
    ],
)
def test_odd_skills_are_read_as_meant_or_named(text, expected, said):
    found, warnings = scores(text)
    assert found == expected
    assert said in warnings if said else not warnings


def test_a_crafting_skill_says_what_it_is():
    sheet = with_scores(Character(name="A"), "Métal (matériau) 8 (Acier 3)").sheet
    assert sheet.skills == (Skill("Métal", 8, "material", (Skill("Acier", 3),)),)


def test_a_list_joins_the_skills_that_a_sheet_has():
    before = Character(
        name="A", characteristics={"Ouïe": 10}, skills=(Skill("Épée", 12, id="e"), Skill("Arc", 3))
    )
    sheet, _, warnings, _, _ = with_scores(before, "epee/Rapière 4, arc 9, ouie 14, Nage 6")
    assert sheet.skills == (
        Skill("Épée", 12, None, (Skill("Rapière", 4),), "e"),
        Skill("Arc", 9),
        Skill("Nage", 6),
    )
    assert (sheet.characteristics, warnings) == ({"Ouïe": 14}, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Corde, 3 torches ; lanterne.", [Item("Corde"), Item("Torches", 3), Item("Lanterne")]),
        (
            "- Torche x3\n• Flèches (20)\nRations : 5",
            [Item("Torche", 3), Item("Flèches", 20), Item("Rations", 5)],
        ),
        ("Équipement : une corde et deux dagues", [Item("Corde"), Item("Dagues", 2)]),
        (
            "10 m de corde, corde (15 m), 2 kg de sel",
            [Item("10 m de corde"), Item("Corde (15 m)"), Item("2 kg de sel")],
        ),
        ("Épée longue (1D8+2, 1,5 kg)", [Item("Épée longue", weight=1.5, damage="1D8+2", skill="Épée")]),
        ("Arc court : dégâts 2d6 − 1, 800 g", [Item("Arc court", weight=0.8, damage="2d6 - 1", skill="Arc")]),
        ("Pistolet 2D6+BF et dague d4", [Item("Pistolet", damage="2D6+BF"), Item("Dague", damage="d4")]),
        ("30 flèches (0,1 kg chacune)", [Item("Flèches", 30, 0.1)]),
        ("30 flèches (3 kg en tout)", [Item("Flèches", 30, 0.1)]),
        ("Broigne (prot. 3, enc. 7, 6.5kg)", [Item("Broigne", 1, 6.5, "worn", 7, 3)]),
        (
            "Heaume 2 PA (rangé), cape (portée)",
            [Item("Heaume", place="stored", protection=2), Item("Cape", place="worn")],
        ),
        ("Armure 3", [Item("Armure", place="worn", protection=3)]),
        (
            "Épée +1, pain et fromage, fusil longue portée",
            [Item("Épée +1"), Item("Pain et fromage"), Item("Fusil longue portée")],
        ),
        ("Épée à 2 mains, 1 200 pièces d'or", [Item("Épée à 2 mains"), Item("Pièces d'or", 1200)]),
        ("35 po, 12 pa", [Item("Po", 35), Item("Pa", 12)]),
        ("– 3 torches\n* 2 dagues", [Item("Torches", 3), Item("Dagues", 2)]),
        ("Sac de 20 billes, pistolet 9mm", [Item("Sac de 20 billes"), Item("Pistolet 9mm")]),
        ("12 po 5 pa 30 pc", [Item("Po", 12), Item("Pa", 5), Item("Pc", 30)]),
        (
            "corde, 2 kg\ntorches 3, gourde\nflèches 9",
            [Item("Corde", weight=2), Item("Torches", 3), Item("Gourde"), Item("Flèches", 9)],
        ),
        (
            "Sac à dos\nCorde\nDans le sac à dos : 2 torches",
            [Item("Sac à dos"), Item("Corde"), Item("Torches", 2, inside="Sac à dos")],
        ),
        ("Bourse 8 pa", [Item("Bourse 8 pa")]),
        ("Potion de soin x2 (1D6 PV)", [Item("Potion de soin", 2, effect="+1D6 PV")]),
        ("Fronde (1D4, portée 50)", [Item("Fronde (portée 50)", damage="1D4")]),
        ("Dague 11 1d4+1 parade 8", [Item("Dague (parade 8)", skill="Dague", damage="1d4+1")]),
        (
            "Arc long 15 1D8+1 20 flèches",
            [Item("Arc long", skill="Arc long", damage="1D8+1", ammunition="Flèches"), Item("Flèches", 20)],
        ),
        (
            "Écu (bloque 6), grenade 3D6 (sans jet)",
            [Item("Écu", blocks=6), Item("Grenade", damage="3D6", sure_hit=True)],
        ),
        ("3 dés, pipés (x2) — ×4 · poids 0,25", [Item("3 dés, pipés (x2)", 4, 0.25)]),
    ],
)
def test_equipment_text_becomes_items(text, expected):
    assert read_items(text) == (tuple(expected), [])


@pytest.mark.parametrize(
    ("text", "expected", "said"),
    [
        ("3 torches (0,5 kg)", [Item("Torches", 3, 0.5)], "read as that of one"),
        ("Cotte de mailles (4)", [], "say what the number is"),
        ("Bordeaux 1789", [Item("Bordeaux 1789")], "stays in the name"),
        ("Il garde toujours sur lui la lettre que sa mère lui a écrite", [], "was not understood"),
        ("Flèches 12/20", [Item("Flèches 12/20")], "stays in the name"),
        ("Lot : 2 torches", [Item("Lot : 2 torches")], "stays in the name"),
        ("Potion 2D4+2", [Item("Potion (2D4+2)")], "stays in the name"),
        ("Épée 1D8 / 1D10 à deux mains", [], "“1D10 à deux mains” was not"),
        ("Dague 11 1D4 8", [], "was not understood"),
        ("Épée 9 1D8", [], "“Épée” is already at 12"),
        ("Clef de la chambre 12", [Item("Clef de la chambre 12")], "stays in the name"),
        ("Morsure. Attaque : +3 au toucher. Dégâts : 1d6+1", [], "was not understood"),
        ("Cotte (+2)", [Item("Cotte (+2)")], "stays in the name"),
        ("Mule : FOR 14", [], "was not understood"),
        ("99999 clous", [], "9999"),
    ],
)
def test_doubtful_equipment_is_named(text, expected, said):
    items, (warning,) = read_items(text)
    assert list(items) == expected
    assert said in say(warning)

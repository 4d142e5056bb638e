from ls_sheet.rules.campaign.named_scores import look_up, with_ability
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character, Skill


def totals(sheet):
    return [("/".join(each.names), each.score) for each in abilities(sheet)]


def test_the_very_spelling_comes_before_one_that_differs_by_accents():
    scores = {"Péché": 1, "Pêche": 2}
    assert [look_up(scores, name) for name in ("Pêche", "PECHE", "Chasse")] == [2, 1, None]
    assert look_up({}, "Pêche") is None


def test_a_total_is_reached_through_the_skills_own_part():
    sheet = Character(name="A", skills=(Skill("musique", 7),))
    sheet = with_ability(sheet, "Musique/Vent/Flûte", 12, characteristic=False)
    assert totals(sheet) == [("musique", 7), ("musique/Vent", 7), ("musique/Vent/Flûte", 12)]


def test_a_characteristic_is_never_taken_for_a_skills_parent():
    sheet = Character(name="A", characteristics={"Force": 14})
    sheet = with_ability(sheet, "Force/Lutte", 9, characteristic=False)
    assert totals(sheet) == [("Force", 14), ("Force", 0), ("Force/Lutte", 9)]

from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.named_scores import with_ability
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.abilities import find_ability
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.storage.campaign.rows import row_of

PATH = "Bijoux/Colliers/Rivière"
SHEET = Character(
    name="A", skills=(Skill("Bijoux", 5, "object", (Skill("Colliers", 3, None, (Skill("Rivière", 5),)),)),)
)


def test_a_third_level_crafting_skill_has_one_score():
    for action, key in (("test", "skill"), ("craft", "object")):
        assert ACTIONS[action].plan([SHEET], default_rules(), {key: PATH}).check.throws[0].bonus == 10
    assert find_ability(SHEET, PATH).score == row_of("a.json", SHEET).skills[PATH] == 10
    assert find_ability(SHEET, "Colliers").score == 8


def test_a_total_typed_in_the_roster_is_the_total_that_it_gets():
    assert find_ability(with_ability(SHEET, PATH, 13, characteristic=False), PATH).score == 13

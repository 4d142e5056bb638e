import msgspec
import pytest
from msgspec.structs import replace

from ls_sheet.app.rolling.playing import play_action
from ls_sheet.dice.sources import TypedFaces
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.public_view import PublicView, health_of, public_view
from ls_sheet.rules.fight.encounters import Encounter, Participant
from ls_sheet.rules.fight.fighters import fighter
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.edits import with_criterion

BRAN = Character(name="Bran", hit_points=22, characteristics={"Vue": 13})
OGRE = Character(
    name="Ogre",
    kind="npc",
    hit_points=7771,
    characteristics={"Vue": 7772},
    notes="hush",
    states=(
        State("custom", name="hush", secret=True),
        State("custom", 3, 7773, name="Rage"),
        State("immune"),
    ),
)
PEOPLE = [
    fighter(Participant("hush/1.json", "party"), with_criterion(BRAN, "health", value=9)),
    fighter(Participant("hush/2.json", "third", initiative=7774), OGRE),
]
AMBUSH = Encounter("id", "hush", 2, tuple(each.participant for each in PEOPLE), "hush/2.json", "hush")


def rolled(sheet, action="test", **given):
    situation = ACTIONS[action].situation([sheet], default_rules(), given or {"skill": "Vue"})
    return play_action(ACTIONS[action], situation, TypedFaces([9])).roll


def test_the_view_has_the_order_and_public_rolls_and_no_secret():
    rolls = [
        replace(rolled(BRAN), secret=True, subject="hush"),
        replace(rolled(BRAN), withdrawn=True, subject="hush"),
        replace(rolled(BRAN, "agility", target=7775), secret_target=True),
        rolled(OGRE),
    ]
    view = public_view(AMBUSH, PEOPLE, rolls)
    assert [(each.name, each.acting, each.health, each.hit_points_left) for each in view.fighters] == [
        ("Bran", False, "hurt", 13),
        ("Ogre", True, "unhurt", None),
    ]
    assert [state.name for state in view.fighters[1].states] == ["Rage"]
    assert [roll.line.who for roll in view.rolls] == ["Bran", "Ogre"]
    text = msgspec.json.encode([view.fighters, [replace(each.line, id="") for each in view.rolls]]).decode()
    assert "hush" not in text and "777" not in text


def test_an_encounter_that_is_being_prepared_does_not_show():
    assert public_view(replace(AMBUSH, acting=""), PEOPLE) == PublicView()


@pytest.mark.parametrize(
    ("hit_points", "wounds", "word"),
    [(18, 0, "unhurt"), (18, 6, "grazed"), (18, 7, "hurt"), (18, 13, "badly_hurt"), (18, 18, "down"),
     (None, 10, "grazed"), (None, 99, "badly_hurt")],
)  # fmt: skip
def test_health_is_a_word(hit_points, wounds, word):
    sheet = with_criterion(replace(OGRE, hit_points=hit_points), "health", value=wounds)
    assert health_of(fighter(Participant("a"), sheet)) == word

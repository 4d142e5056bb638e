"""Any dice, such as a weapon's damage."""

from ls_sheet.messages import msg
from ls_sheet.rules.rolling.checks import Banded
from ls_sheet.rules.rolling.declaration import Action, Cast, Plan
from ls_sheet.rules.rolling.inputs import Choice, DiceText, FreeText, Placement, Situation
from ls_sheet.rules.rolling.throws import Throw
from ls_sheet.rules.sheet.weapons import weapons

# The remark on dice that are named after one of the roller's weapons.
WEAPON_DAMAGE = "weapon_damage"
_PERCENTS = {"": 100, "1.5": 150, "2": 200, "3": 300}

EXPRESSION = DiceText("expr", msg("Dice"))
MULTIPLIER = Choice(
    "multiplier",
    msg("Effect"),
    Placement(one_off=True),
    blank=msg("Normal"),
    listing=lambda _: [
        ("1.5", msg("×1.5 (special)")),
        ("2", msg("×2 (critical)")),
        ("3", msg("×3 (legendary)")),
    ],
    aliases={"1,5": "1.5", "1": ""},
)
NAME = FreeText("name", msg("Name"))


def _prepare(situation: Situation) -> Plan:
    dice = situation[EXPRESSION]
    throw = Throw(situation.who, dice, percent=_PERCENTS[situation[MULTIPLIER]])
    name = situation[NAME] or dice.name
    is_damage = any(each.name == name for sheet in situation.sheets for each in weapons(sheet))
    return Plan(Banded(throw), subject=name or str(dice), remarks=(WEAPON_DAMAGE,) if is_damage else ())


DICE = Action(
    id="dice",
    title=msg("Free dice"),
    help=msg(
        "Any dice, numbers and scores of the sheet: 2D6+3, (2D6+6)×5, 1D8+Force/4. 4D6kh3 keeps the three "
        "highest, and kl the lowest. A die is open-ended when its limits follow it: 1D20 sf.2-19+. "
        "Divisions and multiplied effects are rounded down."
    ),
    aliases=("des", "degats", "damage"),
    game="both",
    cast=Cast(0, 1),
    inputs=(EXPRESSION, MULTIPLIER, NAME),
    prepare=_prepare,
)

"""The sheets of the fight cases, and short ways to set them against each other."""

from functools import cache
from pathlib import Path

from ls_sheet.rules.actions.attack import ATTACK
from ls_sheet.rules.fight.encounters import Participant
from ls_sheet.rules.fight.fighters import fighter
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.storage.json.formats import CHARACTER

RULES = default_rules()


@cache
def _read(name):
    return CHARACTER.read(Path(__file__).parents[2] / "data" / "fight" / f"{name}.json").value


def sheet(who):
    """A sheet, or the name of one's file."""
    return _read(who) if isinstance(who, str) else who


def attack_plan(attacker, target, /, rules=RULES, **given):
    """By default with the attacker's first item."""
    given.setdefault("weapon", sheet(attacker).items[0].name)
    return ATTACK.plan([sheet(each) for each in (attacker, target) if each], rules, given)


def attack(attacker, target, /, rules=RULES, **given):
    return attack_plan(attacker, target, rules, **given).check


def sides(party, foes):
    """Fighters whose links are their positions."""
    everyone = [("party", each) for each in party] + [("foes", each) for each in foes]
    return [fighter(Participant(str(link), side), sheet(who)) for link, (side, who) in enumerate(everyone)]

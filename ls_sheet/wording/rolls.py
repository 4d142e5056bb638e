"""A roll in words: its name, its verdict and what that means. `throws` words its calculation."""

from ls_sheet.messages import Message
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.free_dice import WEAPON_DAMAGE
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.rolling.outcomes import outcome_label
from ls_sheet.rules.scenes import SCENES
from ls_sheet.text import whole_number
from ls_sheet.wording.games import NAMESAKE, with_game
from ls_sheet.wording.language import in_language, labelled, say, tr, trn
from ls_sheet.wording.numbers import number, signed


def action_title(action: str) -> str:
    return say(ACTIONS[action].title) if action in ACTIONS else action


def title(roll: Roll) -> str:
    # A test that stands for a scene, such as terror in a fight, names it among its remarks.
    scene = next((say(SCENES[each].title) for each in roll.remarks if each in SCENES), "")
    name = roll_name(roll.action, roll.subject or scene)
    action = ACTIONS.get(roll.action)
    return (
        with_game(name, action.game)
        if action and action.game != "both" and NAMESAKE in roll.remarks
        else name
    )


def roll_name(action: str, subject: str) -> str:
    """A test is named by its skill, and an attack by its weapon; any other roll by its action, then its subject."""
    if subject and action in ("test", "attack", "dice", "free", "power"):
        return subject
    return " · ".join(filter(None, (action_title(action), subject)))


def saved_roll_name(action: str, subject: str, given: Given) -> str:
    """With the modifier and the target, which tell two saved rolls of one kind apart."""
    name, modifier = roll_name(action, subject), whole_number(str(given.get("modifier")))
    name += f" {signed(modifier)}" if modifier else ""
    return tr("{total} against {goal}", total=name, goal=given["target"]) if "target" in given else name


def verdict(roll: Roll, *, in_full: bool = False) -> str:
    """The outcome, or the total where there is nothing to judge. `in_full`, it mentions a defence."""
    if roll.outcome == "rolled" and roll.own:
        total = roll.own.total
        return (
            damage_text(max(0, total))
            if WEAPON_DAMAGE in roll.remarks
            else tr("Total {total}", total=number(total))
        )
    outcome = say(outcome_label(roll.outcome))
    if roll.outcome == "unconscious" and roll.own and (margin := roll.own.margin):
        return f"{outcome}, {trn('{count} minute', '{count} minutes', -margin)}"
    if not roll.damage:
        return outcome
    damage = damage_text(roll.damage.total)
    if roll.waits and roll.others:
        return f"{outcome}, {tr('{damage} to come', damage=damage)}"
    if roll.damage.blocked and in_full:
        damage = tr("{damage} after the defence", damage=damage)
    return f"{outcome}, {damage}"


def damage_text(damage: int) -> str:
    return trn("{count} damage", "{count} damage", damage)


def headline(roll: Roll) -> str:
    subject = " – ".join(filter(None, (roll.who, title(roll))))
    return labelled(subject, verdict(roll, in_full=True))


def meaning(roll: Roll) -> str:
    said: list[Message | None] = []
    if action := ACTIONS.get(roll.action):
        keys = (*(f"{roll.outcome}.{remark}" for remark in roll.remarks), roll.outcome)
        said += [action.remarks.get(key) for key in roll.remarks]
        said += [action.meanings[key] for key in keys if key in action.meanings][:1]
    return " ".join(filter(None, (*(say(each) for each in said if each), in_language(roll.finding))))

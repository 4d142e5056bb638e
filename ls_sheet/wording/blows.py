"""A blow in words: its choices, and what came of it."""

from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.blows import Effect
from ls_sheet.rules.rolling.defences import EFFECTS, Defence
from ls_sheet.rules.rolling.outcomes import outcome_label
from ls_sheet.rules.rolling.throws import DEFENCE, with_role
from ls_sheet.text import shorten
from ls_sheet.wording.entries import EFFECT_WORDS, entry_words
from ls_sheet.wording.language import labelled, say, tr
from ls_sheet.wording.numbers import decimal, number, percent
from ls_sheet.wording.rolls import damage_text, title


def blow_title(roll: Roll) -> str:
    return " – ".join(filter(None, (shorten(roll.who), title(roll))))


def blow_line(roll: Roll) -> str:
    return labelled(blow_title(roll), entry_words(roll).verdict)


def brief_verdict(roll: Roll) -> str:
    """For a list with one line a blow, where a plain hit needs no word of its own."""
    if roll.effect in EFFECT_WORDS:
        return say(EFFECT_WORDS[roll.effect][0])
    if not roll.damage or roll.outcome != "success":
        return entry_words(roll).verdict
    damage = damage_text(roll.damage.total)
    if roll.waits:
        return tr("{damage} to come", damage=damage)
    return tr("Warded off") if roll.damage.blocked and not roll.damage.total else damage


def effect_text(effect: Effect, outcome: str, damage: int) -> str:
    names = {
        "multiplier": tr("Damage × {factor}", factor=decimal(EFFECTS.get(outcome, 100) / 100)),
        "gap": tr("Gap in the armour"),
        "feint": tr("Feint"),
    }
    return labelled(names[effect], number(damage))


def effect_tip(effect: Effect) -> str:
    return {
        "multiplier": "",
        "gap": tr("The same dice, with no multiplier and no protection."),
        "feint": tr("The same dice, with no multiplier, against a much lower defence."),
    }[effect]


def defence_text(defence: Defence | None, chances: tuple[float, float]) -> str:
    """An item is parried with, and a skill goes by its own name."""
    name = shorten(defence.name, 20) if defence else tr("No defence")
    text = tr("Parry: {item}", item=name) if defence and defence.is_item else name
    return f"{text} {'–'.join(dict.fromkeys(percent(each, 0) for each in chances))}"


def defence_tip(defence: Defence) -> str:
    blocks = tr("A success stops {points}, and a better one more.", points=defence.blocks)
    stops = blocks if defence.is_parry and not defence.grip else tr("A success avoids the whole blow.")
    cost = tr("It takes {points} off every score until the round ends.", points=defence.cost)
    return f"{stops} {cost}" if defence.cost else stops


def defence_result(roll: Roll) -> str:
    """How the defender's own roll went, even before the MJ's program has settled the blow."""
    thrown = roll.defence or with_role(roll.answer.throws if roll.answer and roll.waits else (), DEFENCE)
    if not thrown:
        return ""
    result = number(thrown.total) if thrown.outcome == "rolled" else say(outcome_label(thrown.outcome))
    return labelled(tr("Defence"), result)

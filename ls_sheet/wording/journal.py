"""The journal as a table for a spreadsheet, and the answer to "these dice are rigged"."""

from collections.abc import Iterable, Iterator

from ls_sheet.dice.fairness import Fairness
from ls_sheet.rules.outcomes import outcome_label
from ls_sheet.rules.rolls import Roll
from ls_sheet.rules.scenes import SCENES
from ls_sheet.wording import rolls as words
from ls_sheet.wording.language import say, tr, trn
from ls_sheet.wording.numbers import decimal, percent


def table_heading() -> list[str | int]:
    return [
        *(tr("Date"), tr("Time"), tr("Character"), tr("Action"), tr("Subject"), tr("Outcome")),
        *(tr("Dice"), tr("Faces"), tr("Total"), tr("Target"), tr("Margin"), tr("Working")),
        *(tr("Scene"), tr("Round"), tr("Real dice"), tr("Withdrawn"), tr("Comment")),
    ]


def table_rows(rolls: Iterable[Roll]) -> Iterator[list[str | int]]:
    """Only what players may see. The figures are the roller's own; the working has every side's."""
    yes = tr("yes")
    for roll in filter(None, (each.public() for each in rolls)):
        own = roll.throws[0] if roll.throws else None
        figures = (own.total, own.goal, own.margin) if own else (None, None, None)
        yield [
            *(roll.time[:10], roll.time[11:19], roll.who, words.action_title(roll.action), roll.subject),
            say(outcome_label(roll.outcome)),
            *((own.dice, " ".join(map(str, own.faces))) if own else ("", "")),
            *("" if figure is None else figure for figure in figures),
            " ; ".join(words.working(roll)),
            say(SCENES[roll.scene].title) if roll.scene in SCENES else roll.scene,
            roll.round if roll.scene else "",
            *(yes if roll.typed else "", yes if roll.withdrawn else "", roll.comment),
        ]


def fairness_verdict(found: Fairness) -> str:
    return {
        "too_few": tr("Too early to tell"),
        "fair": tr("Nothing points to a rigged die"),
        "unusual": tr("Unusual, but luck can explain it"),
        "suspect": tr("Luck hardly explains these faces"),
    }[found.finding]


def fairness_reason(found: Fairness) -> str:
    if found.chance is None:
        return trn(
            "{count} face so far. A D{sides} takes at least {needed} to judge: any short run looks uneven.",
            "{count} faces so far. A D{sides} takes at least {needed} to judge: any short run looks uneven.",
            found.count,
            sides=found.sides,
            needed=found.needed,
        )
    reason = tr(
        "Over {count} faces, a fair D{sides} is at least this uneven {chance} of the time. "
        "The mean is {mean}, for {expected} expected.",
        count=found.count,
        sides=found.sides,
        # What underflows to 0 is still not impossible.
        chance=percent(max(found.chance, 1e-9), 0 if found.chance >= 0.1 else 1),
        mean=decimal(found.mean, 2),
        expected=decimal(found.expected_mean),
    )
    advice = {
        "unusual": tr("Keep rolling: a real bias grows, and luck fades."),
        "suspect": tr("With real dice, try another die, and check that every roll is typed in."),
    }
    return " ".join(filter(None, (reason, advice.get(found.finding))))

"""The journal as a table for a spreadsheet, and the answer to "these dice are rigged"."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time

from ls_sheet.dice.fairness import Fairness
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import Move, NewRound, SceneEnded, ScoreRaised, entry_kind
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.outcomes import outcome_label
from ls_sheet.wording import rolls as words
from ls_sheet.wording.entries import entry_words, kind_label, scene_title
from ls_sheet.wording.language import say, tr, trn
from ls_sheet.wording.numbers import decimal, percent
from ls_sheet.wording.throws import working

Cell = str | int | date | time


def table_heading() -> list[Cell]:
    return [
        *(tr("Date"), tr("Time"), tr("Character"), tr("Action"), tr("Subject"), tr("Outcome")),
        *(tr("Dice"), tr("Faces"), tr("Total"), tr("Target"), tr("Margin"), tr("Working")),
        *(tr("Scene"), tr("Round"), tr("Real dice"), tr("Withdrawn"), tr("Comment"), tr("Change")),
    ]


def table_rows(entries: Iterable[Entry]) -> Iterator[list[Cell]]:
    """The MJ's own record: it has NPCs' figures, but no secret."""
    yes = tr("yes")
    for entry in filter(None, (each.without_secrets() for each in entries)):
        in_scene = entry if isinstance(entry, Roll | SceneEnded) and entry.scene else None
        yield [
            *_date_and_time(entry),
            entry.who,
            *(_roll_cells(entry) if isinstance(entry, Roll) else _event_cells(entry)),
            scene_title(in_scene.scene) if in_scene else "",
            in_scene.round if in_scene else entry.round if isinstance(entry, NewRound) else "",
            yes if isinstance(entry, Roll) and entry.typed else "",
            yes if entry.withdrawn else "",
            entry.comment,
            entry.after - entry.before if isinstance(entry, Move | ScoreRaised) else "",
        ]


def _date_and_time(entry: Entry) -> tuple[Cell, Cell]:
    try:
        moment = datetime.fromisoformat(entry.time)
    except ValueError:
        return entry.time, ""
    return moment.date(), moment.time()


def _roll_cells(roll: Roll) -> list[Cell]:
    """The figures are the roller's own; the working has every side's."""
    own = roll.own
    figures = (own.total, own.goal, own.margin) if own else (None, None, None)
    return [
        *(words.action_title(roll.action), roll.subject, say(outcome_label(roll.outcome))),
        *((own.dice, " ".join(map(str, own.faces))) if own else ("", "")),
        *("" if figure is None else figure for figure in figures),
        " ; ".join(working(roll)),
    ]


def _event_cells(entry: Entry) -> list[Cell]:
    said = entry_words(entry)
    total: Cell = entry.after if isinstance(entry, Move | ScoreRaised) else ""
    return [kind_label(entry_kind(entry)), said.title, said.verdict, "", "", total, "", "", said.figures]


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

"""How characters grew in one evening."""

from collections.abc import Iterable

from msgspec import Struct

from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import EXPERIENCE, ScoreRaised, SkillTicked, moves_of


class EveningProgress(Struct, frozen=True):
    gained: int
    spent: int
    raised: tuple[ScoreRaised, ...]
    # Each score's name, or its key of `TERMS`.
    ticked: tuple[str, ...]


def is_progress(entry: Entry) -> bool:
    return isinstance(entry, ScoreRaised | SkillTicked) or any(
        move.tally == EXPERIENCE for move in moves_of(entry)
    )


def evening_progress(entries: Iterable[Entry]) -> EveningProgress:
    """From one character's entries of one evening, oldest first."""
    standing = [entry for entry in entries if is_progress(entry) and not entry.withdrawn]
    amounts = [move.amount for entry in standing for move in moves_of(entry) if move.tally == EXPERIENCE]
    return EveningProgress(
        gained=sum(amount for amount in amounts if amount > 0),
        spent=-sum(amount for amount in amounts if amount < 0),
        raised=tuple(entry for entry in standing if isinstance(entry, ScoreRaised)),
        ticked=tuple(
            {
                entry.score_key: entry.name or entry.term
                for entry in standing
                if isinstance(entry, SkillTicked)
            }.values()
        ),
    )

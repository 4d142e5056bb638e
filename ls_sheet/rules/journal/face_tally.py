"""The faces that the journal's dice showed."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from ls_sheet.dice.notation import MAX_SIDES
from ls_sheet.rules.journal.events import Deed, entry_kind
from ls_sheet.rules.journal.rolls import SAME_DICE, Roll
from ls_sheet.rules.rolling.throws import DEFENCE, NERVE


class Origin(NamedTuple):
    """Where a die's face came from. `who` threw the die, and may be the opponent in someone else's roll."""

    sides: int
    who: str
    action: str
    typed: bool
    secret: bool
    evening: int


class FaceTally:
    """How often each face came up.

    Every face of every chain counts, withdrawn rolls too: leaving any out by result would skew it.
    """

    def __init__(self) -> None:
        self._faces: defaultdict[Origin, dict[int, int]] = defaultdict(dict)

    def add(self, roll: Roll | Deed, roller: str = "", evening: int = 0, times: int = 1) -> None:
        """`roller` is the name that the roller has now. With `times` at −1, a roll is taken out again."""
        action, is_echo = entry_kind(roll), isinstance(roll, Roll) and SAME_DICE in roll.remarks
        for thrown in roll.throws:
            if is_echo and thrown.role not in (DEFENCE, NERVE):
                continue
            who = roller if roller and thrown.who == roll.who else thrown.who
            for chain in thrown.chains:
                counts = self._faces[Origin(chain.sides, who, action, roll.typed, roll.secret, evening)]
                for face in chain.faces:
                    counts[face] = counts.get(face, 0) + times

    def by_size(self, wanted: Callable[[Origin], bool]) -> dict[int, Counter[int]]:
        """Sides → face → count, for the dice that have faces to compare."""
        found: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for origin, counts in self._faces.items():
            if 1 < origin.sides <= MAX_SIDES and wanted(origin):
                found[origin.sides].update(counts)
        return {sides: +counts for sides, counts in sorted(found.items()) if +counts}

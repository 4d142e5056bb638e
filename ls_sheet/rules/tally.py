"""The faces that the journal's dice showed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from ls_sheet.dice.notation import MAX_SIDES
from ls_sheet.rules.rolls import Roll


class FaceTally:
    """Every face of every chain counts, withdrawn rolls too: leaving any out by result would skew it."""

    def __init__(self) -> None:
        self._faces: defaultdict[tuple[int, bool], Counter[int]] = defaultdict(Counter)

    def add(self, rolls: Iterable[Roll], who: str | None = None) -> None:
        """With `who`, an opponent's dice in the same roll are left out."""
        for roll in rolls:
            for thrown in roll.throws:
                if who is not None and thrown.who != who:
                    continue
                for chain in thrown.chains:
                    counts = self._faces[chain.sides, roll.typed]
                    for face in chain.faces:
                        counts[face] += 1

    def sizes(self) -> list[int]:
        """The dice that were rolled and have faces to compare."""
        return sorted({sides for sides, _ in self._faces if 1 < sides <= MAX_SIDES})

    def faces(self, sides: int, typed: Collection[bool] = (False, True)) -> Counter[int]:
        return sum((self._faces.get((sides, each), Counter()) for each in typed), Counter())

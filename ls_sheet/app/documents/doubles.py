"""Like moves that two people made within minutes, and that nobody here has answered about."""

from typing import TYPE_CHECKING

from ls_sheet.storage.json.lineage import Lineage

if TYPE_CHECKING:
    from ls_sheet.storage.versions.news import Double


class Doubles:
    """The open questions about one file's doubled moves. It is true while it may hold any."""

    def __init__(self) -> None:
        self._found: list[Double] = []

    def __bool__(self) -> bool:
        return bool(self._found)

    def standing(self, lineage: Lineage) -> list["Double"]:
        """Those of which neither move has been withdrawn."""
        return [
            each
            for each in self._found
            if (account := lineage.tallies.get(each.tally))
            and {each.earlier.id, each.later.id}
            <= {move.id for move in account.moves if move.amount == each.later.amount}
        ]

    def note(self, before: Lineage, after: Lineage) -> None:
        from ls_sheet.storage.versions.news import doubles_between

        if found := doubles_between(before, after):
            self._found = [*self.standing(after), *found]

    def forget(self, double: "Double", lineage: Lineage) -> None:
        self._found = [each for each in self.standing(lineage) if each != double]

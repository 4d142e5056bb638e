"""Who takes part in a roll: the one who rolls, and the sheets that are picked to join or to face them."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.ui.widgets.choices import Choices, MultiPicker
from ls_sheet.wording.language import labelled, tr

# In front of a name, it makes the key of someone who has no sheet here.
_MATE = "\0"


def everyone_but(workspace: Workspace, document: SheetDocument | None) -> Choices:
    own = workspace.characters.link(document) if document else ""
    return [choice for choice in workspace.characters.choices() if choice[0] != own]


class CompanyPicker(MultiPicker):
    """The open sheets that join or face the one who rolls."""

    # One of `documents` was edited.
    sheet_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("", "", self.candidates)
        self._workspace = workspace
        self._roller: SheetDocument | None = None
        # As of the last `follow`: those who are picked, and the same after the one who rolls.
        self.others: list[SheetDocument] = []
        self.documents: tuple[SheetDocument, ...] = ()
        # Whether one person of the roller's shared table may be picked instead, and the name of that one.
        self.offers_mates, self.mate = False, ""

    def set_role(self, name: str, most: int) -> None:
        self._prompt, self._most = labelled(name, tr("another sheet…")), most
        self.adder.setAccessibleName(name)
        self.adder.setAccessibleDescription(name)
        self.adder.setMinimumContentsLength(len(self._prompt) - 6)
        self.adder.set_choices([("", self._prompt)])

    def candidates(self) -> Choices:
        seat = self._workspace.tables.seat_of(self._roller) if self.offers_mates else None
        mates = [(_MATE + name, name) for name in seat.company()] if seat else []
        return [*everyone_but(self._workspace, self._roller), *mates]

    def choose(self, others: Sequence[SheetDocument], mate: str = "") -> None:
        """Pick these sheets, or else that table-mate, without emitting `changed`."""
        sheets = [(self._workspace.characters.link(each), each.value.name) for each in others]
        self.set_chosen([(_MATE + mate, mate)] if mate else sheets)

    def follow(self, roller: SheetDocument | None) -> None:
        """Drop the picked sheets that are gone or are `roller`, and watch those that take part."""
        self._roller = roller
        last = self.chosen()[-1:]
        self.mate = next(
            (name for key, name in last if key.startswith(_MATE) and (key, name) in self.candidates()), ""
        )
        links = [] if self.mate else [key for key in self.keys() if not key.startswith(_MATE)]
        others = [each for each in self._workspace.characters.get_all(links) if each is not roller]
        self.choose(others, self.mate)
        self.others = others[: self._most]
        self.setVisible(bool(self._most and (others or self.candidates())))
        documents = (roller, *self.others) if roller else ()
        if documents != self.documents:
            for document in self.documents:
                document.changed.disconnect(self._tell_change)
            for document in documents:
                document.changed.connect(self._tell_change)
            self.documents = documents

    def follow_moves(self, moves: Mapping[str, str]) -> None:
        self.set_chosen([(moves.get(link, link), name) for link, name in self.chosen()])

    def _tell_change(self) -> None:
        self.sheet_changed.emit()

"""Who takes part in a roll: the one who rolls, and the sheets that are picked to join or to face them."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.ui.widgets.choices import Choices, MultiPicker
from ls_sheet.wording.language import tr


def everyone_but(workspace: Workspace, document: SheetDocument | None) -> Choices:
    own = workspace.characters.link(document) if document else ""
    return [choice for choice in workspace.characters.choices() if choice[0] != own]


class CompanyPicker(MultiPicker):
    # One of `documents` was edited.
    sheet_changed = Signal()

    def __init__(self, workspace: Workspace, name: str, most: int) -> None:
        super().__init__(name, tr("Another sheet…"), self.candidates, most)
        self._workspace = workspace
        self._roller: SheetDocument | None = None
        # As of the last `follow`, the one who rolls first.
        self.documents: tuple[SheetDocument, ...] = ()

    def candidates(self) -> Choices:
        return everyone_but(self._workspace, self._roller)

    def choose(self, others: Sequence[SheetDocument]) -> None:
        """With no signal."""
        self.set_chosen([(self._workspace.characters.link(each), each.value.name) for each in others])

    def follow(self, roller: SheetDocument | None) -> None:
        """Drop the picked sheets that are gone or are `roller`, and watch those that take part."""
        self._roller = roller
        others = [each for each in self._workspace.characters.get_all(self.keys()) if each is not roller]
        self.choose(others)
        documents = (roller, *others) if roller else ()
        if documents != self.documents:
            for document in self.documents:
                document.changed.disconnect(self._tell_change)
            for document in documents:
                document.changed.connect(self._tell_change)
            self.documents = documents

    def _tell_change(self) -> None:
        self.sheet_changed.emit()

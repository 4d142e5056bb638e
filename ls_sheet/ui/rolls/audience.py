"""The button beside a result that says who sees it, and changes that."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QSizePolicy

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.journal.entries import Amendment, Entry
from ls_sheet.ui.widgets.basics import Button, set_icon, set_look
from ls_sheet.wording.language import tr


class AudienceButton(Button):
    """The MJ's switch for who sees some entries. If players see any of them, a click hides them all."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._entries: dict[str, Entry] = {}
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        set_icon(self, "users-round")
        self._show()
        self.clicked.connect(self._toggle)
        workspace.journal.amended.connect(self._follow)
        workspace.secrecy.mask_changed.connect(self._show)

    def show_entries(self, entries: Iterable[Entry]) -> None:
        self._entries = {each.id: self._workspace.secrecy.as_it_stands(each) for each in entries}
        self._show()

    def _follow(self, amendments: Sequence[Amendment]) -> None:
        for each in amendments:
            if each.amends in self._entries:
                self._entries[each.amends] = each.applied(self._entries[each.amends])
        self._show()

    def _seen(self) -> list[Entry]:
        return [each for each in self._entries.values() if not each.secret]

    def _show(self) -> None:
        secrecy, seen = self._workspace.secrecy, self._seen()
        self.setVisible(bool(self._entries) and secrecy.may_reveal)
        if not seen:
            text = tr("Only you see this")
        elif len(seen) < len(self._entries):
            text = tr("Players see {seen} of {count}", seen=len(seen), count=len(self._entries))
        elif any(each.unseen and each.has_players_part for each in seen):
            text = tr("Players see it, against “someone”")
        else:
            text = tr("Players see this")
        self.setText(text)
        self.setAccessibleName(text)
        self.setToolTip(tr("Hide from the players") if seen else tr("Reveal to the players"))
        set_look(self, "role", "chip" if seen else "warning-chip")

    def _toggle(self) -> None:
        self._workspace.chronicle.set_secret(
            [each.id for each in self._seen()] or self._entries, bool(self._seen())
        )

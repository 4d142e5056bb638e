"""What a menu offers on entries of the journal, and the way from a copy to the clipboard."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QMenu

from ls_sheet.app.journal.posting import Posting
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.journal.entries import Amendment, Entry
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.basics import lazy_menu
from ls_sheet.ui.widgets.choices import add_choice
from ls_sheet.ui.widgets.keys import is_delete_key
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.markup import MARKUPS, Markup

NEXT_PART_KEY = "F6"
# Of a comment or a narration that is typed here.
LONGEST_TEXT = 2000
_PARTS = "parts"


class ClipboardLink(QObject):
    """Puts copies on the clipboard, and says so in a window's banners, with which part of a long one it holds."""

    def __init__(self, posting: Posting, banners: Banners) -> None:
        super().__init__(banners)
        self._posting, self._banners = posting, banners
        posting.copied.connect(self._hand_over)
        posting.refused.connect(banners.notify)

    def _hand_over(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        part, count = self._posting.part, len(self._posting.parts)
        self._banners.withdraw(_PARTS)
        if part < count:
            notice = tr(
                "Part {part} of {count} is copied. Paste it, then copy the next.", part=part, count=count
            )
            following = (f"{tr('Copy the next part')} ({NEXT_PART_KEY})", self._posting.copy_next_part)
            whole = (tr("Copy it all at once"), self._posting.copy_whole)
            self._banners.post(_PARTS, notice, [following, whole], serious=False, closable=True)
        elif count > 1:
            self._banners.notify(tr("Part {count} of {count}, the last, is copied.", count=count))
        else:
            self._banners.notify(tr("Copied. Paste it into your message."))


def add_format_commands(menu: QMenu, posting: Posting, copy: Callable[[], object]) -> None:
    """One command for each markup. The one last chosen is in bold: it is what Ctrl+C uses."""

    def copy_as(markup: Markup) -> None:
        posting.markup = markup
        copy()

    for markup, name in MARKUPS.items():
        action = menu.addAction(tr("Copy as {format}", format=say(name)), partial(copy_as, markup))
        if markup == posting.markup:
            menu.setDefaultAction(action)


def add_copy_commands(menu: QMenu, posting: Posting, copy: Callable[[], object]) -> None:
    """The formats, and the choice between a roll's calculation and one line."""

    def toggle_brief() -> None:
        posting.brief = not posting.brief
        copy()

    add_format_commands(menu, posting, copy)
    add_choice(menu, tr("One line a roll"), toggle_brief, checked=posting.brief)


def entry_commands(workspace: Workspace, entries: Sequence[Entry]) -> list[tuple[str, Callable[[], object]]]:
    """What can be done to these entries now. Under the mask, nothing can be hidden or revealed."""
    chronicle, ids = workspace.chronicle, [entry.id for entry in entries]
    may_hide = workspace.secrecy.may_reveal
    targets = [
        Amendment(each.id, secret_target=False)
        for each in entries
        if isinstance(each, Roll) and each.secret_target
    ]
    names = [Amendment(each.id, unseen=()) for each in entries if each.unseen and not each.secret]
    withdrawn, secret = {each.withdrawn for each in entries}, {each.secret for each in entries}
    offers: tuple[tuple[object, str, Callable[[], object]], ...] = (
        (False in withdrawn, tr("Withdraw from the journal"), partial(chronicle.set_withdrawn, ids, True)),
        (True in withdrawn, tr("Put back in the journal"), partial(chronicle.set_withdrawn, ids, False)),
        (may_hide and False in secret, tr("Hide from the players"), partial(chronicle.set_secret, ids, True)),
        (may_hide and True in secret, tr("Reveal to the players"), partial(chronicle.set_secret, ids, False)),
        (may_hide and targets, tr("Reveal the target"), partial(workspace.journal.amend, targets)),
        (may_hide and names, tr("Reveal who it was"), partial(workspace.journal.amend, names)),
    )
    return [(text, slot) for applies, text, slot in offers if applies]


class SelectionCommands(QObject):
    """The context menu of a view of the journal, and its Copy and Delete keys."""

    def __init__(
        self, view: QAbstractItemView, workspace: Workspace, selected: Callable[[], Sequence[Entry]]
    ) -> None:
        """`selected` gives the entries to act on, oldest first."""
        super().__init__(view)
        self._view, self._workspace, self._selected = view, workspace, selected
        self.menu = lazy_menu(QMenu(view), self._fill_menu)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._show_menu)
        view.installEventFilter(self)

    def fill_copy_menu(self, menu: QMenu) -> None:
        add_copy_commands(menu, self._workspace.posting, self._copy)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif is_delete_key(event):
            self._workspace.chronicle.set_withdrawn([entry.id for entry in self._selected()], True)
        else:
            return False
        return True

    def _copy(self) -> None:
        if self._view.selectionModel().hasSelection():
            self._workspace.posting.copy_entries(self._selected())
        else:
            self._workspace.posting.copy_last_roll()

    def _show_menu(self, point: QPoint) -> None:
        if self._view.model().rowCount():
            self.menu.popup(self._view.viewport().mapToGlobal(point))

    def _fill_menu(self, menu: QMenu) -> None:
        self.fill_copy_menu(menu)
        menu.addSeparator()
        for text, slot in entry_commands(self._workspace, self._selected()):
            menu.addAction(text, slot)

"""What a menu offers on entries of the journal, and the way from a copy to the clipboard."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from ls_sheet.app.journal.posting import Posting
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.journal.entries import Amendment, Entry
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.markup import MARKUPS, Markup

NEXT_PART_KEY = "F6"
_PARTS = "parts"


class ClipboardLink(QObject):
    """Puts copies on the clipboard, and says in a window's banners which part of a long one it holds."""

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

    def copy_brief(brief: bool) -> None:
        posting.brief = brief
        copy()

    add_format_commands(menu, posting, copy)
    brief = menu.addAction(tr("One line a roll"))
    brief.setCheckable(True)
    brief.setChecked(posting.brief)
    brief.triggered.connect(copy_brief)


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


def add_entry_commands(menu: QMenu, workspace: Workspace, entries: Sequence[Entry]) -> None:
    menu.addSeparator()
    for text, slot in entry_commands(workspace, entries):
        menu.addAction(text, slot)

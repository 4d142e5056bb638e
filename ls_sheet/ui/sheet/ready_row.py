"""The line that is always ready to add to a list: type one entry and press Enter, or paste many."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QCompleter

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.messages import Message, UserError
from ls_sheet.records import MAX_TEXT
from ls_sheet.rules.sheet.character import Character
from ls_sheet.text import fold
from ls_sheet.ui.widgets.basics import set_role
from ls_sheet.ui.widgets.choices import suggestion_list
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, EntryField
from ls_sheet.wording.language import first_few, say, tr

if TYPE_CHECKING:
    from ls_sheet.importing.building.typed import Typed

Adder = Callable[[Character, str], "Typed"]
_LINES_SHOWN = 6
_SUGGESTIONS_SHOWN = 8


def warnings_text(warnings: Sequence[Message]) -> str:
    return _first_lines([say(each) for each in warnings[: _LINES_SHOWN + 1]])


def _first_lines(lines: Sequence[str]) -> str:
    return "\n".join(first_few(lines, _LINES_SHOWN))


class ReadyRow(EntryField):
    """A field that shows how it reads its text, and adds it on Enter. A line that is not understood stays in it."""

    added = Signal()

    def __init__(self, document: SheetDocument, name: str, example: str, add: Adder) -> None:
        super().__init__(name, tr("+ Add, such as {example}", example=example), MAX_TEXT)
        self._document, self._add = document, add
        self._added: Typed | None = None
        # What the text would do, given the character before and after it.
        self.foresee: Callable[[Character, Character], str] | None = None
        # Names that a score must follow.
        self.suggest: Callable[[], Sequence[str]] | None = None
        # The library's names for what is typed.
        self.known: Callable[[str], Sequence[str]] = lambda text: ()
        self._suggested = QStringListModel(self)
        self.setToolTip(name)
        set_role(self, "ready")
        self.textEdited.connect(self._follow_typing)

    @cached_property
    def suggestions(self) -> QCompleter:
        completer = suggestion_list(self, self._suggested)
        completer.activated.connect(self._take_suggestion)
        return completer

    @property
    def is_pending(self) -> bool:
        return False

    def set_document(self, document: SheetDocument) -> None:
        """What was typed for one character is never added to another."""
        self._document = document
        self.give_up()

    def preview(self, text: str) -> str:
        """Half a line is no mistake, so what is unread is said without alarm."""
        sheet = self._document.value
        if not text.strip() or "\n" in text.strip() or self._lacks_score():
            return ""
        try:
            typed = self._add(sheet, text)
        except UserError:
            return ""
        effects = self.foresee(sheet, typed.sheet) if self.foresee and not typed.problems else ""
        lines = (_first_lines(typed.readings), effects, warnings_text([*typed.problems, *typed.doubts]))
        return "\n".join(filter(None, lines))

    def store(self, text: str) -> None:
        def change(sheet: Character) -> Character:
            self._added = typed = self._add(sheet, text)
            if typed.sheet == sheet and (warnings := [*typed.problems, *typed.doubts]):
                raise UserError(*warnings[:_LINES_SHOWN])
            return typed.sheet

        if text.strip():
            self._document.apply(self.accessibleName(), change)

    def enter(self) -> bool:
        self._added = None
        if not super().enter():
            return False
        if typed := self._added:
            self.added.emit()
            if typed.unread:
                self.start_with(" ; ".join(typed.unread))
            self.hint.say(warnings_text([*typed.problems, *typed.doubts]), refused=True)
        return True

    def leave(self) -> None:
        self.hint.hide()

    def start_with(self, text: str) -> None:
        """Put the start of an entry in the row, for the user to finish."""
        self.setFocus()
        self.setText(text)
        self.is_typing = True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._open_popup()
        chosen = popup.currentIndex().data() if popup else None
        if popup and event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape):
            popup.hide()
        if event.key() not in ENTER_KEYS:
            if not popup or event.key() != Qt.Key.Key_Escape:
                super().keyPressEvent(event)
        elif chosen and not self.suggest:
            self.start_with(chosen)
            self.enter()
        elif chosen or self._lacks_score():
            self._take_suggestion(chosen or self.text())
        else:
            self.enter()

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab goes from a name on to its score. It takes the highlighted suggestion, or else the first."""
        if next and (popup := self._open_popup()):
            popup.hide()
            self._take_suggestion(popup.model().index(max(0, popup.currentIndex().row()), 0).data())
            return True
        if next and self._lacks_score():
            self._take_suggestion(self.text())
            return True
        return super().focusNextPrevChild(next)

    def _open_popup(self) -> QAbstractItemView | None:
        popup = self.suggestions.popup() if self._suggested.rowCount() else None
        return popup if popup and popup.isVisible() else None

    def _take_suggestion(self, name: str) -> None:
        self.start_with(f"{name} ")
        self.hint.say(tr("Now its score, then Enter.") if self.suggest else self.preview(name))

    def _lacks_score(self) -> bool:
        return bool(self.suggest) and self.text()[-1:].isalpha()

    def _follow_typing(self, text: str) -> None:
        if "\n" in text.strip():
            self.enter()
            return
        names = _completions(text, [*self.known(text), *(self.suggest() if self.suggest else ())])
        # The popup is made when it first has something to show.
        if (names or self._suggested.rowCount()) and (popup := self.suggestions.popup()):
            self._suggested.setStringList(names)
            if names:
                self.hint.hide()
                self.suggestions.complete()
                popup.setCurrentIndex(popup.model().index(-1, 0))
            else:
                popup.hide()


def _completions(text: str, names: Sequence[str]) -> list[str]:
    """The names with a word that starts with `text`. There are none once a space follows a whole name."""
    wanted = fold(text)
    found = [name for name in names if wanted and f" {wanted}" in f" {fold(name).replace('/', '/ ')}"]
    found += [name for name in names if "/" in wanted and fold(name).startswith(wanted)]
    return [name for name in dict.fromkeys(found) if fold(name) != wanted][:_SUGGESTIONS_SHOWN]

"""The line that is always ready to add to a list: type one entry and press Enter, or paste many."""

from collections.abc import Callable, Sequence
from functools import cached_property

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QCompleter, QListView

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.messages import Message, UserError
from ls_sheet.records import MAX_TEXT
from ls_sheet.rules.sheet.character import Character
from ls_sheet.text import fold
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, EntryField
from ls_sheet.wording.language import say, tr

# The character with the typed entries added, and warnings for whatever was not understood.
Adder = Callable[[Character, str], tuple[Character, Sequence[Message]]]
_WARNINGS_SHOWN = 6
_SUGGESTIONS_SHOWN = 8


def warnings_text(warnings: Sequence[Message]) -> str:
    lines = [say(each) for each in warnings[:_WARNINGS_SHOWN]]
    return "\n".join(lines + ["…"] * (len(warnings) > _WARNINGS_SHOWN))


class ReadyRow(EntryField):
    """Leaving it adds nothing: the text waits there for Enter."""

    added = Signal()

    def __init__(self, document: SheetDocument, name: str, example: str, add: Adder) -> None:
        super().__init__(name, tr("+ Add, such as {example}", example=example), MAX_TEXT)
        self._document, self._add = document, add
        self._warnings: Sequence[Message] = ()
        # What the text would do, given the character before and after it.
        self.foresee: Callable[[Character, Character], str] | None = None
        self.suggest: Callable[[], Sequence[str]] | None = None
        self.setToolTip(name)
        self.setProperty("role", "ready")
        self.textEdited.connect(self._follow_typing)

    @cached_property
    def suggestions(self) -> QCompleter:
        completer = QCompleter(QStringListModel(self), self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        completer.setWidget(self)
        popup = QListView(uniformItemSizes=True)
        popup.setProperty("role", "popup")
        popup.setAccessibleName(self.accessibleName())
        completer.setPopup(popup)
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
        if not self.foresee or not text.strip():
            return ""
        try:
            return self.foresee(self._document.value, self._add(self._document.value, text)[0])
        except UserError:
            return ""  # Half a line is no mistake. Enter gives the reason.

    def store(self, text: str) -> None:
        def change(sheet: Character) -> Character:
            changed, self._warnings = self._add(sheet, text)
            if self._warnings and changed == sheet:
                raise UserError(*self._warnings[:_WARNINGS_SHOWN])
            return changed

        if text.strip():
            self._document.apply(self.accessibleName(), change)

    def enter(self) -> bool:
        self._warnings, typed = (), self.is_typing and self.text().strip()
        if not super().enter():
            return False
        if self._warnings:
            self.hint.say(warnings_text(self._warnings), refused=True)
        if typed:
            self.added.emit()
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
        popup = self.suggestions.popup() if self.suggest else None
        return popup if popup and popup.isVisible() else None

    def _take_suggestion(self, name: str) -> None:
        self.start_with(f"{name} ")
        self.hint.say(tr("Now its score, then Enter."))

    def _lacks_score(self) -> bool:
        return bool(self.suggest) and self.text()[-1:].isalpha()

    def _follow_typing(self, text: str) -> None:
        if "\n" in text.strip():
            self.enter()
        elif self.suggest and (popup := self.suggestions.popup()):
            names = _completions(text, self.suggest())
            model = self.suggestions.model()
            if isinstance(model, QStringListModel):
                model.setStringList(names)
            if names:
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

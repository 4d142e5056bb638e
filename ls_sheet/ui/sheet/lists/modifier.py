"""“Roll at −2”: the field that opens when a sign is typed on a row that can be rolled."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from ls_sheet.app.rolling.roller import Request
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.usual_rolls import Call
from ls_sheet.rules.rolling.inputs import MODIFIER
from ls_sheet.rules.rolling.outcomes import success_chance
from ls_sheet.rules.typed_numbers import NumberKind, is_unfinished, read_number
from ls_sheet.ui.rolls.panels import RollPanels
from ls_sheet.ui.sheet.lists.commands import EntryCommands
from ls_sheet.ui.sheet.lists.section import Entry
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, EntryField
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import labelled, say, tr
from ls_sheet.wording.numbers import percent, signed

_KIND = NumberKind(MODIFIER.low, MODIFIER.high, signed=True)


class ModifierField(EntryField):
    """A modifier for one roll of an entry. It shows the odds as it is typed, rolls on Enter, and stores nothing."""

    def __init__(self, view: EntryCommands, entry: Entry) -> None:
        super().__init__(f"{entry.name}, {say(MODIFIER.label)}")
        self._view, self._entry = view, entry
        self.setParent(view.viewport())
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        view.rows.refreshed.connect(self._follow_row)
        self._follow_row()
        self.show()
        self.setFocus()

    @property
    def is_pending(self) -> bool:
        return False

    def preview(self, text: str) -> str:
        self._call(0)  # Refuses a roll that takes none, from the first key.
        if is_unfinished(text):
            return tr("Type the modifier, then Enter to roll.")
        modifier, rows = read_number(text, _KIND), self._view.rows
        action, given = self._call(modifier)
        self._view.previewed.emit(action, given)
        odds = rows.workspace.roller.plan(Request(ACTIONS[action], (rows.document,), given)).check.odds()
        roll = tr("Roll {name} at {modifier}", name=self._entry.name, modifier=signed(modifier))
        # Some rolls, such as a run, give a total or a tier and neither succeed nor fail.
        return (
            labelled(roll, percent(success_chance(odds), 0)) if {"success", "failure"} & odds.keys() else roll
        )

    def store(self, text: str) -> None:
        call = self._call(read_number(text, _KIND))
        self._view.setFocus()
        self._view.rolled.emit(*call)

    def leave(self) -> None:
        """The roll panel keeps the modifier only when the focus goes to it, as to its Roll button."""
        window = self.window()
        in_panel = any(each.isAncestorOf(window.focusWidget()) for each in window.findChildren(RollPanels))
        if self.is_typing and not in_panel:
            with suppress(UserError):
                self._view.previewed.emit(*self._call(0))
        self._view.rows.refreshed.disconnect(self._follow_row)
        self.hide()
        self.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.enter()
        elif event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        # After a roll, the focus may be where a real die's face is asked for.
        if self.hasFocus() and (event.key() == Qt.Key.Key_Escape or not self.text()):
            self._view.setFocus()
        event.accept()  # The list must not take a key that the field had no use for.

    def _call(self, modifier: int) -> Call:
        """The entry's roll. A saved roll may have a modifier of its own, which this one adds to."""
        action, given = self._entry.call or ("", {})
        if action not in ACTIONS or all(each.key != MODIFIER.key for each in ACTIONS[action].inputs):
            raise UserError(msg("“{name}” has no roll that takes a modifier.", name=self._entry.name))
        own = read_number(str(given.get(MODIFIER.key) or 0), _KIND)
        return action, {**given, MODIFIER.key: own + modifier}

    def _follow_row(self) -> None:
        view = self._view
        entry = view.rows.entry(self._entry.key)
        if not entry:
            self.is_typing = False
            view.setFocus()
            return
        self._entry, box = entry, view.box(view.rows.keys.index(entry.key))
        width, height = min(em(3), box.width()), em() + 5
        self.setGeometry(box.right() + 1 - width, max(box.bottom() + 1 - height, 0), width, height)
        if self.is_typing:
            self.show_preview()

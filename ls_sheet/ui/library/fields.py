"""The fields of the library's dialog: the row that adds entries, and an entry's name."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.library.library import Library
from ls_sheet.app.library.sheets import entries_on
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import MAX_NAME, MAX_TEXT
from ls_sheet.rules.library.entries import Kind, LibraryEntry
from ls_sheet.rules.sheet.character import Character, new_character
from ls_sheet.storage.library import Listed
from ls_sheet.text import fold, tidy_name
from ls_sheet.ui.sheet import adding
from ls_sheet.ui.sheet.keeping import ask_and_keep
from ls_sheet.ui.sheet.ready_row import Adder, warnings_text
from ls_sheet.ui.widgets.basics import set_role
from ls_sheet.ui.widgets.text_fields import EntryField
from ls_sheet.wording.language import say, tr

_TYPED_ONCE = msg("Type or paste your list once, on the left. The rows that add to a sheet then suggest it.")
# What an empty list says.
HINTS: dict[Kind, Message] = {
    "npc": msg("To keep an NPC for every campaign, right-click it in the roster."),
    "item": _TYPED_ONCE,
    "power": _TYPED_ONCE,
    "skill": _TYPED_ONCE,
    "table": msg(
        "Name a table on the left: fumbles, names, finds, encounters… Then type or paste its lines."
    ),
}
# Of the text that is edited in place.
CAPTIONS: dict[Kind, Message] = {
    "npc": msg("MJ's notes"),
    "item": msg("Description"),
    "power": msg("Description"),
    "skill": msg("Description"),
    "table": msg("Lines"),
}
TABLE_EXAMPLE = msg(
    "One result a line, with ranges:{end}1-3 Drops his weapon{end}4 Cuts himself [hp -1d4]{end}"
    "5-6 1d4 wolves hear him{end}{end}or with weights:{end}3x Wolves{end}A bear",
    end="\n",
)
_ADDERS: dict[Kind, Adder] = {
    "item": adding.with_gear,
    "power": adding.with_saved_rolls,
    "skill": adding.with_skills,
}
_NEW: dict[Kind, Message] = {
    "item": msg("+ Add, such as Sword 1D8+2, or paste a list"),
    "power": msg("+ Add, such as Fireball: 3D6"),
    "skill": msg("+ Add a skill, or paste a list"),
    "table": msg("+ The name of a new table"),
}


class NewEntries(EntryField):
    """The row that adds entries, read as a sheet's ready rows are. A line that is not understood stays in it."""

    # The name of the last one.
    added = Signal(str)

    def __init__(self, library: Library, sheet: Callable[[], SheetDocument | None]) -> None:
        super().__init__(tr("Add to the library"), limit=MAX_TEXT)
        self._library, self._sheet = library, sheet
        self._kind: Kind = "item"
        self._left = "", ""
        set_role(self, "ready")
        self.textEdited.connect(lambda text: "\n" in text.strip() and self.enter())

    def set_kind(self, kind: Kind) -> None:
        self._kind = kind
        self.give_up()
        self.setVisible(kind in _NEW)
        self.setPlaceholderText(say(_NEW[kind]) if kind in _NEW else "")

    def leave(self) -> None:
        self.hint.hide()

    def store(self, text: str) -> None:
        if not text.strip():
            return
        if self._kind == "table":
            entries = [LibraryEntry(_checked_name(text), table="")]
        else:
            is_power = self._kind == "power"
            typed = _ADDERS[self._kind](self._caster(text) if is_power else Character(name="?"), text)
            if not (entries := entries_on(typed.sheet, self._kind)):
                raise UserError(*(typed.problems or [msg("Nothing here can go into the library.")]))
            # Those about a score or a counter that is lacking only make sense on a sheet.
            doubts = typed.doubts if self._kind == "item" else ()
            self._left = " ; ".join(typed.unread), warnings_text([*typed.problems, *doubts])
        if ask_and_keep(self, self._library, entries):
            self.added.emit(entries[-1].name)

    def _caster(self, text: str) -> Character:
        """Powers may test the scores of the sheet in front, or else any skill of the library."""
        document, words = self._sheet(), fold(text.replace("/", " "))
        sheet = replace(document.value, saved_rolls=()) if document else new_character("?")
        named = (each for each in self._library.listed("skill") if each.words in words)
        return adding.with_skills(sheet, "\n".join(each.name for each in self._library.readable(named))).sheet

    def enter(self) -> bool:
        self._left = "", ""
        if not super().enter():
            return False
        unread, warnings = self._left
        self.setText(unread)
        self.is_typing = bool(unread)
        self.hint.say(warnings, refused=True)
        return True


class NameField(EntryField):
    # The old name and the new, while the undo step is still open.
    renamed = Signal(str, str)

    def __init__(self, library: Library) -> None:
        super().__init__(tr("Name"))
        self._library = library
        self._listed: Listed | None = None

    def show_entry(self, listed: Listed | None) -> None:
        if listed != self._listed or not self.is_typing:
            self._listed = listed
            self.give_up()
        self.setVisible(listed is not None)

    def resting_text(self) -> str:
        return next((each.name for each in self._library.readable(filter(None, [self._listed]))), "")

    def store(self, text: str) -> None:
        old, new = self.resting_text(), _checked_name(text)
        if self._listed and new != old:
            with self._library.undo_stack.step(tr("Rename")):
                self._library.rename(self._listed, new)
                self.renamed.emit(old, new)


def _checked_name(text: str) -> str:
    if not (name := tidy_name(text)) or len(name) > MAX_NAME or "\n" in text.strip():
        raise UserError(msg("A name is one line of 1 to {limit} characters.", limit=MAX_NAME))
    return name

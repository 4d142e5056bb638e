"""The chips of a character's temporary states, and the commands that give and end them."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from ls_sheet.app.documents.document import Change, SheetDocument
from ls_sheet.app.journal.states import telling_states
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.sheet.character import State, StateKind
from ls_sheet.rules.sheet.states import STATES, has_state, new_state, state_rule, with_states, without_state
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.basics import button, literal, menu_button, plain_tip
from ls_sheet.ui.widgets.choices import add_choice
from ls_sheet.ui.widgets.flow import OneLine
from ls_sheet.wording.language import say, tr, trn
from ls_sheet.wording.states import state_effect, state_label

# The game's own states all come from Autres actions. These few mean something in a fight of either game.
_OF_BOTH_GAMES = ("unconscious", "knocked_down", "dazed", "paralysed")


class StateChips:
    """A chip for each state, which a click ends. They keep to one `line`, so a new one never moves the sheet."""

    def __init__(self, parent: QWidget, document: SheetDocument, workspace: Workspace) -> None:
        self._parent, self._document, self._secrecy = parent, document, workspace.secrecy
        self._workspace, self._chronicle = workspace, workspace.chronicle
        self._states: tuple[State, ...] = ()
        self.chips: list[QPushButton] = []
        self.add_button = menu_button(tr("States"), self._fill_menu, "flat")
        self.next_button = button(
            tr("Next turn"), partial(workspace.next_turn, may_begin=False), "flat", "skip-forward"
        )
        self.next_button.setAccessibleName(tr("Next turn"))
        self.next_button.setToolTip(tr("Moves the temporary states on."))
        self.line = OneLine(menu_button("+", self._fill_overflow, "warning-chip"), gap=4)
        self.line.more.setAccessibleName(tr("States"))

    @property
    def has_turns_to_pass(self) -> bool:
        is_timed = any(state.turns or state.each_round for state in self._states)
        return is_timed and not self._workspace.is_in_mjs_fight(self._document)

    def follow(self, document: SheetDocument) -> None:
        self._document = document
        if (states := self._secrecy.shown_states(self._document.value.states)) != self._states:
            before = list(zip(self._states, self.chips, strict=True))
            self._states = states
            self.chips = [
                next((chip for old, chip in before if old == state), None) or self._chip(state)
                for state in states
            ]
            self.line.show_line(self.chips)

    def _fill_overflow(self, menu: QMenu) -> None:
        for chip in self.chips:
            if chip.isHidden():
                menu.addAction(literal(chip.accessibleName()), chip.click)

    def _chip(self, state: State) -> QPushButton:
        text = shorten(state_label(state), 36)
        if state.turns and state.kind == "custom":
            text += f" · {trn('{count} turn', '{count} turns', state.turns)}"
        role = "chip" if state_rule(state).helpful else "warning-chip"
        chip = button(text, partial(self._end, state), role, "x")
        chip.setAccessibleName(tr("Remove {name}", name=state_label(state)))
        chip.setToolTip(plain_tip(state_effect(state)))
        return chip

    def _fill_menu(self, menu: QMenu) -> None:
        sheet = self._secrecy.shown_sheet(self._document.value)
        menu.addAction(tr("A state of your own…"), partial(self._open, None))
        for state in sheet.states:
            if state.kind == "custom":
                text = literal(tr("Change “{name}”…", name=shorten(state.name)))
                menu.addAction(text, partial(self._open, state))
        menu.addSeparator()
        for kind, rule in STATES.items():
            present = has_state(sheet, kind)
            # These have a figure, which only a roll can give.
            offered = kind not in ("terror_streak", "defended") and (
                kind in _OF_BOTH_GAMES or sheet.rulebook.has_moral
            )
            if offered or present:
                toggle = partial(self._set, kind, not present)
                add_choice(menu, say(rule.label), toggle, checked=present, tip=say(rule.effect))

    def _open(self, state: State | None) -> None:
        from ls_sheet.ui.sheet.dialogs import StateDialog

        StateDialog(self._parent, self._document, state, self._chronicle).open()

    def _set(self, kind: StateKind, present: bool) -> None:
        gained, lost = ([new_state(kind)], []) if present else ([], [kind])
        self._edit(say(STATES[kind].label), lambda sheet: with_states(sheet, gained, lost))

    def _end(self, state: State) -> None:
        self._edit(state_label(state), lambda sheet: without_state(sheet, state))

    def _edit(self, label: str, change: Change) -> None:
        with telling_states(self._chronicle, label, [self._document]):
            self._document.edit(label, change)

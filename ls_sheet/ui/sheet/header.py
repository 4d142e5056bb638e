"""The top of the sheet, always in view: who this is, what moves in play, and the temporary states."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.games import GAMES, Game
from ls_sheet.rules.sheet.experience import is_experience
from ls_sheet.rules.sheet.ordering import index_of
from ls_sheet.ui.sheet.binding import bind_text
from ls_sheet.ui.sheet.portrait import Portrait
from ls_sheet.ui.sheet.states import StateChips
from ls_sheet.ui.sheet.tallies import TallyBoxes
from ls_sheet.ui.widgets.basics import (
    MARGIN,
    button,
    frame,
    icon_button,
    icon_menu_button,
    literal,
    popup_menu,
    row,
    set_icon,
    set_role,
)
from ls_sheet.ui.widgets.choices import add_choice
from ls_sheet.ui.widgets.elided import ElidedLabel
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import say, tr


class SheetHeader(QWidget):
    # The name of the character whose progress to show.
    progress_wanted = Signal(str)

    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__()
        self._document = document
        self._narrow: bool | None = None
        self._locked: bool | None = None
        self.portrait = Portrait(document)
        self.name = TextField(tr("Name"), tr("Name"))
        set_role(self.name, "title")
        self._name_binding = bind_text(document, self.name, "name")
        self.identity = ElidedLabel("muted")
        self.lock = icon_button("lock-open", tr("Lock the scores for play"), self._toggle_lock)
        self.lock.setCheckable(True)
        self.more = icon_menu_button("ellipsis", tr("Game, counters and experience"), self._fill_menu)
        self.tallies = TallyBoxes(document, self._open_hit_points, self._open_counter)
        self.moral = self.tallies.moral.field
        self.states = StateChips(self, document, workspace)
        self.status = Flow(gap=4, centred=True)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(MARGIN)
        self._grid.setVerticalSpacing(4)
        self.terrifying = button(tr("Terrifying"), self._open_fighting, "warning-chip")
        self.terrifying.setToolTip(tr("In a fight, its enemies take a moral test at each round."))
        self._states_line = frame(
            row(self.states.add_button, self.terrifying, self.states.line, self.states.next_button, gap=4)
        )
        keep_size(self._states_line.setFixedHeight, 1.7)
        self._title = row(self.name, self.identity, self.lock, self.more, gap=2)
        self._title.setStretch(0, 1)
        self._title.setStretch(1, 1)
        keep_size(self.name.setMinimumWidth, 9)
        self._grid.addLayout(self._title, 0, 1)
        self._grid.setColumnStretch(1, 1)
        document.changed.connect(self._follow)
        workspace.secrecy.mask_changed.connect(self._follow)
        workspace.tables.changed.connect(self._offer_next_turn)
        self.set_narrow(False)

    def set_document(self, document: SheetDocument) -> None:
        self._document.changed.disconnect(self._follow)
        self._document = document
        document.changed.connect(self._follow)
        self._name_binding.set_document(document)
        self._follow()

    def set_narrow(self, narrow: bool) -> None:
        """Where room is short, the portrait shrinks and the tallies take the whole width under it."""
        if narrow != self._narrow:
            self._narrow = narrow
            self._title.removeWidget(self._states_line)
            self._grid.removeWidget(self._states_line)
            if narrow:
                self._grid.addWidget(self._states_line, 2, 0, 1, 2, Qt.AlignmentFlag.AlignLeft)
            else:
                self._title.insertWidget(1, self._states_line)
            self.states.next_button.setText("" if narrow else tr("Next turn"))
            self.portrait.set_lines(2.2 if narrow else 4.4)
            set_role(self.name, "figure" if narrow else "title")
            self._grid.addWidget(self.portrait, 0, 0, 1 if narrow else 2, 1, Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(self.status, 1, 0 if narrow else 1, 1, 2 if narrow else 1)
            self._follow()

    def spend_experience(self, key: str = "") -> None:
        from ls_sheet.ui.sheet.experience import ExperienceDialog

        ExperienceDialog(self, self._document, key).open()

    def _open_fighting(self) -> None:
        from ls_sheet.ui.sheet.fight_dialog import FightDialog

        FightDialog(self, self._document).open()

    def _follow(self) -> None:
        sheet = self._document.value
        self.portrait.show_document(self._document)
        boxes = self.tallies.follow(self._document)
        self.states.follow(self._document)
        self.terrifying.setVisible(sheet.terrifying)
        self.status.set_widgets(boxes)
        for box in boxes:
            box.set_roomy(not self._narrow)
        self.tallies.blow.setVisible(self.tallies.blow.protection > 0)
        self.tallies.moral.setVisible(sheet.rulebook.has_moral)
        self._offer_next_turn()
        self.identity.show_text(" · ".join(filter(None, sheet.identity.values())))
        self.identity.setVisible(bool(sheet.identity) and not self._narrow)
        if sheet.locked != self._locked:
            self._locked = sheet.locked
            self.lock.setChecked(sheet.locked)
            set_icon(
                self.lock, "lock" if sheet.locked else "lock-open", "accent" if sheet.locked else "muted"
            )
            self.name.setReadOnly(sheet.locked)

    def _offer_next_turn(self) -> None:
        self.states.next_button.setVisible(self.states.has_turns_to_pass)

    def _toggle_lock(self) -> None:
        self._document.edit(self.lock.accessibleName(), lambda sheet: replace(sheet, locked=not sheet.locked))

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Add a counter…"), partial(self._edit_counter, ""))
        menu.addAction(tr("Hit points…"), self._open_hit_points)
        menu.addAction(tr("Defence and fighting…"), self._open_fighting)
        self._fill_experience_menu(menu)
        menu.addSeparator()
        for game, name in GAMES.items():
            tip = tr("The sheet shows this game alone. Nothing is deleted.") if game != "both" else ""
            is_played = game == self._document.value.game
            add_choice(
                menu,
                literal(say(name)),
                partial(self._set_game, game),
                checked=is_played,
                tip=tip,
                one_of=True,
            )

    def _fill_experience_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Spend experience…"), partial(self.spend_experience, ""))
        menu.addAction(tr("Progress by evening…"), partial(self.progress_wanted.emit, self._document.name))

    def _set_game(self, game: Game) -> None:
        self._document.edit(tr("Game"), lambda sheet: replace(sheet, game=game))

    def _open_hit_points(self) -> None:
        from ls_sheet.ui.sheet.dialogs import HitPointsDialog

        HitPointsDialog(self, self._document).open()

    def _open_counter(self, key: str) -> None:
        def fill(menu: QMenu) -> None:
            self._fill_experience_menu(menu)
            menu.addAction(tr("Change the counter…"), partial(self._edit_counter, key))

        counters, box = self._document.identified.counters, self.tallies.counters[key]
        if is_experience(counters[index_of(counters, key)]):
            popup_menu(box, fill, box.rect().bottomLeft())
        else:
            self._edit_counter(key)

    def _edit_counter(self, key: str) -> None:
        from ls_sheet.ui.sheet.dialogs import CounterDialog

        counter = next((each for each in self._document.identified.counters if each.id == key), None)
        CounterDialog(self, self._document, counter).open()

"""The encounter on the table: its order of play, its sides and its rounds."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent, QStandardItemModel
from PySide6.QtWidgets import QFrame, QMenu, QTreeView

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.campaign import encounters
from ls_sheet.rules.campaign.campaign import with_encounter, without_item
from ls_sheet.rules.campaign.encounters import SIDES, Encounter, Participant, Side
from ls_sheet.rules.campaign.initiative import fixed_initiative
from ls_sheet.rules.character import new_id
from ls_sheet.rules.edits import free_name
from ls_sheet.text import shorten
from ls_sheet.ui.campaign.dialogs import ask_name
from ls_sheet.ui.campaign.lists import Cell, PlainList, select_positions, selected_positions
from ls_sheet.ui.sheet.lists.canvas import Index
from ls_sheet.ui.widgets.basics import (
    GAP,
    STRETCH,
    button,
    column,
    icon_button,
    label,
    lazy_menu,
    menu_button,
    row,
    show_text,
)
from ls_sheet.ui.widgets.fields import ComboBox
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import number
from ls_sheet.wording.states import state_label

_SIDE_INKS: dict[Side, str] = {"party": "accent", "foes": "awful", "third": "bad", "neutral": "muted"}


class _OrderModel(QStandardItemModel):
    # The position that the selected lines were dropped before.
    dropped = Signal(int)

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        """The order changes through the campaign, so to Qt nothing was dropped."""
        self.dropped.emit(parent.row() if parent.isValid() else row if row >= 0 else self.rowCount())
        return False


class EncounterPanel(QFrame):
    """`selection` gives the roster's. Choosing lines here emits `chosen` with their links and the current one."""

    chosen = Signal(list, str)

    def __init__(self, workspace: CampaignWorkspace, selection: Callable[[], Sequence[str]]) -> None:
        super().__init__()
        self._workspace, self._selection = workspace, selection
        self._edit = workspace.fight.edit
        self._links: list[str] = []
        self._showing = False
        self.picker = ComboBox(tr("Encounter"), 8)
        self.picker.activated.connect(lambda: workspace.fight.choose(self.picker.key()))
        self.round = label(role="heading")
        self.next_button = button(tr("Next to play"), self.next_to_act, "primary", "skip-forward")
        self.round_button = button(tr("Next round"), workspace.fight.next_round)
        self.round_button.setToolTip(tr("Counts a round, and moves everyone's states on."))
        self.new_button = button(tr("New encounter…"), self.new_encounter, "primary", "plus")
        self.add_button = icon_button(
            "list-plus", tr("Add the selection to the encounter"), self.add_selection
        )
        self.sort_button = icon_button("arrow-down-wide-narrow", tr("Sort by Initiative"), self.sort)
        self.more = menu_button(tr("More"), self.fill_menu, "flat")
        self.counts = label(role="caption", wrap=True)
        self.list = self._make_list()
        top = row(self.picker, self.add_button, self.sort_button, self.more, grow=self.picker, gap=2)
        bottom = row(self.round, self.new_button, STRETCH, self.round_button, self.next_button, gap=4)
        self.setProperty("role", "card")
        self.setLayout(column(top, self.list, self.counts, bottom, grow=self.list, gap=4, margin=GAP))
        workspace.campaign_changed.connect(self._refresh)
        workspace.secrecy.mask_changed.connect(self._refresh)
        workspace.roster.changed.connect(self._refresh)
        workspace.characters.prepared.connect(self._refresh)
        self._show_buttons()

    def new_encounter(self) -> None:
        """It starts with whoever is selected."""
        taken = (each.name for each in self._workspace.campaign.encounters)
        if name := ask_name(self, tr("New encounter"), tr("Name"), free_name(tr("Encounter"), taken)):
            blank, kinds = Encounter(new_id(), name), self._selected_kinds()
            if self._workspace.campaign_document.edit(
                tr("New encounter"),
                lambda campaign: with_encounter(campaign, encounters.joined(blank, kinds)),
            ):
                self._workspace.fight.choose(blank.id)

    def add_selection(self) -> None:
        if self._workspace.fight.encounter:
            self._edit(tr("Add to the encounter"), partial(encounters.joined, kinds=self._selected_kinds()))
        else:
            self.new_encounter()

    def sort(self) -> None:
        self._workspace.fight.sort()

    def next_to_act(self) -> None:
        self._workspace.fight.next_turn()
        encounter = self._workspace.fight.encounter
        if encounter and encounter.acting in self._links:
            self.chosen.emit([encounter.acting], encounter.acting)
            self.list.scrollTo(self.list.lines.index(self._links.index(encounter.acting), 0))

    def follow_selection(self) -> None:
        if not self._showing:
            self._showing = True
            selected = set(self._selection())
            select_positions(self.list, [place for place, link in enumerate(self._links) if link in selected])
            self._showing = False

    def fill_menu(self, menu: QMenu) -> None:
        links = self._chosen_links()
        for side, text in SIDES.items():
            change = partial(encounters.with_changed, links=links, side=side)
            menu.addAction(say(text), partial(self._edit, say(text), change))
        menu.addSeparator()
        menu.addAction(f"{tr('Play earlier')}\tAlt+↑", partial(self._nudge, -1))
        menu.addAction(f"{tr('Play later')}\tAlt+↓", partial(self._nudge, 1))
        menu.addAction(tr("Remove from the encounter"), self._remove)
        for action in menu.actions():
            action.setEnabled(bool(links))
        menu.addSeparator()
        menu.addAction(tr("New encounter…"), self.new_encounter)
        for name, slot in (
            (tr("Rename the encounter…"), self._rename),
            (tr("Back to round 1"), self._restart),
            (tr("Delete the encounter"), self._delete),
        ):
            menu.addAction(name, slot).setEnabled(self._workspace.fight.encounter is not None)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def eventFilter(self, watched: object, event: object) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QKeyEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Delete:
                self._remove()
                return True
            if event.modifiers() & Qt.KeyboardModifier.AltModifier and event.key() in (
                Qt.Key.Key_Up,
                Qt.Key.Key_Down,
            ):
                self._nudge(-1 if event.key() == Qt.Key.Key_Up else 1)
                return True
        return False

    def _make_list(self) -> PlainList:
        lines = _OrderModel()
        lines.dropped.connect(self._move_before)
        view = PlainList(tr("Order of play"), (tr("Order of play"), tr("Init."), tr("Side")), lines=lines)
        view.setDragDropMode(QTreeView.DragDropMode.InternalMove)
        view.installEventFilter(self)
        view.selectionModel().selectionChanged.connect(self._announce_choice)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._show_menu)
        self._menu = lazy_menu(QMenu(self), self.fill_menu)
        return view

    def _show_menu(self, point: QPoint) -> None:
        self._menu.popup(self.list.viewport().mapToGlobal(point))

    def _selected_kinds(self) -> dict[str, str]:
        rows = self._workspace.roster.rows
        return {link: rows[link].kind for link in self._selection() if not rows[link].problems}

    def _present_links(self) -> list[str]:
        return self._workspace.fight.links

    def _chosen_links(self) -> list[str]:
        return [self._links[position] for position in selected_positions(self.list)]

    def _initiative(self, link: str) -> int | None:
        sheet = self._workspace.characters.sheet(link)
        return fixed_initiative(sheet, self._workspace.rules) if sheet else None

    def _announce_choice(self) -> None:
        if not self._showing and (links := self._chosen_links()):
            position = self.list.currentIndex().row()
            self._showing = True
            self.chosen.emit(links, self._links[position] if self._links[position] in links else "")
            self._showing = False

    def _move_before(self, position: int) -> None:
        before = self._links[position] if position < len(self._links) else None
        self._edit(tr("Order of play"), partial(encounters.moved, links=self._chosen_links(), before=before))

    def _nudge(self, by: int) -> None:
        if positions := selected_positions(self.list):
            self._move_before(max(positions[0] - 1, 0) if by < 0 else positions[-1] + 2)

    def _remove(self) -> None:
        self._workspace.fight.remove(self._chosen_links())

    def _rename(self) -> None:
        encounter = self._workspace.fight.encounter
        if encounter and (name := ask_name(self, tr("Encounter"), tr("Name"), encounter.name)):
            self._edit(tr("Name"), lambda each: replace(each, name=name))

    def _restart(self) -> None:
        self._workspace.fight.restart()

    def _delete(self) -> None:
        if encounter := self._workspace.fight.encounter:
            self._workspace.campaign_document.edit(
                tr("Delete the encounter"), partial(without_item, id=encounter.id)
            )

    def _show_buttons(self) -> None:
        exists = self._workspace.fight.encounter is not None
        self.new_button.setVisible(not exists)
        tools = (self.picker, self.add_button, self.sort_button, self.more)
        for part in (*tools, self.round, self.round_button, self.next_button):
            part.setVisible(exists)

    def _refresh(self) -> None:
        if not self.isVisible() or not self._workspace.characters.prepare(self._present_links()):
            return
        encounter = self._workspace.fight.encounter
        people = [each.participant for each in self._workspace.fight.fighters()]
        self.picker.set_choices(
            [(each.id, shorten(each.name)) for each in self._workspace.campaign.encounters]
        )
        self.picker.set_key(encounter.id if encounter else "")
        self.round.setText(tr("Round {round}", round=encounter.round) if encounter else "")
        self._show_buttons()
        self.list.setHeaderHidden(not people)
        self.next_button.setEnabled(bool(people))
        self.list.hint = (
            tr("Select characters in the roster, then add them here.")
            if encounter
            else tr("Select who is on the table in the roster, then start an encounter.")
        )
        lines = [self._line(each, encounter is not None and each.link == encounter.acting) for each in people]
        self._showing = True
        self._links = [each.link for each in people]
        self.list.show_lines(lines)
        self._showing = False
        self.follow_selection()
        sides = [each.side for each in people]
        counts = (
            tr("{place}: {problem}", place=text, problem=sides.count(side))
            for side, text in SIDES.items()
            if side in sides
        )
        show_text(self.counts, " · ".join(counts))

    def _line(self, participant: Participant, acting: bool) -> list[Cell]:
        person, score = self._workspace.roster.rows[participant.link], self._initiative(participant.link)
        states = ", ".join(map(state_label, self._workspace.secrecy.shown_states(person.states)))
        return [
            Cell(f"{'▸ ' * acting}{person.name}{f' ({states})' if states else ''}", bold=acting),
            Cell("–" if score is None else number(score)),
            Cell(say(SIDES[participant.side]), _SIDE_INKS[participant.side]),
        ]

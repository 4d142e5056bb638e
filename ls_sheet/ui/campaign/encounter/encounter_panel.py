"""The encounter on the table: its round, its order of play, and the MJ's notes on it."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from ls_sheet.app.campaign.autoplay import npc_to_play
from ls_sheet.app.campaign.forecasts import AS_IT_STANDS
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.notebook.targets import Target
from ls_sheet.messages import UserError
from ls_sheet.rules.fight.encounters import SIDES
from ls_sheet.rules.sheet.edits import free_name
from ls_sheet.text import shorten
from ls_sheet.ui.campaign.encounter.forecast_card import ForecastCard
from ls_sheet.ui.campaign.encounter.npc_report import NpcReport
from ls_sheet.ui.campaign.encounter.order_table import OrderTable
from ls_sheet.ui.campaign.encounter.state_menu import fill_state_menu
from ls_sheet.ui.campaign.page_box import PageBox
from ls_sheet.ui.widgets.basics import (
    GAP,
    button,
    column,
    icon_button,
    label,
    lazy_menu,
    menu_button,
    plain_tip,
    row,
)
from ls_sheet.ui.widgets.choices import ComboBox, add_choice
from ls_sheet.ui.widgets.elided import ElidedButton, ElidedLabel
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.form_dialog import ask_name
from ls_sheet.ui.widgets.painting import LEFT
from ls_sheet.ui.widgets.theme import digits, em, keep_size
from ls_sheet.wording.fight import balance_text
from ls_sheet.wording.language import say, say_error, tr, trn

# Under this height, in lines, the count of each side leaves its room to the fighters.
_TALL_LINES = 22
# Under this width, the NPCs' button leaves its words' room to the encounter's name.
_WIDE_DIGITS = 64


class EncounterPanel(QFrame):
    """The encounter's card. `selection` gives the window's, and `current` the link of the character in view."""

    # To choose in the roster who joins, or to make new NPCs who join at once.
    roster_wanted = Signal()
    npcs_wanted = Signal()
    # A menu to fill with the scenes that can start.
    scenes_wanted = Signal(QMenu)
    refreshed = Signal()

    def __init__(
        self, workspace: CampaignWorkspace, selection: Callable[[], Sequence[str]], current: Callable[[], str]
    ) -> None:
        super().__init__()
        self._workspace, self._fight = workspace, workspace.fight
        self._selection, self._current = selection, current
        self._playing = self._is_decided = False
        self._opened = ("", False)
        self.picker = ComboBox(tr("Encounter"), 6)
        keep_size(self.picker.setMinimumWidth, 3)
        self.picker.activated.connect(lambda: self._fight.choose(self.picker.key()))
        self.round = label(role="heading")
        self.next_button = button(tr("Next turn"), self._go_on, "primary", "skip-forward", ElidedButton)
        self.new_button = button(tr("New encounter…"), self.new_encounter, icon_name="plus")
        self.table = OrderTable(workspace)
        self.add_button = menu_button(tr("Add"), self._fill_add_menu, "flat")
        self.terror_button = button(tr("Roll the terror tests…"), self._roll_terror, "warning-chip", "dices")
        self.initiative_button = button(tr("Initiative"), self._fight.roll_initiative, "flat", "dices")
        self.state_button = menu_button(tr("States"), self._fill_state_menu, "flat")
        self.scene_button = menu_button(tr("Scenes"), self.scenes_wanted.emit, "flat")
        self.loot_button = button(tr("Loot"), lambda: self.open_loot(), "flat")
        self.more = menu_button(tr("More"), self.fill_menu, "flat")
        self.notes_button = icon_button("scroll-text", tr("Notes on the encounter"), self._toggle_notes)
        self.notes_button.setCheckable(True)
        self.npcs = NpcReport(workspace)
        self.forecast = ForecastCard(workspace)
        self.forecast.forecasts.changed.connect(self._show_falls)
        self._tools = Flow(
            [
                self.new_button,
                self.add_button,
                self.initiative_button,
                self.state_button,
                self.scene_button,
                self.loot_button,
                self.more,
                self.notes_button,
                self.terror_button,
            ],
            gap=2,
            centred=True,
        )
        self.counts = ElidedLabel("caption")
        self.counts.setAlignment(LEFT)
        self.page = PageBox(
            workspace, tr("Notes on the encounter"), tr("Secret notes on this encounter"), self._page
        )
        self.setProperty("role", "card")
        top = row(self.picker, self.round, self.npcs.button, self.next_button, grow=self.picker)
        balance = row(self.counts, self.forecast.summary, grow=self.counts)
        parts = (top, self.table, self.npcs, self.forecast, balance, self._tools, self.page)
        self.setLayout(column(*parts, grow=self.table, gap=4, margin=GAP))
        self._menu = lazy_menu(QMenu(self), self._fill_line_menu)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._show_menu)
        self.table.removal_wanted.connect(self._remove)
        for signal in (self._fight.changed, workspace.house_rules.changed):
            signal.connect(self.refresh)

    def set_playing(self, playing: bool) -> None:
        """While preparing, there are no turns to take, and the notes get more room."""
        self._playing = playing
        self._show_controls()
        self.refresh()

    def new_encounter(self) -> None:
        """It starts with whoever is selected."""
        taken = (each.name for each in self._workspace.campaign.encounters)
        if name := ask_name(self, tr("New encounter"), tr("Name"), free_name(tr("Encounter"), taken)):
            self._fight.create(name, self._selection())

    def add_selection(self) -> None:
        if self._fight.encounter:
            self._fight.add(self._selection())
        else:
            self.new_encounter()

    def open_loot(self, id: str = "") -> None:
        """That of the encounter of this id, or else of the one on the table."""
        from ls_sheet.ui.campaign.gift_dialog import loot

        if encounter := self._workspace.campaign.encounter(id) if id else self._fight.encounter:
            loot(self, self._workspace, encounter)
        else:
            self._workspace.refused.emit(tr("Choose an encounter first."))

    def follow_selection(self) -> None:
        self.table.select(self._selection(), self._current())

    def fill_menu(self, menu: QMenu) -> None:
        fight = self._fight
        self._fill_fighter_commands(menu)
        menu.addSeparator()
        menu.addAction(tr("Sort by Initiative"), lambda: fight.sort())
        menu.addAction(tr("End the fight"), fight.end)
        menu.addSeparator()
        menu.addAction(tr("New encounter…"), self.new_encounter)
        menu.addAction(tr("Rename the encounter…"), self._rename)
        menu.addAction(tr("Delete the encounter"), fight.delete)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.forecast.set_wanted(False, playing=self._playing)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_controls()

    def refresh(self) -> None:
        if not self.isVisible() or self._workspace.undo_stack.gesture.puts_off(self.refresh):
            return
        encounter, encounters = self._fight.encounter, self._workspace.campaign.encounters
        if encounter and self._opened != (encounter.id, self._playing):
            # In play, the notes take room only if there are some.
            self._opened = (encounter.id, self._playing)
            self.notes_button.setChecked(bool(encounter.notes))
        nothing = ("", tr("No fight") if encounter else tr("Choose an encounter…"))
        choices = [(each.id, shorten(each.name)) for each in encounters]
        self.picker.set_choices(choices if self._workspace.campaign.played else [nothing, *choices])
        self.picker.set_key(encounter.id if encounter else "")
        self.round.setText(tr("Round {round}", round=encounter.round) if encounter else "")
        is_ready, was_decided = self._fight.prepare(), self._is_decided
        self._is_decided = is_ready and self._fight.is_decided
        self._show_controls()
        self.page.refresh()
        # The attack's button is about to go, and would drop the focus in whatever field comes next.
        if self._is_decided and not was_decided and isinstance(self.window().focusWidget(), QPushButton):
            self.next_button.setFocus()
        self.forecast.set_wanted(is_ready, playing=self._playing)
        if is_ready:
            self.table.refresh()
            self.follow_selection()
            self.counts.show_text(balance_text(self.table.lines.fighters))
            self.npcs.button.setEnabled(npc_to_play(self._workspace) is not None)
            self.terror_button.setVisible(self._playing and bool(self._fight.terror_due))
            self.next_button.setEnabled(bool(self.table.lines.links))
            self.refreshed.emit()

    def _go_on(self) -> None:
        (self._fight.end if self._is_decided else self._workspace.next_turn)()

    def _show_falls(self) -> None:
        self.table.show_forecast(self.forecast.forecasts.figures.get(AS_IT_STANDS))

    def _show_controls(self) -> None:
        encounter, formula = self._fight.encounter, self._workspace.rules.initiative_formula
        exists, playing = encounter is not None, self._playing
        for part, shown in (
            (self.new_button, not exists),
            (self.picker, bool(self._workspace.campaign.encounters)),
            (self.table, exists or not playing),
            *((part, exists) for part in (self.add_button, self.loot_button, self.more)),
            (self.counts, exists and self.height() > em(_TALL_LINES)),
            *((part, exists and playing) for part in (self.round, self.next_button, self.state_button)),
            (self.npcs.button, exists and playing and not self._is_decided),
            (self.initiative_button, exists and playing and self._fight.rolls_initiative),
            (self.scene_button, playing),
            (self.notes_button, exists and playing),
            (self.page, exists and (self.notes_button.isChecked() or not playing)),
        ):
            part.setVisible(shown)
        keep_size(self.page.setFixedHeight, 2.7 if playing else 7)
        self.npcs.button.setText(tr("NPCs play") if self.width() >= digits(_WIDE_DIGITS) else "")
        self.picker.setToolTip(plain_tip(encounter.name) if encounter else "")
        self.initiative_button.setToolTip(plain_tip(formula))
        turn = tr("Next turn") if encounter and encounter.acting else tr("Begin")
        self.next_button.setText(tr("End the fight") if self._is_decided else turn)
        self.next_button.setToolTip("" if self._is_decided else "F8")
        self.next_button.setAccessibleName(self.next_button.text())
        self.table.hint = (
            tr("Nobody is here yet. “Add” brings in the players or NPCs.")
            if exists
            else tr(
                "An encounter keeps the order of play and the wounds. It starts with whoever is selected."
            )
        )

    def _fill_add_menu(self, menu: QMenu) -> None:
        there, rows = set(self._fight.links), self._workspace.roster.ordered_rows()
        players = [each.link for each in rows if each.kind == "player" and each.link not in there]
        if others := [link for link in self._selection() if link not in there]:
            text = trn("The {count} selected character", "The {count} selected characters", len(others))
            menu.addAction(f"{text}\tCtrl+R", self.add_selection)
        if players:
            menu.addAction(tr("The players"), partial(self._fight.add, players))
        menu.addAction(tr("New NPCs…"), self.npcs_wanted.emit)
        menu.addAction(tr("Choose in the roster"), self.roster_wanted.emit)

    def _fill_state_menu(self, menu: QMenu) -> None:
        fill_state_menu(menu, self._workspace, self.table.selection())

    def _fill_line_menu(self, menu: QMenu) -> None:
        self._fill_state_menu(menu.addMenu(tr("States")))
        self._fill_fighter_commands(menu)

    def _fill_fighter_commands(self, menu: QMenu) -> None:
        fight, links = self._fight, self.table.selection()
        chosen = [each.participant for each in self.table.lines.fighters if each.link in links]
        if not chosen:
            return
        aside = all(each.aside for each in chosen)
        if self._playing and len(links) == 1 and not aside:
            menu.addAction(tr("Play now"), partial(fight.give_turn, links[0]))
        if self._playing and (npc := npc_to_play(self._workspace)) and links == [npc.link]:
            menu.addAction(f"{tr('Let this NPC play')}\tShift+F8", partial(self.npcs.play, in_a_row=False))
        text = tr("Bring into play") if aside else tr("Put aside")
        menu.addAction(text, partial(fight.set_aside, links, not aside))
        menu.addSeparator()
        for side, name in SIDES.items():
            is_theirs = all(each.side == side for each in chosen)
            add_choice(menu, say(name), partial(fight.set_side, links, side), checked=is_theirs)
        menu.addSeparator()
        menu.addAction(f"{tr('Play earlier')}\tAlt+↑", partial(self.table.nudge, -1))
        menu.addAction(f"{tr('Play later')}\tAlt+↓", partial(self.table.nudge, 1))
        menu.addAction(tr("Remove from the encounter"), self._remove)

    def _show_menu(self, point: QPoint) -> None:
        if self._fight.encounter:
            self._menu.popup(self.table.viewport().mapToGlobal(point))

    def _roll_terror(self) -> None:
        from ls_sheet.ui.rolls.face_prompt import with_faces

        try:
            with_faces(self, self._workspace.roller, self._fight.roll_terror)
        except UserError as error:
            self._workspace.refused.emit(say_error(error))

    def _remove(self) -> None:
        self._fight.remove(self.table.selection())

    def _rename(self) -> None:
        encounter = self._fight.encounter
        if encounter and (name := ask_name(self, tr("Encounter"), tr("Name"), encounter.name)):
            self._fight.edit(tr("Name"), partial(replace, name=name))

    def _toggle_notes(self) -> None:
        self._show_controls()
        if self.page.isVisible():
            self.page.text.setFocus()

    def _page(self) -> Target | None:
        return Target("encounter", self._fight.encounter.id) if self._fight.encounter else None

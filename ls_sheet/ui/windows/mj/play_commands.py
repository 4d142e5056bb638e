"""The MJ's commands in play: the Encounter menu, and what each new turn brings into view."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.rules.fight.forecast.lacks import Lack
from ls_sheet.rules.fight.tactics import ready_weapons
from ls_sheet.rules.games import plays
from ls_sheet.rules.scenes import SCENES
from ls_sheet.ui.campaign.encounter.attacks import Attacks
from ls_sheet.ui.sheet.view import GEAR
from ls_sheet.ui.shell.commands import add_command, add_switch
from ls_sheet.ui.widgets.basics import Slot, announce
from ls_sheet.ui.windows.mj.layout import CampaignLayout
from ls_sheet.wording.fight import turn_text
from ls_sheet.wording.language import say, tr


class PlayCommands(QObject):
    """Fills the Encounter menu, and ties the parts that are used in a fight to one another."""

    def __init__(self, window: CampaignLayout) -> None:
        super().__init__(window)
        self._window, self._workspace, self._fight = window, window.workspace, window.workspace.fight
        self.attacks = Attacks(
            self._workspace, window.fighter, window.encounter, window.roll_panels, window.blow
        )
        self._fight.turn_began.connect(self._begin_turn)
        self._workspace.campaign_document.edited.connect(self._offer_loot)
        self._workspace.turn_wanted.connect(self._start_playing)
        window.roster.table.selection_changed.connect(self._follow_selection)
        window.moments.currentChanged.connect(self.attacks.stop)
        for chosen in (window.encounter.table.chosen, window.party.chosen, window.results.chosen):
            chosen.connect(window.roster.reveal)
        window.encounter.roster_wanted.connect(self._choose_in_roster)
        window.encounter.scenes_wanted.connect(self._fill_scenes_menu)
        window.encounter.forecast.mend_wanted.connect(self._mend)
        window.fighter.acting_wanted.connect(window.show_character)
        window.fighter.rolled.connect(window.roll_panels.open_row)

    def fill_menu(self, menu: QMenu) -> None:
        window, fight = self._window, self._fight
        add_command(menu, tr("New encounter…"), lambda: window.show_encounter().new_encounter())
        add_command(
            menu, tr("Add to the encounter"), lambda: window.show_encounter().add_selection(), "Ctrl+R"
        )
        menu.addSeparator()
        add_command(menu, tr("Roll the initiative"), self._in_play(fight.roll_initiative))
        add_command(menu, tr("Sort by Initiative"), fight.sort)
        npcs = window.encounter.npcs
        add_command(menu, tr("Let the NPCs play"), self._in_play(npcs.play), "Ctrl+F8")
        add_command(
            menu, tr("Let this NPC play"), self._in_play(partial(npcs.play, in_a_row=False)), "Shift+F8"
        )
        add_command(menu, tr("Loot…"), lambda: window.encounter.open_loot())
        add_command(menu, tr("End the fight"), fight.end)
        menu.addSeparator()
        add_command(menu, tr("Attack with a weapon"), self._in_play(self._attack), "F4")
        add_command(
            menu, tr("Give a state…"), self._in_play(window.encounter.state_button.showMenu), "Ctrl+L"
        )
        menu.addSeparator()
        add_command(menu, tr("Put on stage, or take off"), self._toggle_stage, "Ctrl+Shift+E")
        add_command(
            menu, tr("Reveal the true name"), lambda: self._workspace.stage.reveal_names(window.selection())
        )
        screen = window.screen_button
        add_switch(menu, tr("Players' screen"), screen.toggle, screen.isChecked(), screen.toggled)

    def add_dice_command(self, menu: QMenu) -> None:
        """In the Roll menu, just under the real dice."""
        roller = self._workspace.roller
        self.players_dice = add_command(menu, tr("Real dice for the players only"), self._toggle_players_dice)
        self.players_dice.setCheckable(True)
        self._show_dice_mode()
        roller.real_dice_changed.connect(self._show_dice_mode)
        actions: list[QAction] = menu.actions()
        real = next(position for position, each in enumerate(actions) if each.text() == tr("Real dice"))
        menu.insertAction(actions[real + 1], self.players_dice)

    def _toggle_players_dice(self) -> None:
        roller = self._workspace.roller
        roller.set_players_only(not (roller.players_only and roller.real_dice))
        roller.set_real_dice(True)

    def _show_dice_mode(self) -> None:
        roller = self._workspace.roller
        self.players_dice.setChecked(roller.players_only and roller.real_dice)

    def _in_play(self, slot: Slot) -> Slot:
        def run() -> None:
            if not self._fight.encounter and slot != self._attack:
                self._window.banners.notify(tr("Start an encounter first."))
                return
            self._window.set_playing(True)
            slot()

        return run

    def _start_playing(self) -> None:
        self._window.set_playing(True)

    def _toggle_stage(self) -> None:
        stage = self._workspace.stage
        if npcs := stage.npcs(self._window.selection()):
            stage.set_shown(npcs, not stage.links >= set(npcs))
        else:
            self._window.banners.notify(tr("Select NPCs first."))

    def _attack(self) -> None:
        self._window.show_tools(self._window.roll_page)
        self.attacks.take_next_weapon()

    def _offer_loot(self, before: Campaign, after: Campaign) -> None:
        """A fight that ends leaves the table, so a banner leads to its loot."""
        ended = {each.id: each.ended for each in before.encounters}
        if not (
            id := next(
                (each.id for each in after.encounters if each.ended > ended.get(each.id, each.ended)), ""
            )
        ):
            return
        from ls_sheet.app.campaign.giving import Giving

        giving, banners = Giving(self._workspace, id, ()), self._window.banners

        def open_loot() -> None:
            banners.withdraw(Giving)
            self._window.encounter.open_loot(id)

        banners.withdraw(Giving)
        if giving.lots or giving.fallen():
            text, buttons = tr("The fight is over, and there is loot."), [(tr("Loot…"), open_loot)]
            banners.post(Giving, text, buttons, serious=False, closable=True)

    def _begin_turn(self) -> None:
        """When several turns pass at once, only the last comes into view."""
        window, encounter, rows = self._window, self._fight.encounter, self._workspace.roster.rows
        if self._workspace.undo_stack.gesture.puts_off(self._begin_turn):
            return
        if not encounter or (link := encounter.acting) not in rows:
            return
        # The last fighter's target must not wait in the panel for this one.
        if window.roll_panels.panel.action.id == "attack":
            window.roll_panels.panel.company.set_chosen([])
        window.roster.reveal([link], link)
        if window.is_playing:
            window.show_tools(window.roll_page)
            window.encounter.table.reveal(link)
            (window.fighter.first_control() or window.encounter.next_button).setFocus()
            announce(window.encounter, turn_text(encounter.round, rows[link].name))

    def _follow_selection(self) -> None:
        window = self._window
        self.attacks.stop()
        window.encounter.follow_selection()
        if not window.party.table.hasFocus() or not set(window.selection()) <= set(
            window.party.table.selection
        ):
            window.party.table.clearSelection()

    def _mend(self, links: list[str], lack: Lack) -> None:
        """Open the first of these sheets where the forecast says that it lacks something."""
        from ls_sheet.ui.sheet.dialogs import ItemDialog
        from ls_sheet.ui.sheet.fight_dialog import FightDialog

        window = self._window
        window.roster.reveal(links, links[0])
        if not (document := window.document):
            return
        weapons = (item for _, item in ready_weapons(document.identified) if item.name == lack.weapon)
        if lack.what == "defence":
            FightDialog(window, document).open()
        elif weapon := next(weapons, None):
            ItemDialog(window, document, weapon).open()
        else:
            window.show_sheet()
            if window.sheet.view:
                window.sheet.view.pages.setCurrentIndex(GEAR)
                window.sheet.view.pages.setFocus()

    def _choose_in_roster(self) -> None:
        self._window.show_roster().start_search()
        self._window.show_encounter()

    def _fill_scenes_menu(self, menu: QMenu) -> None:
        game = self._workspace.campaign.game or "both"
        for scene in SCENES.values():
            if plays(game, scene.game):
                menu.addAction(f"{say(scene.title)}…", partial(self._window.start_scene, scene.id))

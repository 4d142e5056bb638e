import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.character import State
from ls_sheet.ui.campaign.encounter.order_lines import BAR_LINES
from ls_sheet.ui.campaign.encounter.order_model import CHANCES, DIE, HEALTH, INITIATIVE, NAME, STATES
from ls_sheet.ui.campaign.encounter.state_dialog import GroupStateDialog
from ls_sheet.ui.widgets.theme import SMALL, em, scaled_font
from ls_sheet.wording.rolls import verdict
from tests.fighters import next_round, soldier, swordsman, write_ambush, write_bridge
from tests.ui.settling import settle

Key = Qt.Key


class Play:
    """An MJ in play at the bridge: Célia, Garde 1, Bran, Garde 2."""

    def __init__(self, mj):
        self.mj, self.user, self.qtbot, self.window = mj, mj.user, mj.qtbot, mj.window
        self.fight, self.table, self.card = mj.workspace.fight, mj.window.encounter.table, mj.window.blow

    def column(self, column):
        return [self.table.lines.text(row, column) for row in range(len(self.table.lines.links))]

    def point(self, name, column=NAME):
        QApplication.processEvents()
        return self.table.visualRect(self.table.lines.index(self.column(NAME).index(name), column)).center()

    def click(self, name, column=NAME, modifier=Qt.KeyboardModifier.NoModifier):
        point = self.point(name, column)
        self.qtbot.mouseClick(self.table.viewport(), Qt.MouseButton.LeftButton, modifier, point)

    def hover(self, name):
        point, none = QPointF(self.point(name)), Qt.MouseButton.NoButton
        event = QMouseEvent(QEvent.Type.MouseMove, point, point, none, none, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.table.viewport(), event)

    def keys(self, *keys):
        """Each key, or each letter of a text, goes to whatever has the focus."""
        for key in keys:
            for letter in key if isinstance(key, str) else ():
                event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
                QApplication.sendEvent(QApplication.focusWidget(), event)
            if not isinstance(key, str):
                self.qtbot.keyClick(QApplication.focusWidget(), key)
            QApplication.processEvents()

    def join(self, *sheets):
        self.fight.add(self.mj.workspace.files.add("", sheets))


@pytest.fixture
def play(empty):
    links = write_bridge(empty.folder)
    mj = empty.start(empty.folder)
    mj.workspace.fight.create("Le pont", links)
    mj.command("Next turn")
    return Play(mj)


def is_whole_in_view(widget):
    return widget.isVisible() and widget.visibleRegion().boundingRect() == widget.rect()


def test_one_screen_holds_twelve_fighters_the_weapons_the_roll_and_the_journal(play):
    play.user.click(play.window.encounter.notes_button)
    play.join(*(swordsman(f"Rat {number}", "npc", 1, 4) for number in range(8)))
    window = play.window
    play.mj.command("Attack with a weapon")
    play.keys(Key.Key_Return)
    play.qtbot.waitUntil(lambda: is_whole_in_view(window.blow.verdict))
    assert (window.width(), window.height()) == (1366, 740)
    assert len(play.column(NAME)) == 12 and play.table.verticalScrollBar().maximum() == 0
    assert [play.column(each)[0] for each in (INITIATIVE, NAME, HEALTH)] == ["15", "Célia", "20/20"]
    assert play.table.isColumnHidden(DIE)
    weapons, skills = window.fighter.weapon_buttons.buttons, window.fighter.skill_buttons.buttons
    assert [each.text() for each in (*weapons, *skills[:2])] == [
        "Épée 14 · 1D8", "Dague 10 · 1D4", "Épée 14", "Esquive 12"
    ]  # fmt: skip
    parts = (*weapons, *skills, window.journal_list, window.party, window.blow, window.secret_switch)
    assert all(map(is_whole_in_view, parts))

    window.set_playing(False)
    play.qtbot.waitUntil(lambda: play.mj.table.viewport().height() >= 20 * play.mj.table.rowHeight(0))
    assert window.secret_switch.isVisible() and not window.tools.isVisible()


def test_the_party_has_the_room_until_there_is_an_encounter(play, user):
    window = play.window
    user.choose(window.encounter.more.menu(), "Delete the encounter")
    play.qtbot.waitUntil(lambda: window.party.height() > 2 * window.encounter.height())
    play.mj.undo()
    play.qtbot.waitUntil(lambda: window.encounter.height() > 2 * window.party.height())


def test_the_window_fits_a_laptop_at_150_percent_in_play(play):
    play.keys(Key.Key_Return)
    play.window.resize(911, 480)
    play.keys(Key.Key_Return)
    assert (play.window.width(), play.window.height()) == (911, 480)
    assert is_whole_in_view(play.window.fighter.attack_button) and is_whole_in_view(
        play.window.encounter.next_button
    )


def test_another_attack_is_two_clicks_with_the_chances_shown_first(play, user):
    play.mj.workspace.roller.set_real_dice(True)
    user.press(play.window.fighter, "Épée 14 · 1D8")
    assert [text.replace("\u00a0", "") for text in play.column(CHANCES)] == [
        "",
        "70% · 4%",
        "70%",
        "70% · 4%",
    ]
    play.hover("Garde 2")
    panel = play.window.roll_panels.panel
    assert panel.company.chosen() == [("Garde 2.json", "Garde 2")] and not play.mj.workspace.journal.rolls
    play.click("Garde 2")
    play.keys("9 7", Key.Key_Return)
    assert play.mj.selected() == ["Garde 1"] and play.card.verdict.text() == "Success, 5 damage to come"
    user.press(play.card, "Take it")
    assert play.column(HEALTH) == ["20/20", "8/8", "22/22", "3/8"]
    play.mj.undo()
    assert play.column(HEALTH)[3] == "8/8"


def test_a_fighter_remembers_its_weapon_and_its_target(play, user):
    assert play.window.fighter.attack_button.text() == "Épée → Garde 1"
    user.press(play.window.fighter, "Dague 10 · 1D4")
    play.click("Garde 2")
    play.fight.give_turn("players/Célia.json")
    assert play.window.fighter.attack_button.text() == "Dague → Garde 2"


def test_the_mj_types_another_wound_or_overrules_the_blow(play, user):
    play.mj.workspace.roller.set_real_dice(True)
    play.keys(Key.Key_Return, "9 7", Key.Key_Return)
    user.type(play.card.wound, "8", enter=True)
    assert (play.column(HEALTH)[1], play.column(STATES)[1]) == ("0/8", "Out of the fight")
    assert play.card.verdict.text() == "Success, 8 damage · out of the fight"
    play.card.more.menu().aboutToShow.emit()
    next(each for each in play.card.more.menu().actions() if each.text() == "It misses").trigger()
    assert (play.column(HEALTH)[1], play.card.verdict.text()) == ("8/8", "Failure")


def test_a_modifier_typed_while_aiming_changes_the_chances_and_escape_rolls_nothing(play, user):
    play.mj.command("Attack with a weapon")
    play.mj.command("Attack with a weapon")
    assert play.column(CHANCES)[1].startswith("50")
    user.type(play.window.roll_panels.panel.form.controls["modifier"].widget, "-4")
    assert play.column(CHANCES)[1].startswith("30")
    play.table.setFocus()
    play.keys(Key.Key_Escape)
    assert not play.table.is_aiming and not play.mj.workspace.journal.rolls


def test_the_aim_holds_while_a_sheet_changes_and_ends_when_its_target_leaves(play):
    play.mj.command("Attack with a weapon")
    play.mj.workspace.characters.edit_each("", ["Garde 1.json"], lambda sheet: replace(sheet, hit_points=1))
    assert play.table.is_aiming and play.column(CHANCES)[1] != play.column(CHANCES)[3]
    play.fight.remove(["Garde 1.json"])
    assert not play.table.is_aiming


def test_fighters_join_and_leave_from_the_panels_menus(play, user):
    encounter = play.window.encounter
    play.click("Bran")
    user.choose(encounter.more.menu(), "Remove from the encounter")
    user.choose(encounter.add_button.menu(), "The players")
    user.in_dialog(
        lambda: user.choose(encounter.add_button.menu(), "New NPCs…"),
        lambda dialog: user.type(dialog.name, "Troll", enter=True),
    )
    assert set(play.column(NAME)) == {"Célia", "Garde 1", "Bran", "Garde 2", "Troll"}
    assert play.column(STATES)[play.column(NAME).index("Troll")] == "Set aside"
    user.click(play.window.mask_button)
    assert "Troll" not in play.column(NAME)
    play.click("Garde 2")
    user.choose(encounter.more.menu(), "Play now")
    assert play.fight.encounter.acting == "Garde 2.json"
    user.choose(encounter.add_button.menu(), "Choose in the roster")
    assert play.window.focusWidget() is play.mj.roster.search and encounter.isVisible()


def test_undoing_a_turn_brings_back_its_fighter_and_puts_the_weapon_away(play, qtbot):
    play.mj.command("Next turn")
    play.mj.command("Attack with a weapon")
    assert play.window.encounter.table.is_aiming
    play.mj.undo()
    qtbot.waitUntil(lambda: play.window.fighter.document.name == "Célia")
    assert not play.window.encounter.table.is_aiming
    play.mj.redo()
    qtbot.waitUntil(lambda: play.window.fighter.document.name == "Garde 1")


def test_an_attack_of_the_other_game_rolls_its_damage_too(play):
    play.join(soldier("Kessa", "player", 14, 10))
    play.mj.workspace.roller.set_real_dice(True)
    play.mj.command("Next turn")
    assert play.window.fighter.chances.text().startswith("hits 65")
    play.keys(Key.Key_Return, "12", Key.Key_Return, "3 4", Key.Key_Return)
    assert [verdict(roll) for roll in play.mj.workspace.journal.rolls] == ["Success, 5 damage"]
    assert (play.column(HEALTH)[2], play.card.details.text()) == ("3/8", "HP 3/8")


def test_a_failed_outnumbered_leaves_a_mark_and_goes_on_to_the_next(play):
    ended = play.fight.encounter
    play.mj.command("End the fight")
    play.fight.choose(ended.id)
    play.fight.remove(["players/Célia.json", "players/Bran.json"])
    play.join(soldier("Kessa", "player", 14, 10), *(soldier(f"Drone {n}", "npc", 1, 4) for n in range(4)))
    play.mj.workspace.roller.set_real_dice(True)
    play.mj.command("Next turn")
    play.keys(Key.Key_Return, "99", Key.Key_Return)
    assert play.column(STATES)[0] == "Attack cancelled"
    assert play.window.fighter.name.text() == "Garde 1"


def test_a_typed_or_rolled_total_goes_to_the_selection(play, user):
    play.click("Garde 1")
    play.click("Bran", modifier=Qt.KeyboardModifier.ControlModifier)
    play.mj.command("Wound, heal or tire…")
    play.keys("1", Key.Key_Return)
    assert play.column(HEALTH)[1:3] == ["7/8", "21/22"]
    play.window.roll_panels.open("dice", {"expr": "1D1+4"}, roll=True)
    menu = play.window.loose_total.button.menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert play.window.loose_total.isHidden()
    assert play.column(HEALTH) == ["20/20", "4/8", "19/22", "8/8"]


def test_initiative_and_hit_points_are_typed_on_the_line(play):
    play.click("Garde 1", INITIATIVE)
    play.keys("20", Key.Key_Return, "3", Key.Key_Return)
    assert list(zip(play.column(NAME), play.column(INITIATIVE), strict=True)) == [
        ("Garde 1", "20"), ("Célia", "15"), ("Garde 2", "9"), ("Bran", "3")
    ]  # fmt: skip
    play.click("Bran")
    play.keys("-7", Key.Key_Return, "+2", Key.Key_Return, "-9", Key.Key_Escape)
    assert play.column(HEALTH)[3] == "17/22"
    play.keys("2", Key.Key_Return)
    assert (play.column(INITIATIVE)[3], play.column(HEALTH)[3]) == ("2", "17/22")
    play.keys("+9", Key.Key_Return)
    assert play.column(HEALTH)[3] == "22/22"


def test_a_wound_being_typed_outlives_a_new_order_and_adds_to_one_that_arrives(play, qtmodeltester):
    qtmodeltester.check(play.table.model())
    play.click("Bran")
    play.keys("-1")
    workspace, (bran,) = play.window.workspace, play.table.selection()
    workspace.fight.set_initiative(bran, 40)
    workspace.characters.edit_each("", [bran], lambda sheet: edits.with_criterion(sheet, "health", value=3))
    play.keys("0", Key.Key_Return)
    assert (play.column(NAME)[0], play.column(HEALTH)[0]) == ("Bran", "9/22")


def test_shift_and_the_arrows_select_several_from_whoever_plays(play):
    play.mj.command("Next turn")
    play.table.setFocus()
    for _ in range(2):
        play.qtbot.keyClick(play.table, Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    assert play.mj.selected() == ["Bran", "Garde 1", "Garde 2"]
    play.user.click(play.window.fighter.back_button)
    assert play.table.selection() == ["Garde 1.json"]


def test_a_state_goes_on_a_side_in_one_step(play, user):
    menu = play.window.encounter.state_button.menu()
    menu.aboutToShow.emit()
    user.choose(
        next(each.menu() for each in menu.actions() if each.text() == "Opposing side"), "A state of your own…"
    )
    dialog = play.window.findChild(GroupStateDialog)
    user.click(dialog.go)
    assert dialog.isVisible() and "name" in dialog.problem.text()
    for field, text in ((dialog.name, "Fumée"), (dialog.modifier, "-4"), (dialog.turns, "2")):
        user.type(field, text)
    user.click(dialog.go)
    assert play.column(STATES) == ["", "Fumée −4 (2)", "", "Fumée −4 (2)"]
    user.choose(menu, "Fumée −4")
    assert play.column(STATES)[0] == "Fumée −4 (2)"
    assert play.window.fighter.weapon_buttons.buttons[0].text() == "Épée 10 · 1D8"
    play.mj.undo()
    play.mj.undo()
    assert play.column(STATES) == [""] * 4


def test_one_of_the_games_states_can_be_given_for_a_few_rounds(play, user):
    menu = play.window.encounter.state_button.menu()
    menu.aboutToShow.emit()
    for title in ("Opposing side", "For a few rounds", "Dazed"):
        menu = next(each.menu() for each in menu.actions() if each.text() == title)
    user.choose(menu, "2 rounds")
    seen = []
    for _ in range(3):
        seen.append(["Dazed" in text for text in play.column(STATES)])
        next_round(play.fight)
    assert seen == [[False, True, False, True]] * 2 + [[False] * 4]


def test_a_group_result_says_what_its_tier_means(play, user):
    play.click("Célia")
    play.click("Bran", modifier=Qt.KeyboardModifier.ControlModifier)
    user.roll_real(play.mj.group("Search").dice_bar, 15, 95)
    assert [line[-1] for line in play.window.results.list.texts()] == [
        "The very thing sought, or something of use to the mission.",
        "Only rags, dust and old bones.",
    ]


def test_the_window_offers_only_the_campaigns_game(play):
    window = play.window
    play.mj.command("Lights and Shadows")
    play.mj.command("Group roll")
    assert window.group.action_box.findText("Search") < 0 <= window.group.action_box.findText("Test")
    assert window.tools.isTabVisible(window.tools.indexOf(window.locks_page))


def test_the_mask_hides_the_notes_secret_states_and_a_secret_amount(play, user):
    encounter = play.window.encounter
    user.click(encounter.notes_button)
    play.keys("Le pont va céder")
    play.fight.give_state(["Garde 1.json"], State("fleeing", secret=True))
    user.click(play.window.secret_switch)
    play.window.roll_panels.open("dice", {"expr": "1D1+4320"}, roll=True)

    def on_screen():
        return (
            encounter.page.text.text(),
            play.column(STATES)[1],
            play.window.loose_total.isVisible(),
        )

    assert on_screen() == ("Le pont va céder", "Fleeing", True)
    user.click(play.window.mask_button)
    assert on_screen() == ("", "", False) and "4321" not in play.window.loose_total.button.text()
    user.click(play.window.mask_button)
    assert on_screen() == ("Le pont va céder", "Fleeing", True)
    window = play.mj.restart().window
    assert (
        window.encounter.page.text.isVisible()
        and window.is_playing
        and window.encounter.page.text.text() == "Le pont va céder"
    )


def test_the_players_screen_follows_the_fight_and_shows_no_secret(play, user, qtbot):
    play.mj.command("Players' screen")
    screen = play.window.screen_button.players_screen
    play.fight.set_aside(["Garde 2.json"], True)
    play.fight.edit("", lambda each: replace(each, notes="Le pont va céder"))
    play.mj.workspace.characters.edit_each(
        "", ["Garde 1.json"], lambda sheet: edits.with_criterion_moved(sheet, "health", 6)
    )
    user.press(play.window.fighter, "Esquive 12")
    user.click(play.window.secret_switch)
    user.press(play.window.fighter, "Dague 10")
    qtbot.waitUntil(lambda: len(screen.rolls.texts()) == 1)
    assert screen.order.accessibleDescription().splitlines() == [
        "Célia, playing, 20/20",
        "Garde 1, Badly hurt",
        "Bran, 22/22",
    ]
    assert screen.rolls.texts()[0].startswith("Célia – Esquive")
    screen.grab()
    play.mj.command("End the fight")
    qtbot.waitUntil(lambda: not screen.order.isVisible())
    screen.close()
    assert not play.window.screen_button.isChecked()


@pytest.mark.parametrize("seed", range(3))
def test_a_round_of_four_against_seven_takes_at_most_twelve_keys(empty, seed):
    links = write_ambush(empty.folder)
    play = Play(empty.start(empty.folder))
    workspace = play.mj.workspace
    workspace.roller.reseed(seed)
    play.fight.create("Le gué", links)
    play.mj.command("Next turn")
    for _ in range(12):
        if play.fight.encounter.round == 1:
            play.keys(Key.Key_Return)
    attackers = {each.who for each in workspace.journal.rolls if each.action == "attack"}
    assert attackers >= {each.sheet.name for each in play.fight.fighters() if not each.absence}
    assert (play.fight.encounter.round, workspace.blows.waiting) == (2, [])


def test_real_dice_for_the_players_ask_for_no_npcs_die(play, user):
    play.mj.command("Real dice for the players only")
    user.press(play.window.fighter, "Esquive 12")
    bar = play.window.roll_panels.panel.dice_bar
    assert bar.is_asking and bar.real.text() == "Real dice (players)"
    play.mj.command("Next turn")
    user.press(play.window.fighter, "Esquive 12")
    assert not bar.is_asking and [each.who for each in play.mj.workspace.journal.rolls] == ["Garde 1"]


def test_four_digit_hit_points_stay_clear_of_their_bar(play):
    play.join(swordsman("Dragon", "npc", 1, 9999))
    text = QFontMetrics(scaled_font(SMALL)).horizontalAdvance(play.column(HEALTH)[-1])
    assert play.column(HEALTH)[-1] == "9999/9999"
    assert play.table.columnWidth(HEALTH) >= em(BAR_LINES) + text + 2 * em(0.25)


def test_an_attack_brings_only_the_next_fighter_into_view_and_leaves_the_journals_frame_alone(play):
    window, shown, painted = play.window, [], []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            painted.append(event.type() == QEvent.Type.Paint)
            return False

    settle()
    window.side.tabBar().installEventFilter(watcher := Watcher())
    window.fighter.refreshed.connect(lambda: shown.append(window.fighter.name.text()))
    window.fighter.attack_button.click()
    settle()
    window.side.tabBar().removeEventFilter(watcher)
    assert set(shown) == {"Garde 1"} and not any(painted)


def test_the_encounters_name_is_whole_in_a_window_of_1200_pixels(play):
    play.fight.edit("", lambda encounter: replace(encounter, name="Embuscade aux saules"))
    play.window.resize(1200, 700)
    settle()
    picker = play.window.encounter.picker
    assert picker.fontMetrics().horizontalAdvance(picker.currentText()) + em(2.4) <= picker.width()


def test_a_line_says_who_is_terrifying(play):
    play.mj.workspace.characters.edit_each(
        "", ["Garde 1.json"], lambda sheet: replace(sheet, terrifying=True)
    )
    assert play.column(STATES) == ["", "Terrifying", "", ""]

"""A player's window at a shared table."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QMenu

from ls_sheet.rules.sheet.character import SavedRoll, State
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.tracked import TrackedFile
from ls_sheet.ui.remote.joining import JoinDialog
from ls_sheet.ui.sheet.pages.gear import GearPage
from ls_sheet.ui.sheet.view import GEAR
from ls_sheet.ui.widgets.text_fields import TextArea
from tests.stress.computers import NPC_SKILL, SECRET_TARGET, defending, hero


@pytest.fixture
def mj(computer):
    return computer("MJ")


@pytest.fixture
def seated(launch, mj, copy_of, qtbot):
    """Maëlle at the table, in front of a guard who is at none."""
    window = launch(copy_of("garde"), mj.shared / "Maëlle.json")
    qtbot.waitUntil(
        lambda: window.table is not None and bool(window.table.company.lines()[0].startswith("The MJ"))
    )
    return window


def exchange(window, mj):
    for _ in range(2):
        window.workspace.flush()
        window.workspace.tables.seats[0].send()
        mj.tick()
        window.workspace.tables.seats[0].poll()


def test_nothing_of_it_shows_for_a_sheet_at_no_table(window):
    assert window.table is None


def test_the_rules_and_the_company_follow_the_sheet_in_view(seated, mj, user, cli):
    with mj:
        mj.workspace.set_rules(replace(mj.workspace.rules, difficulty_limits=(18, 15)))
    exchange(seated, mj)
    chips = (seated.rules_chip, seated.table.company.chip)
    assert [each.isVisible() for each in chips] == [True, True]
    assert seated.table.company.lines() == ["The MJ: at the table"]
    seated.roll_panels.open("test", {"skill": "Arc"})
    assert "sf.18+" in seated.roll_panels.panel.preview.formula.text()
    assert "18, 15" in user.in_dialog(seated.rules_chip.click, lambda box: box.text())
    assert "sf.18+" in cli("roll", "test", seated.document.path, "skill=Arc").out
    seated.tabs.setCurrentIndex(0)
    seated.roll_panels.open("test", {"skill": "Vue"})
    assert "sf.16+" in seated.roll_panels.panel.preview.formula.text()
    assert [each.isVisible() for each in chips] == [False, False]


def test_a_request_shows_its_odds_and_is_answered_with_one_key(seated, mj, qtbot):
    mj.ask("test", ["Maëlle"], skill="Discrétion", modifier=-2, context="<b>Vite</b>")
    exchange(seated, mj)
    card = seated.table.card
    assert (card.title.text(), card.context.text()) == (
        "The MJ asks Maëlle for: Discrétion −2",
        "“<b>Vite</b>”",
    )
    assert card.preview.bar.isVisible()
    qtbot.keyClick(
        seated, Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    )
    exchange(seated, mj)
    assert not card.isVisible()
    assert seated.roll_panels.panel.result_view.roll.throws[0].goal == 10
    assert mj.seat.requests.open()[0].waiting == []


def test_a_secret_target_shows_no_odds_and_then_its_verdict(seated, mj, user):
    mj.ask("agility", ["Maëlle"], target=SECRET_TARGET)
    exchange(seated, mj)
    card = seated.table.card
    assert card.isVisible() and not card.preview.bar.isVisible()
    user.roll_real(card.dice_bar, 17)
    exchange(seated, mj)
    roll = seated.roll_panels.panel.result_view.roll
    assert (roll.outcome, roll.typed, roll.throws[0].goal) == ("failure", True, None)


def test_she_is_told_of_a_wound_and_of_her_turn(seated, mj):
    with mj:
        mj.workspace.fight.create("Le pont", ["Garde.json", "players/Maëlle.json"])
        mj.workspace.fight.give_turn("players/Maëlle.json")
    mj.wound("Maëlle", 4, "flèche")
    exchange(seated, mj)
    assert seated.table.banners.texts() == ["The MJ (Maëlle): +4 wounds (flèche)"]
    assert (seated.table.turn.text(), len(seated.table.order.view.fighters)) == ("Your turn!", 2)


def test_a_newcomer_picks_a_free_sheet(launch, computer, mj, user, qtbot):
    computer("Bran")
    window = launch()

    def pick(dialog):
        texts = [each.text().strip() for each in dialog.findChildren(QAbstractButton)]
        user.press(dialog, "Maëlle")
        return texts

    # A shared folder that is opened like a campaign must not become one.
    texts = user.in_dialog(
        lambda: (window.open_paths([mj.shared]), qtbot.waitUntil(lambda: bool(window.document))), pick
    )
    assert {"Maëlle", "Bran (Paul)"} <= set(texts)
    assert window.workspace.tables.seat_of(window.document)
    assert not (mj.shared / "campaign.json").exists()


def test_a_newcomer_brings_her_own_without_replacing_a_namesake(launch, mj, user, tmp_path):
    CHARACTER.write(tmp_path / "mine.json", replace(hero("Kessa"), name="Bran"))
    window, theirs = launch(tmp_path / "mine.json"), (mj.shared / "Bran.json").read_bytes()

    def bring(dialog):
        [each for each in dialog.findChildren(QAbstractButton) if each.text().strip() == "Bran"][-1].click()

    user.in_dialog(lambda: window.join_table(mj.table), bring)
    assert window.workspace.tables.seat_of(window.document)
    assert (window.document.path.parent, (mj.shared / "Bran.json").read_bytes()) == (mj.shared, theirs)


def test_a_folder_with_no_table_is_refused_with_the_reason(window, user, tmp_path, monkeypatch):
    monkeypatch.setattr("ls_sheet.ui.remote.joining.choose_folder", lambda *_: tmp_path)

    def choose(dialog):
        dialog.go.click()
        assert dialog.isVisible() and "no table" in dialog.problem.text()

    user.in_dialog(window.join_table, choose)
    assert not window.workspace.tables.seats


def test_the_welcome_page_leads_to_a_table(launch, mj, user, monkeypatch):
    monkeypatch.setattr("ls_sheet.ui.remote.joining.choose_folder", lambda *_: mj.shared)
    window = launch()

    def pick(dialog):
        dialog.show()
        user.press(dialog, "Maëlle")
        return dialog.result()

    monkeypatch.setattr(JoinDialog, "exec", pick)
    user.in_dialog(window.welcome.join.click, lambda dialog: user.press(dialog, "Choose the folder…"))
    assert window.workspace.tables.seat_of(window.document)


def test_the_notice_of_a_newer_file_can_be_dismissed_for_good(seated, mj):
    (mj.table / f"player-{1:014}-{'a' * 12}-0001.jsonl").write_text(
        '{"format":"ls-sheet/table","version":99}'
    )
    exchange(seated, mj)
    banners = seated.table.banners
    assert "newer ls-sheet" in banners.texts()[0]
    banners.findChild(QAbstractButton).click()
    mj.roll("test", "Garde", skill="Ouïe")
    exchange(seated, mj)
    assert banners.texts() == []


def test_a_change_made_while_her_program_was_closed_is_told_at_its_start(launch, mj, qtbot):
    path = mj.shared / "Maëlle.json"
    TrackedFile(path, CHARACTER).load()
    mj.wound("Maëlle", 4, "flèche")
    mj.tick()
    window = launch(path)
    qtbot.waitUntil(lambda: bool(window.table and window.table.banners.texts()))
    assert window.table.banners.texts() == ["The MJ: +4 wounds (flèche)"]


@pytest.mark.parametrize(("size", "texts"), [((680, 500), ["“Le pont craque.”"]), ((1900, 1100), [])])
def test_narration_is_shown_when_the_journal_is_out_of_sight(seated, mj, qtbot, size, texts):
    seated.resize(*size)
    qtbot.waitUntil(lambda: seated.journal_list.isVisible() != bool(texts))
    with mj:
        mj.workspace.chronicle.narrate("Le pont craque.")
    exchange(seated, mj)
    assert seated.table.banners.texts() == texts


def test_a_poisons_countdown_is_no_news_to_her(seated, mj):
    fight = mj.workspace.fight
    with mj:
        fight.create("Le gué", ["players/Maëlle.json"])
        fight.give_state(fight.links, State("custom", 5, -1, name="Venin"))
    exchange(seated, mj)
    told = seated.table.banners.texts()
    with mj:
        fight.next_turn()
        fight.next_turn()
    exchange(seated, mj)
    assert "Venin" in told[0] and seated.table.banners.texts() == told
    assert [each.turns for each in mj.workspace.characters.sheet(fight.links[0]).states] == [4]


def test_a_long_passage_is_read_whole_until_the_mj_takes_it_back(seated, mj, user):
    def tell():
        with mj:
            mj.workspace.chronicle.narrate(passage)
        exchange(seated, mj)

    passage = "La brume monte.\n" * 40 + "Fin"
    tell()
    opener = user.button(seated.table.banners, "Read it all").click
    assert user.in_dialog(opener, lambda dialog: dialog.findChild(TextArea).text()) == passage
    tell()
    assert seated.table.banners.texts()
    with mj:
        mj.workspace.undo_stack.undo()
    exchange(seated, mj)
    assert seated.table.banners.texts() == []


def test_the_notebook_says_who_can_read_it(seated):
    seated.sheet.pages.setCurrentIndex(3)
    note = seated.sheet.notes_page.editor.note
    assert note.isVisible() and "the MJ and every player" in note.text()


def test_an_oppositions_result_explains_her_own_throw(seated, mj, user):
    mj.ask("opposed", ["Maëlle"], rival="Garde", faces=[8], skill="Discrétion", against="Ouïe")
    exchange(seated, mj)
    user.roll_real(seated.table.card.dice_bar, 2)
    exchange(seated, mj)
    (text,) = seated.table.banners.texts()
    assert "margin +10" in text


def test_the_journal_has_room_for_five_lines_at_a_table(seated, qtbot):
    seated.resize(1366, 705)
    for _ in range(6):
        seated.roll_panels.open("test", roll=True)
    # With a large font it is behind a tab, and has the whole column.
    seated.columns.tabs.setCurrentIndex(2)
    view = seated.journal_list.view
    qtbot.waitUntil(lambda: view.viewport().rect().contains(view.visualRect(view.model().index(4, 0))))


def test_on_half_a_screen_a_request_takes_the_place_of_the_order(seated, mj, qtbot):
    with mj:
        mj.workspace.fight.create("Le pont", list(mj.workspace.roster.rows))
        mj.workspace.fight.next_turn()
    mj.ask("test", ["Maëlle"], skill="Discrétion")
    exchange(seated, mj)
    table = seated.table
    qtbot.waitUntil(lambda: table.order.isVisible() and table.card.isVisible())
    seated.resize(683, 705)
    qtbot.waitUntil(lambda: table.card.width() == table.width())
    table.card.dice_bar.start()
    qtbot.waitUntil(table.order.isVisible)


def test_the_journal_follows_the_table_of_the_sheet_in_view(seated, mj, make_other_table):
    other = make_other_table()
    seated.open_paths([other.shared / "Bran.json"])
    for each, text in ((mj, "Ici"), (other, "Ailleurs")):
        with each:
            each.workspace.chronicle.narrate(text)
        each.tick()
    for seat in seated.workspace.tables.seats:
        seat.poll()

    def listed():
        return [each.text for each in seated.journal_list.view.model().shown]

    assert listed() == ["Ailleurs"]
    seated.tabs.setCurrentIndex(1)
    assert (seated.document.name, listed()) == ("Maëlle", ["Ici"])
    assert [row.entry.text for row in seated.side_dialogs.browse_journal().model.rows] == ["Ici"]


def test_a_blow_offers_her_defences_and_one_key_plays_the_usual_one(seated, mj):
    with mj:
        mj.sheet("Maëlle").edit("Defence", defending)
        mj.workspace.stage.set_shown(["Garde.json"], True)
    exchange(seated, mj)
    mj.roll("attack", "Garde", "Maëlle", weapon="Hallebarde", modifier=13 - NPC_SKILL, faces=[10, 4])
    exchange(seated, mj)
    assert [text.split()[0] for text in seated.blow.choices.texts] == ["Esquive", "Take"]
    next(
        each for each in seated.roll_menu.actions() if each.text() == "Answer the MJ" and each.isVisible()
    ).trigger()
    exchange(seated, mj)
    settled = mj.workspace.blows.last
    assert settled.defence.goal == 11 and seated.blow.details.text().startswith("Defence")
    assert seated.document.value.difficulty.health.value == settled.damage.total
    assert not any("defended" in text for text in seated.table.banners.texts())


def test_a_power_is_aimed_at_a_table_mate_and_has_a_modifier_only_with_a_test(seated, mj, computer, user):
    powers = (
        SavedRoll("Bénir", effect="+Béni"),
        SavedRoll("Viser", action="test", inputs={"skill": "Arc"}, cost="fatigue +1"),
    )
    seated.document.edit("", lambda sheet: replace(sheet, saved_rolls=powers))
    computer("Bran")
    exchange(seated, mj)
    for name, has_modifier in (("Viser", True), ("Bénir", False)):
        seated.roll_panels.open("power", {"power": name})
        panel = seated.roll_panels.panel
        assert panel.form.controls["modifier"].holder.isVisible() == has_modifier
    panel.company.list_choices()
    user.pick(panel.company.adder, "Bran")
    assert not panel.form.controls["on"].holder.isVisible()
    user.click(panel.dice_bar.button)
    exchange(seated, mj)
    assert ([each.name for each in mj.sheet("Bran").value.states], seated.document.value.states) == (
        ["Béni"],
        (),
    )


def test_the_quick_line_aims_a_power_at_a_table_mate(seated, mj, computer, user):
    seated.document.edit("", lambda sheet: replace(sheet, saved_rolls=(SavedRoll("Bénir", effect="+Béni"),)))
    computer("Bran")
    exchange(seated, mj)
    user.type(seated.quick_line, "benir sur bran")
    assert seated.quick_line.completions.stringList() == ["Bénir → Bran"]
    user.type(seated.quick_line, "benir bran", enter=True)
    exchange(seated, mj)
    assert [each.name for each in mj.sheet("Bran").value.states] == ["Béni"]
    assert seated.document.value.states == ()


def test_the_quick_line_aims_an_attack_at_someone_in_the_fight(seated, mj, user):
    with mj:
        mj.workspace.fight.create("Le pont", ["Garde.json", "players/Maëlle.json"])
        mj.workspace.fight.give_turn("players/Maëlle.json")
    exchange(seated, mj)
    seated.close_tab(0)
    user.type(seated.quick_line, "arc sur garde", enter=True)
    assert (seated.workspace.journal.rolls[0].others, seated.table.aim.key()) == (("Garde",), "Garde")


def test_news_names_the_states_and_the_items_that_come_and_go(seated, mj):
    def told(**changes):
        with mj:
            mj.sheet("Maëlle").edit("", lambda sheet: replace(sheet, **changes))
        exchange(seated, mj)
        seated.workspace.watched.poll()
        return seated.table.company._news[-1]

    kept = seated.document.value.items
    assert told(states=(State("no_attack", 1),)) == "The MJ (Maëlle): Terrified"
    assert told(states=()) == "The MJ (Maëlle): Terrified ends"
    assert told(items=(*kept, Item("Torche"))).endswith("Torche”, added")
    assert told(items=kept).endswith("Torche”, removed")


def test_she_is_not_offered_the_next_turn_in_the_mjs_fight(seated, mj):
    seated.document.edit("", lambda sheet: replace(sheet, states=(State("custom", 3, name="Béni"),)))
    (button,) = (
        each
        for each in seated.tabs.currentWidget().findChildren(QAbstractButton)
        if each.accessibleName() == "Next turn"
    )
    assert button.isVisible()
    with mj:
        mj.workspace.fight.create("Le pont", ["Garde.json", "players/Maëlle.json"])
        mj.workspace.fight.next_turn()
    exchange(seated, mj)
    assert not button.isVisible()


def test_her_last_potion_heals_a_table_mate_and_is_no_roll_to_repeat(seated, mj, computer, user):
    paul = computer("Bran")
    with mj:
        mj.wound("Bran", 7)
    potion, power = Item("Potion n° 2, rouge", effect="pv +4"), SavedRoll("Cri", cost="fatigue +1")
    seated.document.edit("", lambda sheet: replace(sheet, items=(potion,), saved_rolls=(power,)))
    paul.tick()
    exchange(seated, mj)
    user.type(seated.quick_line, "potion à bran", enter=True)
    seated.roll_panels.repeat()
    exchange(seated, mj)
    sheet = seated.document.value
    assert (sheet.items[0].quantity, sheet.difficulty.fatigue.value) == (0, 0)
    with mj:
        assert mj.sheet("Bran").value.difficulty.health.value == 3


def test_a_potions_menu_offers_her_allies_and_no_foe(seated, mj):
    seated.document.edit("", lambda sheet: replace(sheet, items=(Item("Potion", effect="pv +4"),)))
    with mj:
        mj.workspace.fight.create("Le pont", ["Garde.json", "players/Maëlle.json", "players/Bran.json"])
        mj.workspace.fight.next_turn()
    seated.workspace.characters.close(seated.workspace.characters.documents[0])
    exchange(seated, mj)
    seated.tabs.currentWidget().pages.setCurrentIndex(GEAR)
    menu = QMenu()
    seated.findChild(GearPage)._fill_uses(menu, seated.document.value.items[0].id)
    assert [each.text() for each in menu.actions() if each.text()] == ["Use", "Use on Bran"]

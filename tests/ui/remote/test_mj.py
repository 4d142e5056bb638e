"""The MJ's window at a shared table."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QLabel

from ls_sheet.app.rolling.roller import Request
from ls_sheet.rules.actions.attack import ATTACK
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.storage.json.formats import CHARACTER
from tests.stress.computers import SECRET_TARGET, defending, hero
from tests.ui.settling import settle


@pytest.fixture
def host(launch, campaign, qtbot):
    (campaign / "players" / "ls-sheet-table").mkdir()
    window = launch(campaign)
    qtbot.waitUntil(lambda: window.table is not None)
    return window


def exchange(window, player):
    for _ in range(2):
        window.workspace.flush()
        window.workspace.sharing.host.send()
        player.tick()
        window.workspace.sharing.host.poll()


def ask(window, user, action, given):
    def fill(dialog):
        dialog.action_box.set_key(action)
        dialog.form.fill(given)
        dialog.form.changed.emit()
        user.type(dialog.context, "Le pont cède", enter=True)

    user.in_dialog(window.table.ask_button.click, fill)


def test_sharing_names_the_folder_and_moves_the_players_in(launch, campaign, user):
    CHARACTER.write(campaign / "Célia.json", hero("Célia"))
    window = launch(campaign)
    assert window.table is None

    def share(dialog):
        text = " ".join(each.text() for each in dialog.findChildren(QLabel))
        user.press(dialog, "Share")
        return text

    text = user.in_dialog(lambda: user.choose(window.campaign_menu, "Share with the players…"), share)
    assert str(campaign / "players") in text and "read and change all" in text
    assert [each.name for each in window.workspace.sharing.host.documents] == ["Bran", "Célia", "Maëlle"]
    assert window.table.company.lines() == ["Nobody else has come yet."]


def test_he_asks_sees_who_answers_and_rolls_for_the_absent(host, computer, user):
    lea = computer("Maëlle")
    ask(host, user, "test", {"skill": "Discrétion", "modifier": -2})
    exchange(host, lea)
    lea.answer([7])
    exchange(host, lea)
    (line,) = host.table.lines.values()
    assert line.texts() == ["Maëlle: Success (+3)", "Bran: waiting…"]
    user.roll_real(line.dice_bar, 12)
    assert line.texts() == ["Maëlle: Success (+3)", "Bran: Failure (−2)"]
    assert line.title.text() == "Discrétion −2 · Le pont cède · 1 success out of 2"
    user.click(line.close_button)
    assert not host.table.isVisible()


def test_the_mask_hides_the_margin_of_a_secret_target(host, computer, user):
    lea = computer("Maëlle")
    ask(host, user, "agility", {"target": SECRET_TARGET})
    exchange(host, lea)
    lea.answer([3])
    exchange(host, lea)
    (line,) = host.table.lines.values()
    assert str(SECRET_TARGET - 3) in line.texts()[0].replace(",", "")
    host.workspace.secrecy.set_masked(True)
    assert line.texts()[0] == "Maëlle: Failure"


def test_he_is_told_of_her_changes_and_of_her_leaving(host, computer):
    lea = computer("Maëlle")
    lea.wound("Maëlle", 2, "ronces")
    exchange(host, lea)
    assert host.news.texts() == ["Léa (Maëlle): +2 wounds (ronces)"]
    lea.stop()
    host.workspace.sharing.host.poll()
    assert host.table.company.lines() == ["Léa (Maëlle): left a moment ago"]


@pytest.mark.parametrize(
    ("answer", "is_moved"), [("Keep the NPCs to myself", False), ("Give them to the players", True)]
)
def test_an_npc_goes_to_the_shared_folder_only_if_he_insists(host, campaign, user, answer, is_moved):
    host.workspace.roster.finish_loading()
    host.show_character("Garde.json")
    user.in_dialog(
        lambda: user.choose(host.campaign_menu, "Move to the players' folder"),
        lambda box: user.press(box, answer),
    )
    assert (campaign / "players" / "Garde.json").exists() == is_moved


def test_a_player_who_lacks_the_skill_does_not_keep_the_others_from_being_asked(host, user):
    host.workspace.roster.finish_loading()
    bran = host.workspace.characters.get("players/Bran.json")
    bran.edit("Forget", lambda sheet: replace(sheet, skills=sheet.skills[:1]))

    def fill(dialog):
        dialog.form.fill({"skill": "Discrétion"})
        dialog.form.changed.emit()
        note = dialog.note.text()
        user.type(dialog.context, "Chut", enter=True)
        return note

    assert user.in_dialog(host.table.ask_button.click, fill).endswith("not on their sheet: Bran.")
    assert [line.texts() for line in host.table.lines.values()] == [["Maëlle: waiting…"]]


def test_the_dialog_grows_with_its_fields_and_its_note(host, user, qtbot):
    def look(dialog):
        dialog.action_box.set_key("opposed")
        dialog.form.company.set_chosen([("Garde.json", "Garde")])
        dialog.form.company.changed.emit()
        settle()
        heights = dialog.height(), dialog.heightForWidth(dialog.width())
        dialog.reject()
        return heights

    height, needed = user.in_dialog(host.table.ask_button.click, look)
    assert height >= needed > 0


def test_the_tables_menu_still_asks_for_a_roll_after_it_was_opened(host, user):
    menu = host.table.company.chip.menu()
    for _ in range(2):
        menu.aboutToShow.emit()
    host.workspace.secrecy.toggle_mask()
    title = user.in_dialog(lambda: user.choose(menu, "Ask for a roll…"), lambda dialog: dialog.windowTitle())
    assert title == "Ask for a roll"


def test_a_request_starts_from_the_roll_that_is_ready_for_a_player_and_is_not_called_secret(host, user):
    maelle = host.workspace.characters.get("players/Maëlle.json")
    host.roll_panels.open("test", {"skill": "Discrétion", "modifier": -2}, document=maelle)
    assert host.workspace.secrecy.preparing

    def read(dialog):
        given = dialog.form.given()
        return dialog.action.id, given["skill"], given["modifier"], dialog.dice_bar.secret_mark.isVisible()

    assert user.in_dialog(host.table.ask_button.click, read) == ("test", "Discrétion", -2, False)


def test_the_report_of_an_npcs_turn_says_that_a_blow_waits_until_it_is_settled(host, computer):
    workspace, report = host.workspace, host.encounter.npcs
    workspace.characters.get("players/Maëlle.json").edit("", defending)
    exchange(host, computer("Maëlle"))
    workspace.fight.create("Le pont", ["Garde.json", "players/Maëlle.json"])
    pike = Item("Pique", skill="Hallebarde", damage="1D4+9")
    workspace.characters.get("Garde.json").edit("", lambda sheet: replace(sheet, items=(pike,)))
    host.set_playing(True)
    while not workspace.blows.waiting:
        workspace.fight.give_turn("Garde.json")
        report.play()
    assert report.isVisible() and report.text.text() == "Garde has played: 1 blow awaits a defence."
    workspace.blows.defend(workspace.blows.waiting[0].id, "")
    assert not report.isVisible()


def test_news_names_who_only_deleted_something(host, computer):
    lea = computer("Maëlle")
    with lea:
        lea.document.edit("", lambda sheet: replace(sheet, skills=sheet.skills[:1]))
    exchange(host, lea)
    assert host.news.texts() == ["Léa (Maëlle): “Discrétion”, removed"]


@pytest.mark.parametrize("width", [1366, 900])
def test_news_moves_no_button_of_a_fight(host, computer, width):
    lea, workspace = computer("Maëlle"), host.workspace
    workspace.characters.get("Garde.json").edit("", defending)
    workspace.fight.create("Le pont", ["Garde.json", "players/Maëlle.json"])
    host.set_playing(True)
    host.resize(width, 740)
    sides = tuple(workspace.characters.get_all(["players/Maëlle.json", "Garde.json"]))
    workspace.roller.roll([Request(ATTACK, sides, {"weapon": "Arc court", "protection": 0})], [9, 6])
    exchange(host, lea)

    def places():
        settle()
        buttons = (*host.blow.findChildren(QAbstractButton), *host.encounter.findChildren(QAbstractButton))
        return [each.mapTo(host, QPoint()).y() for each in buttons if each.isVisible()]

    before = places()
    lea.wound("Maëlle", 2, "ronces")
    exchange(host, lea)
    assert places() == before and host.news.isVisible() and host.blow.has_choice

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMenu

from ls_sheet.rules.campaign.campaign import with_note
from ls_sheet.rules.journal.events import Draw
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.library.entries import KINDS, LibraryEntry, item_entry
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.ui.library import sharing
from ls_sheet.ui.library.dialog import LibraryDialog
from ls_sheet.ui.sheet.pages.skills import SkillsPage
from ls_sheet.ui.sheet.ready_row import ReadyRow
from ls_sheet.wording.language import say
from tests.ui.settling import settle

CTRL = Qt.KeyboardModifier.ControlModifier


def show_kind(dialog, kind):
    titles = [dialog.tabs.tabText(place) for place in range(dialog.tabs.count())]
    dialog.tabs.setCurrentIndex(titles.index(say(KINDS[kind])))


def library(mj, kind):
    mj.command("Library…")
    dialog = next(each for each in mj.window.findChildren(LibraryDialog) if each.isVisible())
    show_kind(dialog, kind)
    return dialog


def listed(picker):
    return [picker.choices.index(line).data() for line in range(picker.choices.rowCount())]


def note(mj, name, text):
    mj.workspace.campaign_document.apply("", lambda campaign: with_note(campaign, f"{name}.json", text))


def draws(mj):
    return [each for each in mj.workspace.journal.entries if isinstance(each, Draw)]


def second_campaign(mj, tmp_path):
    assert mj.window.close()
    mj.folder = tmp_path / "seconde"
    mj.folder.mkdir()
    return mj.start(mj.folder)


def test_a_second_campaign_starts_from_the_library(mj, user, tmp_path):
    note(mj, "Garde 1", "Vendu au baron")
    mj.select("Garde 1")
    mj.on_selection("Keep in the library")
    second_campaign(mj, tmp_path)
    dialog = library(mj, "npc")
    assert listed(dialog.picker) == ["Garde"] and dialog.text.text() == "Vendu au baron"
    assert "Ouïe 10" in dialog.picker.preview.text().replace("\u00a0", " ")
    mj.workspace.secrecy.set_masked(True)
    assert "baron" not in dialog.text.text() + dialog.picker.preview.text()
    mj.workspace.secrecy.set_masked(False)
    user.in_dialog(lambda: user.click(dialog.use), lambda new: user.click(new.go))
    assert mj.column() == ["Garde"] and mj.workspace.campaign.note("Garde.json") == "Vendu au baron"
    assert mj.saved("Garde.json").difficulty.health.value == 0


def test_an_npcs_file_from_another_campaign_comes_fresh_and_with_its_notes(mj, tmp_path):
    note(mj, "Garde 1", "Vendu au baron")
    file = mj.folder / "Garde 1.json"
    second_campaign(mj, tmp_path).window.open_paths([file])
    assert mj.saved("Garde 1.json").difficulty.health.value == 0
    assert mj.workspace.campaign.note("Garde 1.json") == "Vendu au baron"


def test_keeping_a_namesake_asks_and_keeping_the_same_does_not(mj, user):
    mj.select("Garde 1")
    mj.on_selection("Keep in the library")
    mj.on_selection("Keep in the library")
    mj.select("Garde 10")
    user.in_dialog(lambda: mj.on_selection("Keep in the library"), lambda box: user.press(box, "Replace"))
    (entry,) = mj.workspace.library.readable(mj.workspace.library.listed("npc"))
    assert entry.npc.moral == 20


def test_copy_and_paste_carry_npcs_and_notes_but_no_secret_as_text(mj, qtbot, tmp_path):
    note(mj, "Garde 1", "Vendu au baron")
    mj.select("Garde 1", "Garde 2")
    qtbot.keyClick(mj.table, Qt.Key.Key_C, CTRL)
    data = QGuiApplication.clipboard().mimeData()
    assert (data.text(), data.hasHtml()) == ("2 NPCs from ls-sheet", False)
    second_campaign(mj, tmp_path)
    for _ in range(2):
        mj.roster.search.setFocus()
        qtbot.keyClick(mj.roster.search, Qt.Key.Key_V, CTRL)
    assert mj.column() == ["Garde 1", "Garde 2", "Garde 3", "Garde 4"]
    assert mj.workspace.campaign.note("Garde 3.json") == "Vendu au baron"
    assert mj.saved("Garde 1.json").difficulty.health.value == 0
    QGuiApplication.clipboard().clear()


def test_a_list_is_pasted_once_and_ready_rows_suggest_it(mj, user, qtbot):
    dialog = library(mj, "item")
    QGuiApplication.clipboard().setText("Hallebarde 1D10+1 3 kg\nHavresac 1 kg")
    dialog.new.paste()
    assert listed(dialog.picker) == ["Hallebarde", "Havresac"]
    for kind, text in (("skill", "Magie"), ("power", "Soin : Magie -2, coût mana -3, effet pv +1d6")):
        show_kind(dialog, kind)
        user.type(dialog.new, text, enter=True)
        assert len(listed(dialog.picker)) == 1 and not dialog.new.hint.text()
    dialog.close()
    mj.select("Garde 2")
    settle()
    rows = [each for each in mj.window.sheet.findChildren(ReadyRow) if each.isVisible() and not each.suggest]
    for typed, name in (("ha", "Hallebarde"), ("so", "Soin")):
        (ready,) = (each for each in rows if name in each.known(typed))
        user.type(ready, typed)
        popup = ready.suggestions.popup()
        assert popup.isVisible() and ready.suggestions.model().stringList() == [name]
        qtbot.keyClick(popup, Qt.Key.Key_Down)
        qtbot.keyClick(popup, Qt.Key.Key_Return)
        settle()
        # The guard has no skill for that weapon, and is asked for one.
        if asking := QApplication.activeModalWidget():
            asking.reject()
    sheet = mj.saved("Garde 2.json")
    assert (sheet.items[-1].damage, sheet.items[-1].weight) == ("1D10+1", 3)
    power = sheet.saved_rolls[-1]
    assert (power.inputs["skill"], power.cost, power.effect) == ("Magie", "mana -3", "pv +1d6")


def test_a_player_keeps_a_skill_and_has_neither_npcs_nor_tables(window, user):
    settle()
    skills, menu = next(each for each in window.findChildren(SkillsPage) if each.isVisible()).skills, QMenu()
    skills.select(next(each.id for each in abilities(window.document.identified) if each.name == "Flûte"))
    skills.fill_menu(menu)
    user.choose(menu, "Keep in the library")
    user.choose(window.menuBar(), "Library…")
    dialog = window.findChild(LibraryDialog)
    assert [dialog.tabs.tabText(at) for at in range(dialog.tabs.count())] == ["Items", "Powers", "Skills"]
    show_kind(dialog, "skill")
    assert listed(dialog.picker) == ["Musique/Flûte"]
    show_kind(dialog, "power")
    user.type(dialog.new, "Boule de feu : 3D6", enter=True)
    user.click(dialog.use)
    assert window.document.value.saved_rolls[-1].dice == "3D6"


def test_a_table_is_typed_checked_renamed_and_offered_after_a_fumble(mj, user):
    dialog = library(mj, "table")
    user.type(dialog.new, "Ratés", enter=True)
    dialog.text.setPlainText("1-2 Glisse [fatigue +3]\n4 Tombe")
    assert dialog.status.text() == "No line has 3." and not dialog.use.isEnabled()
    dialog.text.setPlainText("1-4 Glisse [fatigue +3]")
    assert dialog.status.text() == "1 line, drawn with 1D4." and dialog.use.isEnabled()
    user.click(dialog.fumbles)
    user.type(dialog.name, "Maladresses", enter=True)
    assert listed(dialog.picker) == ["Maladresses"] and dialog.fumbles.isChecked() and not draws(mj)
    dialog.close()

    mj.restart().show("Garde 2")
    sheet, banners = mj.workspace.characters.get("Garde 2.json").value, mj.window.banners
    mj.workspace.journal.add([Roll(action="test", outcome="fumble", secret=True).about([sheet])])
    assert banners.texts() == ["Fumble! Draw on “Maladresses”?"]
    mj.workspace.secrecy.set_masked(True)
    assert banners.texts() == []
    mj.workspace.secrecy.set_masked(False)
    user.press(banners, "Draw for Garde 2")
    assert [(each.text, each.secret) for each in draws(mj)] == [("Glisse", True)]
    assert mj.saved("Garde 2.json").difficulty.fatigue.value == 3
    assert [text.partition("  ·")[0] for text in banners.texts()] == ["Garde 2 – Glisse"]
    mj.undo()
    user.press(banners, "No")
    assert not any("Fumble" in text for text in banners.texts())


def test_the_quick_line_draws_and_a_new_npc_draws_its_name(mj, user):
    tables = [
        LibraryEntry("Prénoms", table="Aldric\nBerthe\nGarde 2"),
        LibraryEntry("Trouvailles", table="2d6 po"),
    ]
    mj.workspace.library.keep(tables)
    mj.select("Garde 1")
    mj.window.set_playing(True)
    user.type(mj.window.quick_line, "trouvai", enter=True)
    assert [(each.who, each.table, each.secret) for each in draws(mj)] == [("", "Trouvailles", False)]

    def fill(dialog):
        user.choose(dialog.draw_button.menu(), "Prénoms")
        user.type(dialog.count, "2")
        user.click(dialog.go)

    user.in_dialog(lambda: mj.command("New NPCs…"), fill)
    assert {"Aldric", "Berthe"} < {row.name for row in mj.workspace.roster.rows.values()}


@pytest.mark.parametrize("ticked", [False, True])
def test_a_copy_for_a_friend_has_the_notes_only_when_ticked(mj, user, tmp_path, monkeypatch, ticked):
    note(mj, "Garde 1", "Vendu au baron")
    mj.select("Garde 1")
    mj.on_selection("Keep in the library")
    mj.workspace.library.keep([item_entry(Item("Corde"))])
    monkeypatch.setattr(sharing, "choose_folder", lambda *_: tmp_path)
    menu = library(mj, "npc").more.menu()

    def fill(dialog):
        if ticked:
            user.press(dialog, "Include the MJ's notes and the NPCs' notebooks")
        user.click(dialog.go)

    user.in_dialog(lambda: user.choose(menu, "Copy for a friend…"), fill)
    texts = [each.read_text(encoding="utf-8") for each in (tmp_path / "ls-sheet library").rglob("*.json")]
    assert len(texts) == 2 and ("baron" in "".join(texts)) == ticked


def test_the_rosters_menu_has_what_applies_to_the_selection(mj):
    def offered(*names):
        mj.select(*names)
        mj.window.roster_commands.fill_selection_menu(menu := QMenu())
        return [action.text() for action in menu.actions() if action.text()]

    assert offered("Garde 10") == [
        *("Add to the encounter", "Give…", "Add a tag…"),
        *("Numbered copies…", "Keep in the library", "Delete the selection"),
    ]
    assert {"Group roll", "Remove a tag", "Clear wounds, fatigue and states"} < set(
        offered("Garde 1", "Garde 2")
    )
    assert "Keep in the library" not in offered("Maëlle d'Orvède")


def test_an_empty_library_paints_the_hint_of_the_tab_that_is_open(mj):
    dialog = library(mj, "item")
    settle()
    show_kind(dialog, "table")
    settle()
    view = dialog.picker.preview.viewport()
    on_screen = (
        dialog.screen().grabWindow(dialog.winId()).copy(QRect(view.mapTo(dialog, QPoint()), view.size()))
    )
    afresh = dialog.grab(QRect(view.mapTo(dialog, QPoint()), view.size()))
    assert on_screen.toImage().convertToFormat(afresh.toImage().format()) == afresh.toImage()

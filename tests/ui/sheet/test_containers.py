import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from ls_sheet.app.notebook.search import sheet_articles

from .gestures import CTRL, Key, choose_in_popup, click, key_of, menu_of, names, open_dialog, press, texts


@pytest.fixture
def gear(aldric, user):
    aldric.sheet.pages.setCurrentIndex(2)
    page = aldric.sheet.gear_page
    user.type(page.ready, "Sac 1 kg", enter=True)
    user.type(page.ready, "Sac : marmite 6 kg, lanterne 3 kg", enter=True)
    return page


def tree(gear):
    return ["." * each.depth + each.name for each in gear.items.entries]


def tip(view, name, field="name"):
    return view.rows.index_of(key_of(view, name), field).data(Qt.ItemDataRole.ToolTipRole)


def test_one_click_drops_a_pack_whose_button_gave_the_die(aldric, gear):
    assert tree(gear)[-3:] == ["Sac", ".Marmite", ".Lanterne"]
    assert texts(gear.items, "Sac")[1:5] == ["Drop → sf.19+", "1", "1", "10"]
    assert tip(gear.items, "Sac", "drop") == "Drop\nPortées 22 → 12\n1D20 sf.16+ → 1D20 sf.19+"
    click(gear.items, "Sac", "drop")
    assert (aldric.difficulty.die.text(), texts(gear.items, "Sac")[1]) == ("1D20 sf.19+", "Pick up → sf.16+")
    click(gear.items, "Sac", "drop")
    assert aldric.difficulty.die.text() == "1D20 sf.16+"


def test_on_half_a_screen_the_buttons_give_their_words_up_for_the_names(aldric, gear):
    aldric.resize(683, 700)
    click(gear.items, "Sac", "drop")
    assert aldric.difficulty.die.text() == "1D20 sf.19+"
    assert len({height for *_, height in gear.items.arrangement.boxes}) == 1, "A name wraps."


def test_items_go_in_and_out_from_the_keyboard_and_the_menu(aldric, gear):
    click(gear.items, "Corde", "place")
    choose_in_popup("In “Sac”")
    assert tree(gear)[-4:] == ["Sac", ".Marmite", ".Lanterne", ".Corde"]
    aldric.activateWindow()
    click(gear.items, "Corde")
    press(Key.Key_Right, CTRL)
    assert tree(gear)[-1] == "..Corde"
    press(Key.Key_Left, CTRL)
    press(Key.Key_Left, CTRL)
    click(gear.items, "Marmite", "place")
    choose_in_popup("Stored")
    assert tree(gear)[-4:] == ["Sac", ".Lanterne", "Corde", "Marmite"]


def test_a_pack_dragged_into_its_own_contents_says_why_it_stays(aldric, gear):
    before, said = tree(gear), []
    aldric.document.refused.connect(said.append)
    gear.items.select(key_of(gear.items, "Sac"))
    gear.items.move_selection("into", key_of(gear.items, "Lanterne"))
    assert tree(gear) == before and "“Sac” cannot be inside itself: Sac → Lanterne → Sac." in said[0]


def test_deleting_a_pack_takes_only_what_is_selected(gear):
    click(gear.items, "Sac")
    click(gear.items, "Marmite", modifier=CTRL)
    press(Key.Key_Delete)
    assert tree(gear)[-1] == "Lanterne" and not {"Sac", "Marmite"} & set(names(gear.items))


def test_a_detail_after_a_colon_is_still_the_items_own(gear, user):
    user.type(gear.ready, "Marmite : 2 kg", enter=True)
    user.type(gear.ready, "Bougie (dans Sac)", enter=True)
    assert tree(gear)[-3:] == [".Lanterne", ".Bougie", "Marmite"]


def test_a_description_is_written_from_the_menu_and_shown_on_pointing(aldric, gear, user):
    for view, name in ((gear.items, "Corde"), (aldric.sheet.skills_page.skills, "Arcanes")):
        user.choose(menu_of(view, name), "Description…")
        dialog = open_dialog()
        dialog.text.setPlainText("De <b>soie</b>\nelfique")
        user.click(dialog.go)
        assert tip(view, name).replace("\u200b", "").endswith("De <b>soie</b>\nelfique")


def test_an_action_skills_description_follows_its_name_and_is_found(aldric):
    sheet = {"game": "other_actions", "action_skills": {"Tir": 2}, "action_descriptions": {"Tir": "Lasers"}}
    aldric.document.edit("", lambda old: replace(old, **sheet))
    aldric.document.edit("", lambda old: replace(old, action_skills={"Visée": 2}))
    assert tip(aldric.sheet.actions_page.skills.list, "Visée") == "Lasers"
    assert [each.target.key for each in sheet_articles(aldric.document.value) if each.text == "Lasers"] == [
        "Visée"
    ]


def test_the_window_exports_the_page_for_a_phone(aldric, gear, user, monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    user.choose(aldric.menuBar(), "Export as a page for a phone…")
    assert 'style="--depth:1"><span>Marmite' in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_a_mule_carries_itself_and_its_load(aldric, gear, user):
    die = aldric.difficulty.die.text()
    user.type(gear.ready, "Mule 300 kg", enter=True)
    user.type(gear.ready, "Mule : tente 12 kg, enclume 40 kg", enter=True)
    assert tree(gear)[-3:] == ["Mule", ".Tente", ".Enclume"]
    assert (aldric.difficulty.die.text(), texts(gear.items, "Mule")[-1]) == (die, "Stored")
    assert "drop" not in gear.items.entries[-3].cells


def test_a_page_that_is_out_of_view_catches_up_when_it_is_shown(aldric, gear, user):
    aldric.sheet.pages.setCurrentIndex(0)
    user.type(aldric.quick_line, "marmite +2", enter=True)
    assert gear.items.rows.entry(key_of(gear.items, "Marmite")).cell("quantity").value == 1
    aldric.sheet.pages.setCurrentIndex(2)
    assert gear.items.rows.entry(key_of(gear.items, "Marmite")).cell("quantity").value == 3


@pytest.mark.parametrize(
    ("text", "lines", "load"),
    [
        ("Mule : tente 12 kg, 4 rations", ["Mule", ".Tente", ".Rations"], 0),
        ("Sur la mule : tente 12 kg", ["Mule", ".Tente"], 0),
        ("Coffre (5 kg) : enclume 6 kg", ["Coffre", ".Enclume"], 11),
        ("dans le sac : enclume 6 kg", [".Lanterne", ".Enclume"], 6),
        ("Lettre : pour le duc", [".Lanterne", "Lettre : pour le duc"], 0),
    ],
)
def test_a_container_that_the_sheet_lacks_comes_with_its_contents(aldric, gear, user, text, lines, load):
    before = aldric.difficulty.values["load"].value()
    user.type(gear.ready, text, enter=True)
    assert (tree(gear)[-len(lines) :], aldric.difficulty.values["load"].value() - before) == (lines, load)


def test_an_item_s_dialog_starts_on_its_name(aldric, gear):
    gear.open_item(key_of(gear.items, "Marmite"))
    dialog = open_dialog()
    assert dialog.focusWidget() is dialog.name

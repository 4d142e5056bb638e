import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign.filtering import Filter
from ls_sheet.app.campaign.scenario import scenario_of
from ls_sheet.app.notebook.targets import Target
from ls_sheet.rules.campaign.locks import Lock
from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.notebook import NotePage
from ls_sheet.storage.campaign.folder import CAMPAIGN, PLAYERS
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.merge.merge import merge
from tests.ui.campaign.test_secrecy import MAELLE, leaks_on_screen
from tests.ui.notebook.pointing import click_word, select_words, titles
from tests.ui.settling import settle

GUARD = "Garde 2.json"
TEXT = (
    "Chut, il ment.\nLa brume monte. Garde 2 dort.\n"
    "Embuscade si test de Discrétion -2 raté : 2d6+1 loups.\n"
    "Le Coffre mène à la crypte. Crochetage contre 17, ou un test de piratage."
)


@pytest.fixture
def editor(mj):
    """The MJ is playing, with no fight, on the page of the ford."""
    mj.workspace.fight.create("Embuscade", [MAELLE, GUARD])
    mj.workspace.fight.choose("")
    pages = (NotePage("Le gué", TEXT, "ford"), NotePage("La crypte", "Chut", "crypt"))
    mj.workspace.campaign_document.edit(
        "", lambda each: replace(each, pages=pages, locks=(Lock("a", "Porte"), Lock("b", "Coffre")))
    )
    mj.window.set_playing(True)
    mj.window.show_page(Target("page", "ford"))
    return mj.window.scenario.editor


@pytest.fixture
def bran(mj, sheet):
    CHARACTER.write(path := mj.folder / PLAYERS / "Bran.json", replace(sheet("maelle"), name="Bran", id="b"))
    mj.workspace.characters.open(path)
    return "players/Bran.json"


def test_a_page_opens_beside_the_fight_and_goes_back_when_it_ends(mj, editor):
    window, fight = mj.window, mj.workspace.fight
    fight.choose(mj.workspace.campaign.encounters[0].id)
    fight.next_turn()
    assert window.journal_list.isVisible() and not editor.isVisible()
    window.show_page(Target("page", "crypt"))
    assert window.is_playing and window.encounter.table.isVisible() and editor.text.isVisible()
    fight.end()
    assert window.journal_list.isVisible() and editor.text.isVisible() and editor.text.text() == "Chut"


def test_names_lead_to_npcs_locks_pages_and_encounters(mj, editor):
    window = mj.window
    click_word(editor.text, "Garde 2")
    assert mj.selected() == ["Garde 2"] and window.sheet.isVisible()
    click_word(editor.text, "Coffre")
    assert window.locks.isVisible() and window.locks.lock.name == "Coffre"
    click_word(editor.text, "crypte")
    assert editor.title.text() == "La crypte"
    editor.go_back()
    click_word(editor.text, "Embuscade")
    assert window.encounter.table.isVisible() and mj.workspace.fight.encounter.name == "Embuscade"


def test_dice_are_nobodys_and_a_test_is_the_partys_or_the_selected_players(mj, editor, bran, user):
    journal = mj.workspace.journal
    mj.window.show_character(GUARD)
    click_word(editor.text, "2d6")
    assert [(roll.who, len(roll.throws[0].faces)) for roll in journal.rolls] == [("", 2)]
    mj.window.show_character(bran)
    click_word(editor.text, "Discrétion")
    assert {(roll.who[:4], roll.subject, roll.throws[0].terms[-1].value) for roll in journal.rolls[:-1]} == {
        (who, "Discrétion", -2) for who in ("Bran", "Maël")
    }
    party = mj.window.party.table
    party.setFocus()
    user.click_cell(party, party.model().index(0, 0))
    click_word(editor.text, "Crochetage")
    roll = journal.rolls[0]
    assert (len(journal.rolls), roll.who, roll.throws[0].goal, roll.secret_target) == (4, "Bran", 17, True)


def test_a_test_whose_target_is_not_written_waits_for_it(mj, editor):
    click_word(editor.text, "piratage")
    assert (mj.window.roll_panels.panel.action.id, mj.workspace.journal.rolls) == ("hack", [])


def test_the_notes_on_a_character_are_its_page_and_roll_for_it(mj, editor, user):
    window = mj.window
    window.set_playing(False)
    mj.select("Garde 2")
    user.type(window.sheet.page.text, "Vendu. Un test d'Ouïe.")
    user.click(window.sheet.page.open_button)
    settle()
    assert (editor.title.text(), editor.text.text()) == ("Garde 2", "Vendu. Un test d'Ouïe.")
    assert titles(editor.list) == ["Campaign notes", "La crypte", "Le gué", "Garde 2"]
    click_word(editor.text, "Ouïe")
    assert [(roll.who, roll.secret) for roll in mj.workspace.journal.rolls] == [("Garde 2", True)]


def test_search_finds_pages_and_gear(mj, editor, user):
    lantern = Item("Lanterne", description="Perce la brume")
    mj.workspace.characters.get(GUARD).edit("", lambda sheet: replace(sheet, items=(lantern,)))
    mj.window.start_finding()
    user.type(editor.search, "BRUME")
    assert titles(editor.list) == ["Le gué", "Garde 2"]
    mj.table.rows.set_filter(Filter(text="lanterne"))
    assert mj.column() == ["Garde 2"]


def test_only_the_selected_passage_reaches_the_players(mj, editor, user):
    window, workspace = mj.window, mj.workspace
    workspace.sharing.share()
    user.click(window.screen_button)
    user.click(window.scenario.show_button)
    assert "Select the passage" in editor.text.hint.text() and not workspace.journal.entries
    workspace.secrecy.set_rolling(True)
    select_words(editor.text, "La brume monte.")
    user.click(window.scenario.show_button)
    settle()
    screen = window.screen_button.players_screen
    assert screen.rolls.told == "La brume monte." and not screen.grab().isNull()
    workspace.flush()
    workspace.sharing.host.poll()
    workspace.sharing.host.send()
    shared = "".join(path.read_text() for path in (mj.folder / PLAYERS).rglob("*.*"))
    assert [word for word in ("La brume monte.", "Chut", "gué", "dort") if word in shared] == [
        "La brume monte."
    ]
    mj.undo()
    settle()
    assert screen.rolls.told == ""


@pytest.mark.parametrize(("answer", "told"), [("Show it so", "L'inconnu"), ("Show the true name", "Garde 2")])
def test_a_true_name_in_a_passage_is_asked_about(mj, editor, user, answer, told):
    mj.workspace.characters.get(GUARD).edit("", lambda sheet: replace(sheet, public_name="L'inconnu"))
    select_words(editor.text, "Garde 2 dort.")
    user.in_dialog(mj.window.scenario.show_button.click, lambda dialog: user.press(dialog, answer))
    assert mj.workspace.journal.entries[0].text == f"{told} dort."


def test_one_word_of_a_true_name_is_veiled_unless_players_know_it(mj):
    veiled = {"name": "Garde Roussel", "public_name": "L'inconnu"}
    mj.workspace.characters.get(GUARD).edit("", lambda sheet: replace(sheet, **veiled))
    passage = scenario_of(mj.workspace).with_public_names("Roussel rit. Un garde suit Garde Roussel.")
    assert passage == "L'inconnu rit. Un garde suit L'inconnu."


def test_the_mask_takes_every_page_off_the_screen_and_loses_none(mj, editor, user):
    editor.notebook.rename(editor.page, "Chut !")
    for show in (lambda: None, mj.window.start_finding, lambda: mj.window.moments.setCurrentIndex(0)):
        show()
        before = mj.workspace.campaign
        mj.workspace.secrecy.set_masked(True)
        assert leaks_on_screen(menus=True) == [] and not editor.list.articles
        assert not mj.window.scenario.show_button.isVisible()
        mj.workspace.secrecy.set_masked(False)
        assert leaks_on_screen() and mj.workspace.campaign is before
    assert editor.text.text() == TEXT


def test_ending_a_fight_puts_it_away(mj, editor, user):
    window = mj.window
    user.pick(window.encounter.picker, "Embuscade")
    mj.command("Next turn")
    assert window.encounter.table.isVisible() and not editor.isVisible()
    mj.command("End the fight")
    mj.show("Garde 1")
    window = mj.restart().window
    settle()
    assert not window.encounter.table.isVisible() and window.party.isVisible()
    assert window.scenario.editor.text.isVisible() and window.scenario.editor.text.text() == TEXT
    user.press(window.party.stage, "Garde 1")
    assert mj.selected() == ["Garde 1"]
    user.press(window.party.stage, "Take everyone off stage")
    assert not mj.workspace.stage.links


def test_undoing_the_end_brings_the_fight_back(mj, editor, user):
    user.pick(mj.window.encounter.picker, "Embuscade")
    mj.command("Next turn")
    mj.command("End the fight")
    mj.undo()
    assert mj.window.encounter.table.isVisible() and mj.workspace.fight.encounter.acting


def test_another_computers_edit_merges_into_the_page_being_typed(mj, editor, user):
    assert mj.workspace.flush()
    path, base = mj.folder / "campaign.json", mj.workspace.campaign
    select_words(editor.text, "ment")
    user.type(editor.text, "dit vrai", replace=False)
    path.write_text(path.read_text().replace("loups", "ours"))
    mj.workspace.campaign_document.file.poll()
    user.type(editor.text, " !", replace=False)
    assert mj.workspace.flush()
    merged = TEXT.replace("il ment", "il dit vrai !").replace("loups", "ours")
    assert editor.text.text() == CAMPAIGN.read(path).value.pages[0].text == merged
    added = [replace(base, pages=(*base.pages, NotePage(name, "", name))) for name in "ab"]
    assert len(merge(base, *added).value.pages) == 4


def test_namesakes_written_by_hand_are_each_their_own_page(mj):
    pages = (NotePage("Gué", "un"), NotePage("Gué", "deux"))
    mj.workspace.campaign_document.edit("", lambda each: replace(each, pages=pages))
    scenario = scenario_of(mj.workspace)
    scenario.write(scenario.contents()[2].target, "trois")
    assert [page.text for page in mj.workspace.campaign.pages] == ["un", "trois"]


def test_a_sheets_search_forgets_a_secret_state_under_the_mask(mj, user):
    curse = State("custom", name="Chut", secret=True)
    mj.workspace.characters.get(GUARD).edit("", lambda sheet: replace(sheet, states=(curse,)))
    mj.select("Garde 2")
    view = mj.window.sheet.view
    view.start_finding()
    user.type(view.search.field, "hu")
    assert "Chut" in titles(view.search.results)
    mj.workspace.secrecy.set_masked(True)
    assert "Chut" not in titles(view.search.results)

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QModelIndex, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QLabel

from ls_sheet.rules.actions import COMMON_ACTIONS
from ls_sheet.rules.rolling.outcomes import success_chance
from ls_sheet.rules.sheet.edits import with_new_score
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.ui.scenes.setup import SceneSetup
from ls_sheet.wording.language import say
from tests.public_forms import public

MAELLE = "Maëlle d'Orvède"
GUARDS = ["Garde 1", "Garde 2", "Garde 10"]


@pytest.fixture
def encounter(mj):
    mj.select(*GUARDS, MAELLE)
    mj.answer(lambda: mj.user.press(mj.window.show_encounter(), "New encounter…"), "Le pont")
    return mj.window.encounter


def order(encounter):
    return [each.sheet.name for each in encounter.table.lines.fighters]


def test_the_order_of_play_is_sorted_dragged_and_undone(mj, user, encounter, qtbot, delete_key):
    assert order(encounter) == ["Garde 2", "Garde 10", "Garde 1", MAELLE]
    user.click_cell(encounter.table, encounter.table.model().index(3, 1))
    assert mj.selected() == [MAELLE]
    encounter.table.model().dropMimeData(QMimeData(), Qt.DropAction.MoveAction, 1, 0, QModelIndex())
    assert order(encounter) == ["Garde 2", MAELLE, "Garde 10", "Garde 1"]
    qtbot.keyClick(encounter.table, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    assert order(encounter) == ["Garde 2", "Garde 10", MAELLE, "Garde 1"]
    qtbot.keyClick(encounter.table, delete_key)
    assert MAELLE not in order(encounter) and MAELLE in mj.column()
    mj.undo()
    mj.command("Sort by Initiative")
    assert order(encounter) == ["Garde 2", "Garde 10", "Garde 1", MAELLE]
    user.pick(mj.roster.tags, "In the encounter")
    assert len(mj.column()) == 4


def test_a_round_moves_everyones_states_on_in_one_step(mj, user, encounter):
    mj.select("Garde 1", "Garde 2")
    user.roll_real(mj.group("Observation").dice_bar, 40, 60)
    assert mj.column("states") == ["Has observed", "Has observed", "", ""]
    mj.window.set_playing(True)
    for name in ("Garde 2", "Garde 10", "Garde 1", MAELLE):
        user.click(encounter.next_button)
        assert (mj.selected(), encounter.round.text()) == ([name], "Round 1")
    user.click(encounter.next_button)
    assert (mj.selected(), encounter.round.text(), mj.column("states")) == (
        ["Garde 2"],
        "Round 2",
        [""] * 4,
    )
    mj.undo()
    assert (encounter.round.text(), mj.column("states")[0]) == ("Round 1", "Has observed")


def test_the_sides_give_outnumbered_its_counts(mj, user, encounter):
    mj.new_npcs("Rat", count=3)
    user.choose(encounter.add_button.menu(), "The 3 selected characters")
    mj.select(MAELLE)
    mj.window.roll_panels.open("outnumbered")
    mj.select("Garde 1")
    assert dict(mj.window.roll_panels.panel.form.given()) == {"enemies": 1, "allies": 6, "modifier": 0}
    mj.select("Garde 1", MAELLE)
    user.roll_real(mj.group("Outnumbered").dice_bar, 99)
    assert [line[::3] for line in mj.window.results.list.texts()] == [
        ["Garde 1", "No test needed"],
        [MAELLE, "Failure"],
    ]
    mj.select("Garde 2")
    mj.window.show_encounter()
    user.choose(encounter.more.menu(), "Bystanders")
    assert mj.workspace.fight.head_counts("players/maelle.json") == {"enemies": 5, "allies": 1}


def test_each_rolls_with_their_own_sheet_and_row_and_a_missing_skill_is_named(mj, user):
    mj.select(*GUARDS, MAELLE)
    panel = mj.group("Test", skill="Ouïe")
    assert "not on their sheet: Garde 10." in panel.note.text()
    user.click(panel.dice_bar.real)
    user.click(panel.dice_bar.button)
    user.type(panel.dice_bar.entry, "17 5", enter=True)
    assert panel.dice_bar.prompt.text().endswith("for Garde 2:")
    user.type(panel.dice_bar.entry, "17 3", enter=True)
    results = mj.window.results.list
    assert results.texts() == [
        [MAELLE, "3", "+11", "Success"],
        ["Garde 2", "17", "−5", "Failure"],
        ["Garde 1", "22", "−12", "Fumble"],
    ]
    user.click_cell(results, results.model().index(2, 0))
    assert (mj.selected(), "17 + 5 = 22" in mj.window.results.detail.text()) == (["Garde 1"], True)


def test_one_against_many_gives_the_chance_that_nobody_notices(mj, user, cli):
    mj.select(*GUARDS)
    panel = mj.group("Opposition")
    user.pick(panel.form.company.adder, "Maëlle")
    user.choose(panel.form.presets.menu(), "Discrétion / Ouïe")
    files = (mj.folder / name for name in ("players/maelle.json", "Garde 1.json", "Garde 2.json"))
    odds = cli("odds", "opposed", *files, "skill=Discrétion", "against=Ouïe", "--json").json["odds"]
    assert panel.chances.text() == f"Nobody notices: {odds['win'] * 100:.1f}\u00a0%"
    user.roll_real(panel.dice_bar, 12, 9, 3)
    assert mj.window.results.list.texts() == [["Garde 2", "3", "+9", "Win"], ["Garde 1", "9", "+1", "Loss"]]
    assert "1 opponent does better" in mj.window.results.title.text()


def test_strength_is_pooled_on_one_die(mj, user):
    mj.select(*GUARDS)
    user.roll_real(mj.group("Strength", target=20).dice_bar, 9)
    assert [line[1:] for line in mj.window.results.list.texts()] == [["21", "+1", "Success"]]


def test_every_action_rolls_for_a_group(mj, user):
    mj.select(MAELLE)
    sling = Item("Fronde", skill="Ouïe", damage="1D4")
    mj.window.document.edit("", lambda sheet: replace(sheet, items=(sling,)))
    mj.new_npcs(template="A copy of")
    mj.select(MAELLE, f"{MAELLE} 1")
    inputs = {"opposed": {"against_margin": 2}, "craft": {"object": "Bijoux"}}
    for key, action in COMMON_ACTIONS.items():
        before = len(mj.workspace.journal.rolls)
        user.click(mj.group(say(action.title), **inputs.get(key, {})).dice_bar.button)
        assert len(mj.workspace.journal.rolls) - before == (1 if key == "strength" else 2), key
        assert mj.workspace.journal.rolls[0].action == key


def test_a_secret_group_roll_leaves_the_screen_under_the_mask(mj, user):
    mj.select(*GUARDS)
    panel = mj.group("Moral")
    user.click(mj.window.secret_switch)
    user.click(panel.dice_bar.button)
    results = mj.window.results
    user.click(mj.window.mask_button)
    assert (results.list.texts(), results.title.text(), results.detail.text()) == ([], "", "")
    user.click(mj.window.mask_button)
    assert len(results.list.texts()) == 3


def test_terror_starts_with_the_selection(mj, user):
    mj.select(*GUARDS)
    mj.command("Terror…")
    user.click(mj.window.findChild(SceneSetup).start_button)
    assert [member.link for member in mj.workspace.scenes.runs[0].members] == [
        f"{name}.json" for name in GUARDS
    ]


def test_a_lock_judges_announced_totals_and_is_kept(mj, user):
    locks = mj.window.locks
    mj.answer(lambda: mj.command("New lock…"), "Coffre")
    user.type(locks.target, "23")
    verdicts = []
    for natural in (False, True):
        locks.natural.setChecked(natural)
        user.type(locks.total, "25", enter=True)
        verdicts.append(locks.result.verdict.text())
    assert verdicts == ["Failure", "Success"]
    mj.restart().select(MAELLE)
    user.press(mj.window.show_locks(), "Roll here")
    request = mj.window.roll_panels.panel.request()
    assert (request.action.id, request.given["target"], request.secret_target) == ("lockpick", 23, True)


def test_an_l_and_s_lock_is_a_test_at_a_secret_modifier(mj, user):
    mj.workspace.campaign_document.edit("", lambda campaign: replace(campaign, game="lights_and_shadows"))
    mj.select(MAELLE)
    mj.window.document.edit("", lambda sheet: with_new_score(sheet, "Crochetage", 14))
    mj.answer(lambda: mj.command("New lock…"), "Coffre")
    locks = mj.window.locks
    assert success_chance(locks.preview.bar.odds) == pytest.approx(0.7, abs=0.01)
    user.type(locks.modifier, "-4", enter=True)
    assert success_chance(locks.preview.bar.odds) == pytest.approx(0.5, abs=0.01)
    mj.workspace.secrecy.set_preparing(False)
    for margin, verdict in (("3", "Failure"), ("4", "Success")):
        user.type(locks.total, margin, enter=True)
        assert locks.result.verdict.text() == verdict
    user.roll_real(locks.dice_bar, 11)
    rolls = mj.workspace.journal.rolls
    assert (rolls[0].action, rolls[0].outcome, rolls[0].throws[0].goal) == ("test", "failure", 10)
    for roll in rolls:
        assert [(each.terms, each.goal) for each in public(roll).throws] == [((), None)]
    mj.workspace.secrecy.set_masked(True)
    assert not locks.modifier.isVisible() and not locks.preview.bar.isVisible()


def test_secrets_reach_no_copy_export_or_players_file_and_one_key_masks_them(
    mj, user, qtbot, tmp_path, monkeypatch
):
    window = mj.window
    mj.select(MAELLE)
    user.type(window.sheet.page.text, "bâtarde royale")
    mj.answer(lambda: mj.command("New lock…"), "Coffre")
    user.type(window.locks.target, "4321")
    user.type(window.locks.total, "12", enter=True)
    window.workspace.files.move(["Garde 2.json"], "players")
    # The MJ makes it an NPC again, in a file that players read.
    window.workspace.characters.edit_each(
        "NPC", ["players/Garde 2.json"], lambda sheet: replace(sheet, kind="npc")
    )
    mj.select("Garde 1", "Garde 2", MAELLE)
    panel = mj.group("Crash or blast", target=4321)
    user.click(mj.window.secret_switch)
    user.click(panel.dice_bar.button)
    assert mj.column("states") == ["Knocked down", "", "", ""]
    user.click(mj.window.secret_switch)
    mj.select("Garde 1", "Garde 10")
    mj.show("Garde 1", "Garde 10")
    user.click(panel.dice_bar.button)

    user.choose(window.results.copy.menu(), "Copy as Markdown (Discord)")
    public = [QGuiApplication.clipboard().text()]
    window.set_playing(False)
    window.show_group_roll()
    mj.select(MAELLE)
    for command, name in (("Export the roster as CSV…", "all.csv"), ("Export as JSON…", "one.json")):
        path = tmp_path / name
        monkeypatch.setattr(
            "PySide6.QtWidgets.QFileDialog.getSaveFileName", lambda *_, path=path: (str(path), "")
        )
        mj.command(command)
        public.append(path.read_text(encoding="utf-8"))
    assert mj.workspace.flush()
    public += [path.read_text(encoding="utf-8") for path in (mj.folder / "players").iterdir()]
    assert "Garde 10" in public[0] and len(public) == 5
    assert not any(secret in text for text in public for secret in ("4321", "−43", "royale"))

    def on_screen():
        texts = []
        for page in (window.locks_page, window.group_page):
            window.tools.setCurrentWidget(page)
            texts += [each.text() for each in window.findChildren(QLabel) if each.isVisible()]
        user.type(mj.roster.search, "royale")
        found = mj.column()
        user.type(mj.roster.search, "")
        mj.select(MAELLE)
        return {
            "target": any("4321" in text for text in texts),
            "field": window.group.form.controls["target"].widget.isVisible(),
            "odds": window.group.bar.isVisible() or window.group.preview.isVisible(),
            "margin": any(line[2] for line in window.results.list.texts()),
            "note": bool(window.sheet.page.text.text()),
            "search": bool(found),
        }

    assert set(on_screen().values()) == {True}
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(mj.table, Qt.Key.Key_F9)
    assert set(on_screen().values()) == {False}
    assert not window.locks.target.isVisibleTo(window.locks)
    assert mj.restart().workspace.secrecy.masked


def test_cards_of_the_selection_are_exported_as_a_pdf(mj, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "cartes"), ""))
    mj.select(*GUARDS[:2])
    mj.command("Export NPC cards as PDF…")
    text = " ".join(PdfReader(tmp_path / "cartes.pdf").pages[0].extract_text().split())
    assert [name in text for name in GUARDS] == [True, True, False]


def test_under_the_mask_a_single_panel_hides_even_an_empty_target(mj, user):
    mj.select(GUARDS[0])
    user.click(mj.window.mask_button)
    panel = mj.window.roll_panels.open("blast")
    assert not panel.form.controls["target"].widget.isVisible()
    user.click(panel.form.secret_target)
    assert panel.form.controls["target"].widget.isVisible()


def test_undo_while_a_roster_cell_is_open_is_not_typed_over(mj, user, qtbot):
    mj.select(GUARDS[0], key="health")
    before = mj.cell(GUARDS[0], "health").data()
    qtbot.keyClick(mj.table, Qt.Key.Key_Return)
    user.type(mj.table.indexWidget(mj.table.currentIndex()), "+7")
    qtbot.keyClick(mj.table.indexWidget(mj.table.currentIndex()), "z", Qt.KeyboardModifier.ControlModifier)
    mj.roster.search.setFocus()
    assert mj.cell(GUARDS[0], "health").data() == before


def test_the_roll_key_rolls_for_the_group_while_its_panel_is_in_view(mj):
    mj.select(*GUARDS)
    mj.group("Moral")
    mj.command("Roll the open panel")
    assert sorted(roll.who for roll in mj.workspace.journal.rolls) == sorted(GUARDS)

import csv

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QProgressDialog

from ls_sheet.app.workspace import Workspace
from ls_sheet.dice.die import Chain
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.events import STATE, Move
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.rules.sheet.character import State, new_id
from ls_sheet.storage.journal.index import Filter
from ls_sheet.ui.journal.browser import JournalBrowser
from ls_sheet.ui.journal.table_model import FIGURES, NOTES, WHO


def roll(who, face, action="agility", sides=20, **changes):
    thrown = Thrown(face, who, f"1D{sides}", (Chain(sides, (face,)),), comparison=">", goal=17)
    outcome = "success" if face > 17 else "failure"
    time = "2026-03-04T20:15:00+01:00"
    return Roll(id=new_id(), time=time, who=who, action=action, outcome=outcome, throws=(thrown,), **changes)


def cells(browser, column=WHO):
    return [browser.model.index(row, column).data() for row in range(browser.model.rowCount())]


@pytest.fixture
def workspace(qapp, tmp_path):
    workspace = Workspace(tmp_path / "table")
    yield workspace
    workspace.close()


@pytest.fixture
def browse(workspace, qtbot):
    def open_on(*rolls, wait=True):
        workspace.journal.add(rolls)
        browser = JournalBrowser(workspace, None)
        qtbot.addWidget(browser)
        browser.show()
        if wait:
            qtbot.waitUntil(lambda: browser.model.whole.finished)
        return browser

    return open_on


@pytest.fixture
def export(user, monkeypatch, tmp_path):
    def run(browser, path=tmp_path / "rolls.csv"):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        user.choose(browser.export_button.menu(), "Export as CSV…")
        if not path.exists():
            return None
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file, delimiter=";"))

    return run


def test_the_menu_opens_it_beside_the_sheet(window, user):
    user.choose(window.roll_menu, "Whole journal…")
    browser = window.findChild(JournalBrowser)
    assert browser.isVisible() and not browser.isModal()
    assert "make the first" in browser.entries.empty.text()
    assert not browser.export_button.isEnabled()


@pytest.mark.parametrize("later", [0, 499])
def test_a_blow_is_one_row_unless_filtered_by_its_target_and_all_is_exported(
    browse, workspace, export, later
):
    blow = roll("Ana", 18, "attack", others=("Garde",))
    wound = Move(who="Garde", tally="health", after=4, cause=blow.id)
    arrow = Move(who="Ana", tally="item", name="Flèche", before=2, after=1, cause=blow.id)
    browser = browse(blow, arrow, wound, *(roll("Bob", 3) for _ in range(later)))
    assert (cells(browser)[later:], len(export(browser))) == (["Ana"], later + 3)
    workspace.journal.set_withdrawn([arrow.id], True)
    assert cells(browser)[later:] == ["Ana", "Ana"]
    browser.model.set_filter(Filter(who="Garde"))
    assert cells(browser) == ["Garde"]


def test_filters_combine(browse, user, qtmodeltester):
    browser = browse(roll("Ada", 1), roll("Ada", 19), roll("Bob", 18), roll("Ada", 20, "strength"))
    qtmodeltester.check(browser.model)
    user.pick(browser.who, "Ada")
    user.pick(browser.outcome, "Success")
    assert cells(browser, FIGURES) == ["20 against 17", "19 against 17"]
    user.pick(browser.action, "Strength")
    assert browser.count.text() == "1 entry"
    user.pick(browser.who, "Bob")
    assert browser.entries.empty.text() == "No entry matches these filters."


def test_a_long_journal_fills_in_slices_and_misses_nothing_meanwhile(browse, workspace, qtbot):
    oldest = roll("First", 1)
    browser = browse(oldest, *(roll("Ada", 2) for _ in range(1200)), wait=False)
    assert 0 < browser.model.rowCount() < 1200
    assert not browser.export_button.isEnabled()
    workspace.journal.add([roll("Late", 3), roll("Later", 4)])
    workspace.journal.amend([Amendment(oldest.id, withdrawn=True)])
    qtbot.waitUntil(browser.export_button.isEnabled)
    assert cells(browser) == ["Later", "Late", *["Ada"] * 1200, "First"]
    assert cells(browser, NOTES)[-1] == "withdrawn"


def test_a_comment_goes_to_its_roll_however_the_field_is_left(browse, workspace, user):
    browser = browse(roll("Ada", 1), roll("Bob", 2), roll("Cy", 3))
    page = browser.entries
    user.type(page.comment, "<b>Enter</b>", enter=True)
    assert browser.isVisible()
    page.table.selectRow(1)
    user.type(page.comment, "moved on")
    workspace.journal.add([roll("Di", 4)])
    page.table.selectRow(3)
    user.type(page.comment, "closed")
    browser.close()
    saved = {each.who: each.comment for each in workspace.journal.file.reader().older(9)}
    assert saved == {"Ada": "closed", "Bob": "moved on", "Cy": "<b>Enter</b>", "Di": ""}


@pytest.mark.parametrize(
    ("command", "start"),
    [("plain text", "Ada –"), ("Markdown (Discord)", "**Ada –"), ("BBCode (forums)", "[b]Ada –")],
)
def test_a_selection_is_copied_oldest_first_without_secrets(browse, user, command, start):
    browser = browse(roll("Ada", 1), roll("Spy", 2, secret=True), roll("Bob", 3))
    browser.entries.table.selectAll()
    user.choose(browser.copy_button.menu(), f"Copy as {command}")
    post = QApplication.clipboard().text()
    assert post.startswith(start) and "Bob" in post and "Spy" not in post


@pytest.mark.parametrize(
    ("count", "secret", "reason"), [(1001, False, "at most 1000"), (1, True, "never copied")]
)
def test_what_cannot_be_copied_says_why(browse, qtbot, count, secret, reason):
    browser = browse(*(roll("Ada", 1, secret=secret) for _ in range(count)))
    QApplication.clipboard().setText("before")
    browser.entries.table.selectAll()
    qtbot.keyClick(browser.entries.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert reason in browser.banners.texts()[0]
    assert QApplication.clipboard().text() == "before"


def test_the_mask_hides_every_trace_of_secrets(browse, workspace, user):
    browser = browse(roll("Ada", 1, secret_target=True), roll("Spy", 2, sides=6, secret=True))
    user.pick(browser.who, "Spy")
    workspace.secrecy.set_masked(True)
    assert cells(browser, FIGURES) == ["1"]
    assert browser.who.findText("Spy") == -1
    assert "17" not in browser.entries.result.working.text()
    browser.tabs.setCurrentWidget(browser.faces)
    assert browser.faces.content().die.findText("D6") == -1
    workspace.secrecy.set_masked(False)
    assert cells(browser, FIGURES) == ["2 against 17", "1 against 17"]


def test_the_export_follows_the_filter_with_no_secret_or_formula(browse, user, export):
    browser = browse(
        roll("=Ada()", 1, comment="@cmd"),
        roll("=Ada()", 2, secret=True),
        roll("=Ada()", 3, secret_target=True),
        roll("Bob", 4),
    )
    user.pick(browser.who, "=Ada")
    assert [[row[key] for key in ("Character", "Total", "Margin", "Comment")] for row in export(browser)] == [
        ["'=Ada()", "1", "-16", "'@cmd"],
        ["'=Ada()", "3", "", ""],
    ]


def test_a_cancelled_export_writes_nothing(browse, export, monkeypatch):
    browser = browse(*(roll("Ada", 1) for _ in range(900)))
    monkeypatch.setattr("ls_sheet.ui.widgets.progress._SHOW_PROGRESS_MS", 0)
    QTimer.singleShot(0, lambda: QTimer.singleShot(0, lambda: browser.findChild(QProgressDialog).cancel()))
    assert export(browser) is None


def test_a_journal_of_a_later_version_is_explained(workspace, browse):
    workspace.journal.file.path.write_text(
        '{"format": "ls-sheet/journal", "version": 99}\n', encoding="utf-8"
    )
    assert "newer ls-sheet" in browse().banners.texts()[0]


def test_the_faces_tell_a_loaded_real_die_from_the_fair_ones(browse, workspace, user):
    fair = [roll("Ada", face) for face in range(1, 21) for _ in range(5)]
    browser = browse(roll("Ada", 1, sides=6), *fair, *(roll("Bob", 20, typed=True) for _ in range(99)))
    # Counting successes alone would make any die look rigged.
    user.pick(browser.outcome, "Success")
    faces = browser.faces.content()
    browser.tabs.setCurrentWidget(browser.faces)
    user.pick(faces.source, "The program's")
    assert (faces.die.currentText(), faces.verdict.text()) == ("D20", "Nothing points to a rigged die")
    assert "Face 7: 5, for 5 expected" in faces.chart.accessibleDescription()
    user.pick(faces.source, "Real dice")
    assert faces.verdict.text() == "Too early to tell"
    workspace.journal.add([roll("Bob", 20, typed=True)])
    assert faces.verdict.text() == "Luck hardly explains these faces"
    faces.chart.grab()
    user.pick(browser.who, "Ada")
    assert faces.verdict.text() == "No dice to count"


def test_a_state_that_a_roll_gave_has_a_line_under_its_characters_filter(browse, user):
    attack = roll("Aldric", 19, "attack", others=("Garde",))
    browser = browse(
        attack,
        Move(
            id=new_id(),
            time=attack.time,
            who="Garde",
            tally=STATE,
            after=1,
            state=State("custom", None, 1, name="Sonné"),
            cause=attack.id,
        ),
    )
    user.pick(browser.who, "Garde")
    assert cells(browser) == ["Garde"]

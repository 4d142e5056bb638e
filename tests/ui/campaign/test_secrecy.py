"""After any play, no secret is in an export, the clipboard, a masked view or the players' folder."""

import random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QComboBox, QListView, QMenu, QTableView, QTreeView
from shiboken6 import isValid

from ls_sheet.app.exporting import export_sheet
from ls_sheet.app.rolling.roller import Request
from ls_sheet.cli import main
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.campaign import with_note
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.sheet.notebook import NotePage
from ls_sheet.ui.rolls.result import ResultView
from ls_sheet.ui.windows.mj import import_export
from ls_sheet.wording.journal import table_rows

MAELLE = "players/maelle.json"
# Each of these comes only from secret play: a text, a target, a total, and the states of secret rolls.
SECRETS = (
    "Chut",
    "4321",
    "7771",
    "Paralysed",
    "paralysed",
    "Terror streak +",
    "terror_streak",
    "Terrified",
    "no_attack",
)
ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole)


def leaks(text):
    return [secret for secret in SECRETS if secret in text]


def said_by(widget):
    """All that a widget says, to the eye, in a tooltip or to a screen reader."""
    parts = [widget.toolTip(), widget.accessibleName(), widget.accessibleDescription()]
    parts += [
        method() for name in ("text", "toPlainText", "texts") if callable(method := getattr(widget, name, 0))
    ]
    if isinstance(widget, ResultView) and widget.roll and widget.roll.secret:
        parts.append("Chut")
    if isinstance(widget, QListView | QTableView | QTreeView | QComboBox) and (model := widget.model()):
        rows = (model.index(row, 0) for row in range(model.rowCount(QModelIndex())))
        cells = (cell for row in rows for n in range(20) if (cell := row.siblingAtColumn(n)).isValid())
        parts += [cell.data(role) for cell in cells for role in ROLES]
    # A menu offers every state, and ticks those that are there.
    actions = (
        each
        for each in widget.actions()
        if each.isChecked() or not (each.isCheckable() or QMenu.menuInAction(each))
    )
    parts += [text for action in actions for text in (action.text(), action.toolTip())]
    return "\n".join(map(str, (*parts, widget.windowTitle())))


def leaks_on_screen(*, menus=False):
    """With `menus`, also in any menu that could be opened."""
    QApplication.processEvents()
    for widget in QApplication.allWidgets() if menus else ():
        if isinstance(widget, QMenu) and isValid(widget):
            widget.aboutToShow.emit()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    shown = (
        each for each in QApplication.allWidgets() if each.isVisible() or (menus and isinstance(each, QMenu))
    )
    return [
        (type(each).__name__, type(each.parent()).__name__, line)
        for each in shown
        for line in said_by(each).splitlines()
        if leaks(line)
    ]


class Play:
    """An MJ's moves. Those that hold a secret make sure that the switch is on, and leave it so."""

    def __init__(self, mj, seed):
        self.mj, self.workspace, self.random = mj, mj.workspace, random.Random(seed)
        self.links = sorted(self.workspace.roster.rows)
        self.workspace.fight.create("Pont", self.links)
        members = [member_of(self.workspace.characters.sheet(link), link) for link in self.links]
        self.run = self.workspace.scenes.start(SCENES["terror"], members, {})
        mj.window.scenes.show_run(self.run)
        self.workspace.secrecy.set_rolling(True)
        self.workspace.scenes.play_round(self.run.id)
        self.secret_quick_roll()
        self.moves = [getattr(self, name) for name in dir(self) if name.startswith(("secret_", "any_"))]

    def step(self):
        move = self.random.choice(self.moves)
        if move.__name__.startswith("secret_"):
            self.workspace.secrecy.set_rolling(True)
        self.link = self.random.choice(self.links)
        self.mj.window.show_character(self.link)
        move()

    def _type(self, text):
        self.mj.user.type(self.mj.window.quick_line, text, enter=True)

    def secret_quick_roll(self):
        self._type("1d2+7770 # Chut")
        # What the MJ typed in a panel is no result, and the mask leaves it.
        self._type("fouille")

    def secret_repeat(self):
        self.mj.window.roll_panels.repeat()

    def secret_fright(self):
        document = self.workspace.characters.get(self.link)
        self.workspace.roller.roll([Request(ACTIONS["fright"], (document,))], [document.value.moral + 1])

    def secret_round(self):
        self.workspace.scenes.play_round(self.run.id)

    def secret_narration(self):
        self.workspace.chronicle.narrate("Chut, le roi est mort")

    def secret_wound(self):
        self._type("sante +1 Chut")

    def any_switch(self):
        self.mj.user.click(self.mj.window.secret_switch)

    def any_target(self):
        self.mj.window.roll_panels.open("agility", {"target": 4321}, roll=True)
        self.workspace.journal.amend([Amendment(self.workspace.journal.rolls[0].id, comment="Chut")])

    def any_note(self):
        self.workspace.campaign_document.edit("Note", lambda each: with_note(each, self.link, "Chut"))
        self.workspace.campaign_document.edit("Note", lambda each: replace(each, secret_notes="Chut"))
        pages = (NotePage("Chut", "Chut", "page"),)
        self.workspace.campaign_document.edit("Note", lambda each: replace(each, pages=pages))
        self.workspace.fight.edit("Note", lambda each: replace(each, notes="Chut"))

    def any_step_back(self):
        self.workspace.scenes.step_back(self.run.id)

    def any_undo(self):
        self.workspace.undo_stack.undo()

    def any_redo(self):
        self.workspace.undo_stack.redo()

    def any_moment(self):
        self.mj.window.set_playing(not self.mj.window.is_playing)

    def any_turn(self):
        self.workspace.fight.next_turn()


def shared_text(mj):
    assert mj.workspace.flush()
    return "".join(path.read_text("utf-8") for path in (mj.folder / "players").rglob("*") if path.is_file())


def exported_text(mj, out, monkeypatch):
    workspace, links = mj.workspace, sorted(mj.workspace.roster.rows)
    for number, document in enumerate(workspace.characters.get_all(links)):
        for suffix in (".json", ".txt"):
            document.file.commit()
            export_sheet(document.file.revision, workspace.rules, out / f"{number}{suffix}")
    monkeypatch.setattr(import_export, "choose_destination", lambda *_: out / "roster.csv")
    import_export.export_table(mj.window, links, ".csv")
    assert (out / "roster.csv").exists()
    main(["recap", str(mj.folder), str(out / "recap.txt")])
    entries = list(workspace.journal.recent())[::-1]
    workspace.posting.copy_entries(entries)
    files = (path.read_text("utf-8") for path in out.iterdir())
    return "".join((*files, QGuiApplication.clipboard().text(), str(list(table_rows(entries)))))


@pytest.mark.parametrize("seed", range(3))
def test_no_secret_gets_out_after_random_play(mj, tmp_path, monkeypatch, seed):
    play = Play(mj, seed)
    mj.window.side_dialogs.browse_journal()
    assert leaks_on_screen(), "The screen shows secrets until they are masked."
    for _ in range(20):
        play.step()
        mj.workspace.secrecy.set_masked(True)
        assert leaks_on_screen() == []
        mj.workspace.secrecy.set_masked(False)
        assert leaks(shared_text(mj)) == []
    (tmp_path / "out").mkdir()
    assert leaks(exported_text(mj, tmp_path / "out", monkeypatch)) == []
    assert leaks(str(mj.workspace.fight.public_view())) == []
    mj.workspace.files.move([link for link in play.links if link != MAELLE], "players")
    while mj.workspace.undo_stack.next_undo():
        assert leaks(shared_text(mj)) == []
        mj.workspace.undo_stack.undo()


def test_the_switch_holds_for_every_way_of_rolling_and_through_a_new_language(mj, user, qtbot):
    mj.select("Garde 2")
    mj.show("Garde 2")
    user.click(mj.window.secret_switch)
    mj.window.roll_panels.open("test", {"skill": "Ouïe"}, roll=True)
    user.type(mj.window.quick_line, "moral", enter=True)
    session = mj.window.session
    mj.command("Français")
    qtbot.waitUntil(lambda: session.window is not mj.window)
    QApplication.processEvents()
    assert session.window.secret_switch.isChecked()
    session.window.roll_panels.open("test", roll=True)
    user.click(session.window.secret_switch)
    session.window.roll_panels.repeat()
    assert [roll.secret for roll in mj.workspace.journal.rolls] == [False, True, True, True]


def test_stepping_back_onto_a_secret_round_writes_nothing_on_a_players_sheet(mj):
    workspace = mj.workspace
    mj.window.set_playing(True)
    run = workspace.scenes.start(
        SCENES["terror"], [member_of(workspace.characters.sheet(MAELLE), MAELLE)], {}
    )
    workspace.secrecy.set_rolling(True)
    workspace.scenes.play_round(run.id, [99])
    assert mj.saved(MAELLE).states == ()
    workspace.secrecy.set_rolling(False)
    workspace.scenes.play_round(run.id, [1])
    assert [state.kind for state in mj.saved(MAELLE).states] == ["terror_streak"]
    workspace.scenes.step_back(run.id)
    assert mj.saved(MAELLE).states == ()

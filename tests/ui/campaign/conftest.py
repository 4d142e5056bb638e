import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from ls_sheet.rules.sheet.character import Difficulty
from ls_sheet.storage.campaign.folder import PLAYERS, add_characters
from ls_sheet.storage.json.formats import CHARACTER


class Mj:
    """An MJ at the campaign window, and the gestures that tests share."""

    def __init__(self, launch, user, qtbot, folder):
        self._launch, self.user, self.qtbot, self.folder = launch, user, qtbot, folder

    def start(self, *paths):
        self.window = self._launch(*paths)
        self.workspace, self.roster = self.window.workspace, self.window.roster
        self.table = self.roster.table
        self.qtbot.waitUntil(lambda: self.workspace.roster.is_loaded and not self.window.edit_menu.isEmpty())
        return self

    def restart(self):
        assert self.window.close()
        return self.start()

    def place(self, key):
        return [column.key for column in self.table.rows.columns].index(key)

    def column(self, key="name"):
        model = self.table.model()
        return [model.index(line, self.place(key)).data() for line in range(model.rowCount())]

    def cell(self, name, key="name"):
        return self.table.model().index(self.column().index(name), self.place(key))

    def select(self, *names, key="name"):
        for position, name in enumerate(names):
            self.table.scrollTo(self.cell(name, key))
            self.qtbot.mouseClick(
                self.table.viewport(),
                Qt.MouseButton.LeftButton,
                Qt.KeyboardModifier.ControlModifier if position else Qt.KeyboardModifier.NoModifier,
                self.table.visualRect(self.cell(name, key)).center(),
            )

    def selected(self):
        return [self.workspace.roster.rows[link].name for link in self.table.selection]

    def edit(self, name, key, text):
        self.select(name, key=key)
        self.qtbot.keyClick(self.table, Qt.Key.Key_Return)
        self.user.type(self.table.indexWidget(self.table.currentIndex()), text, enter=True)
        self.qtbot.waitUntil(lambda: self.table.state() != self.table.State.EditingState)

    def show(self, *names):
        """Play, with these NPCs on stage."""
        self.window.set_playing(True)
        self.workspace.stage.set_shown([f"{name}.json" for name in names], True)

    def command(self, text):
        self.user.choose(self.window.menuBar(), text)

    def on_selection(self, text):
        self.user.choose(self.user.button(self.roster, "Selection").menu(), text)

    def undo(self):
        self.window.edit_menu.actions()[0].trigger()

    def redo(self):
        self.window.edit_menu.actions()[1].trigger()

    def answer(self, opener, text):
        """Types `text` into the dialog that asks for a name."""
        self.user.in_dialog(opener, lambda dialog: self.user.type(dialog.focusWidget(), text, enter=True))

    def new_npcs(self, name="", template=None, count=1, spread=0):
        def fill(dialog):
            self.user.type(dialog.name, name)
            if template:
                rows = map(dialog.picker.choices.index, range(dialog.picker.choices.rowCount()))
                dialog.picker.list.setCurrentIndex(
                    next(row for row in rows if row.data().startswith(template))
                )
            self.user.type(dialog.count, str(count))
            self.user.type(dialog.spread, str(spread))
            self.user.click(dialog.go)

        self.user.in_dialog(lambda: self.user.press(self.roster, "New NPCs…"), fill)

    def group(self, action, **inputs):
        self.command("Group roll")
        panel = self.window.group
        self.user.pick(panel.action_box, action)
        for key, value in inputs.items():
            widget = panel.form.controls[key].widget
            if isinstance(value, int):
                self.user.type(widget, str(value))
            else:
                self.user.pick(widget, value)
        return panel

    def wound(self, points):
        self.user.type(self.roster.bar.amount, str(points))
        self.user.press(self.roster, "Wound")

    def saved(self, link):
        assert self.workspace.flush()
        return CHARACTER.read(self.folder / link).value

    def files(self):
        return sorted(path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*.json"))


@pytest.fixture
def empty(launch, user, qtbot, tmp_path):
    """An MJ whose campaign folder is empty, and not yet open."""
    (tmp_path / "campagne").mkdir()
    return Mj(launch, user, qtbot, tmp_path / "campagne")


@pytest.fixture
def mj(empty, data, sheet):
    """Maëlle, a player, and three guards. Garde 1 is wounded to x3, and Garde 10 alone is deaf."""
    (empty.folder / PLAYERS).mkdir()
    shutil.copy(data / "sheets" / "maelle.json", empty.folder / PLAYERS)
    guard = replace(sheet("garde"), tags=("Élite",))
    fresh = replace(guard, difficulty=Difficulty())
    guards = [
        replace(guard, name="Garde 1", characteristics={"Ouïe": 10, "Initiative": 8}),
        replace(
            fresh, name="Garde 2", characteristics={"Ouïe": 12, "Initiative": 15}, notes="Ronfle au poste"
        ),
        replace(fresh, name="Garde 10", characteristics={"Initiative": 11}, tags=(), moral=20),
    ]
    add_characters(empty.folder, [replace(each, id=f"id of {each.name}") for each in guards])
    return empty.start(empty.folder)

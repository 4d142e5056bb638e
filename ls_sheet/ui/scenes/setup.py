"""Who takes part in a new scene, and its inputs."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.rolling.inputs import Given, Situation
from ls_sheet.rules.scenes.breath import RESCUE
from ls_sheet.rules.scenes.chase import QUARRIES
from ls_sheet.rules.scenes.run import Member, member_of
from ls_sheet.rules.scenes.scene import Scene
from ls_sheet.rules.sheet.character import new_id
from ls_sheet.rules.sheet.edits import free_name
from ls_sheet.ui.rolls.form import InputForm
from ls_sheet.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    button,
    column,
    label,
    row,
    scrolled,
    set_look,
    show_text,
)
from ls_sheet.ui.widgets.choices import Choices, MultiPicker
from ls_sheet.ui.widgets.dialogs import fit_screen
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.ui.widgets.tab_order import OrderedDialog
from ls_sheet.ui.widgets.text_fields import TextField, enter_fields
from ls_sheet.wording.help import rule_text
from ls_sheet.wording.language import say, tr


class Side(QFrame):
    """One side of a new scene: sheets and, if the scene allows, people who are only a name and a figure."""

    changed = Signal()

    def __init__(self, setup: "SceneSetup", title: str, most: int) -> None:
        super().__init__()
        self._setup, self._most = setup, most
        self.picker = MultiPicker(title, tr("Add a sheet…"), setup.candidates, most)
        self.picker.changed.connect(self.changed)
        layout = column(label(title, "strong"), self.picker, margin=MARGIN)
        if bare := setup.scene.bare:
            self.name = TextField(tr("Name, without a sheet"), tr("Or just a name"))
            self.figure = NumberField(say(bare.label))
            self.figure.set_number(bare.suggested)
            stepper = Stepper.narrow(self.figure)
            self.add_button = button(tr("Add"), self.add_bare, icon_name="plus")
            layout.addLayout(
                row(self.name, label(say(bare.label), "muted"), stepper, self.add_button, grow=self.name)
            )
        self.setProperty("role", "card")
        self.setLayout(layout)

    def add_bare(self) -> None:
        setup = self._setup
        if bare := setup.scene.bare:
            name = free_name(
                self.name.text().strip()[:100] or tr("Stranger"),
                (each.sheet.name for each in setup.members()),
            )
            key = new_id()
            setup.bare_members[key] = Member(bare.sheet(name, self.figure.value()))
            chosen = [*self.picker.chosen(), (key, f"{name} ({self.figure.text()})")]
            self.picker.set_chosen(chosen[-self._most :])
            self.name.clear()
            self.changed.emit()

    def has_pending_name(self) -> bool:
        return self._setup.scene.bare is not None and bool(self.name.text().strip())


class SceneSetup(OrderedDialog):
    started = Signal(object)

    def __init__(
        self, workspace: Workspace, scene: Scene, documents: Sequence[SheetDocument], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.scene = scene
        self.bare_members: dict[str, Member] = {}
        self._workspace = workspace
        self.setWindowTitle(say(scene.title))
        cast, chosen = scene.cast, [(workspace.characters.link(each), each.value.name) for each in documents]
        if cast.least == 2:
            self.sides = [
                Side(self, say(title), cast.most - 1) for title in (QUARRIES.label, cast.others or "")
            ]
            # The smaller side is the likelier to flee, and nobody starts by chasing an ally.
            sides = [workspace.side_of(each) for each in documents]
            fleeing = min(sides, key=sides.count, default=None)
            for side, flees in zip(self.sides, (True, False), strict=True):
                members = (each for each, own in zip(chosen, sides, strict=True) if (own == fleeing) == flees)
                side.picker.set_chosen(list(members)[: cast.most - 1])
        else:
            self.sides = [Side(self, tr("Who takes part"), cast.most)]
            self.sides[0].picker.set_chosen(chosen[: cast.most])
        # The sides give the number of quarries, and the panel has a button for rescues.
        self.form = InputForm(each for each in scene.inputs if each.key not in (QUARRIES.key, RESCUE.key))
        self.problem = label(role="muted", wrap=True)
        self.start_button = button(tr("Start"), self._start, "primary")
        self.start_button.setDefault(True)
        swap = button(tr("Swap sides"), self._swap)
        rule = label(rule_text(scene, workspace.rules_for(*documents)), "muted", wrap=True)
        page = scrolled(
            column(label(say(scene.title), "heading"), rule, *self.sides, self.form, STRETCH, gap=MARGIN)
        )
        buttons = row(swap, STRETCH, button(tr("Cancel"), self.reject), self.start_button)
        self.setLayout(column(page, self.problem, buttons, grow=page, margin=MARGIN))
        swap.setVisible(len(self.sides) == 2)
        for side in self.sides:
            side.changed.connect(self._check)
        self.form.changed.connect(self._check)
        self._check()
        fit_screen(self, 38, 20 + 7.5 * len(self.sides))

    def candidates(self) -> Choices:
        taken = {key for side in self.sides for key, _ in side.picker.chosen()}
        return [choice for choice in self._workspace.characters.choices() if choice[0] not in taken]

    def members(self) -> list[Member]:
        return [member for side in self.sides for member in self._members_of(side)]

    def _members_of(self, side: Side) -> list[Member]:
        members = []
        for key, _ in side.picker.chosen():
            if key in self.bare_members:
                members.append(self.bare_members[key])
            elif document := self._workspace.characters.get(key):
                members.append(member_of(document.value, key))
        return members

    def _given(self) -> Given:
        counted = any(each.key == QUARRIES.key for each in self.scene.inputs)
        return {
            **self.form.given(),
            **({QUARRIES.key: len(self._members_of(self.sides[0]))} if counted else {}),
        }

    def _check(self) -> bool:
        sheets, problem = tuple(member.sheet for member in self.members()), ""
        rules = self._workspace.scenes.rules_for(self.members())
        if sheets:
            self.form.follow(Situation(sheets, rules))
        if not all(self._members_of(side) for side in self.sides):
            problem = tr("Add someone to each side.") if self.sides[1:] else tr("Add who takes part.")
        else:
            try:
                self.scene.start(self.scene.situation(sheets, rules, self._given()))
            except UserError as error:
                problem = self.form.problem(error)
        show_text(self.problem, problem)
        return not problem

    def _swap(self) -> None:
        first, second = (side.picker.chosen() for side in self.sides)
        self.sides[0].picker.set_chosen(second)
        self.sides[1].picker.set_chosen(first)
        self._check()

    def _start(self) -> None:
        # Enter in a name field adds that person. A click on Start takes a name that was left there, too.
        typing = any(side.has_pending_name() and side.isAncestorOf(self.focusWidget()) for side in self.sides)
        for side in self.sides:
            if side.has_pending_name():
                side.add_bare()
        if not typing and enter_fields(self) and self._check():
            self.started.emit(self._workspace.scenes.start(self.scene, self.members(), self._given()))
            self.accept()
        elif not typing:
            set_look(self.problem, "role", "error")

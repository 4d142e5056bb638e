"""The views of characteristics and skills, with their commands: add, rename, move, delete, filter."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from ls_sheet.rules import edits
from ls_sheet.rules.abilities import Position
from ls_sheet.rules.actions.lights_and_shadows import usual_roll
from ls_sheet.rules.character import MATERIALS, MAX_SKILL_DEPTH, STARTING_SCORE, Character, Craft, Skill
from ls_sheet.text import fold
from ls_sheet.ui.sheet.ability_models import AbilityModel, CharacteristicsModel, SkillsModel, position_of
from ls_sheet.ui.sheet.editing import NAME, VALUE, SheetList
from ls_sheet.ui.widgets.basics import Slot, lazy_menu, literal
from ls_sheet.wording.language import tr


class AbilityList(SheetList):
    # An action and its inputs: to roll now, or only to show the odds of.
    rolled = Signal(str, object)
    previewed = Signal(str, object)

    def __init__(self, model: AbilityModel, empty_text: str) -> None:
        super().__init__(model.label, empty_text)
        self.abilities = model
        self.document = model.document
        self._filter = ""
        self._collapsed: set[str] = set()
        self.show_model(model)
        self.expandAll()
        self.menu = lazy_menu(QMenu(self), self._fill_menu)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self.roll_wanted.connect(self._roll)
        self.delete_wanted.connect(self.delete)
        self.collapsed.connect(self._note_folding)
        self.expanded.connect(self._note_folding)
        self.selectionModel().currentRowChanged.connect(self._preview)
        self.clicked.connect(self._preview)
        model.rebuilt.connect(self._restore)
        self._moves = [
            self._command(tr("Move up"), "Ctrl+Up", lambda: self.shift(-1)),
            self._command(tr("Move down"), "Ctrl+Down", lambda: self.shift(1)),
        ]

    @property
    def position(self) -> Position:
        return position_of(self.currentIndex())

    def delete(self) -> None:
        raise NotImplementedError

    def shift(self, by: int) -> None:
        raise NotImplementedError

    def set_filter(self, text: str) -> None:
        """A row shows when it matches, or its parent does, or one of its specialisations."""
        self._filter = fold(text)
        self._restore()

    def select(self, position: Position) -> None:
        self.setCurrentIndex(self.abilities.index_at(position))

    def first_match(self) -> Position | None:
        return next(
            (place for place, each in self.abilities.abilities.items() if self._filter in fold(each.name)),
            None,
        )

    def _command(self, text: str, keys: str, slot: Slot) -> QAction:
        action = QAction(text, self)
        action.setShortcut(QKeySequence(keys))
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: self.position and slot())
        self.addAction(action)
        return action

    def _added(
        self, label: str, change: Callable[[Character], Character], position: Position, column: int
    ) -> None:
        if self.document.edit(label, change):
            self.setFocus()
            self.setRowHidden(position[-1], self.abilities.index_at(position[:-1]), False)
            self.select(position)
            if column == NAME:
                self.name_new_row()
            else:
                self.edit_current(column)

    def _restore(self) -> None:
        found = self.abilities.abilities
        matching = {place for place, each in found.items() if self._filter in fold("/".join(each.names))}
        shown = {place[:depth] for place in matching for depth in range(1, len(place) + 1)}
        self.blockSignals(True)
        for position, ability in found.items():
            index = self.abilities.index_at(position)
            self.setRowHidden(position[-1], index.parent(), position not in shown)
            if (*position, 0) in found:
                self.setExpanded(index, bool(self._filter) or ability.key not in self._collapsed)
        self.blockSignals(False)

    def _note_folding(self, index: QModelIndex) -> None:
        if ability := self.abilities.ability_at(index):
            (self._collapsed.discard if self.isExpanded(index) else self._collapsed.add)(ability.key)

    def _roll(self, index: QModelIndex) -> None:
        if ability := self.abilities.ability_at(index):
            self.rolled.emit(*usual_roll(ability))

    def _preview(self, index: QModelIndex) -> None:
        # The row also changes while the model is being rebuilt, so wait until that is over.
        if self.hasFocus():
            QTimer.singleShot(0, self, self._preview_current)

    def _preview_current(self) -> None:
        if ability := self.abilities.ability_at(self.currentIndex()):
            self.previewed.emit(*usual_roll(ability))

    def _show_menu(self, point: QPoint) -> None:
        if self.position:
            self.menu.popup(self.viewport().mapToGlobal(point))

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Roll"), lambda: self._roll(self.currentIndex()))
        menu.addAction(tr("Rename") + "\tF2", lambda: self.edit_current(NAME))
        menu.addAction(tr("Change the score") + "\t0–9", lambda: self.edit_current(VALUE))
        menu.addSeparator()
        menu.addActions(self._moves)
        menu.addSeparator()
        menu.addAction(
            f"{tr('Delete')}\t{QKeySequence('Del').toString(QKeySequence.SequenceFormat.NativeText)}",
            self.delete,
        )


class CharacteristicList(AbilityList):
    def __init__(self, model: CharacteristicsModel) -> None:
        super().__init__(model, tr("No characteristics. “Add” makes one."))
        self.size_columns(2.4, 3, 3)

    def add(self) -> None:
        scores = self.document.value.characteristics
        added = scores | {edits.free_name(tr("New characteristic"), scores): STARTING_SCORE}
        self._added(
            tr("New characteristic"),
            lambda sheet: replace(sheet, characteristics=added),
            (len(scores),),
            NAME,
        )

    def delete(self) -> None:
        position = self.position
        self._set_scores(tr("Delete"), edits.without_score(self.document.value.characteristics, self._name()))
        self.select((min(position[0], self.abilities.rowCount() - 1),))

    def shift(self, by: int) -> None:
        target = max(0, min(self.position[0] + by, self.abilities.rowCount() - 1))
        self._set_scores(
            tr("Move"), edits.moved_score(self.document.value.characteristics, self._name(), target)
        )
        self.select((target,))

    def _name(self) -> str:
        return self.abilities.abilities[self.position].name

    def _set_scores(self, label: str, scores: dict[str, int]) -> None:
        self.document.edit(label, lambda sheet: replace(sheet, characteristics=scores))


class SkillTree(AbilityList):
    def __init__(self, model: SkillsModel) -> None:
        super().__init__(model, tr("No skills yet. “Add” makes the first one."))
        self.size_columns(5.4, 3, 3)
        self.setRootIsDecorated(True)
        self.setDragDropMode(SheetList.DragDropMode.InternalMove)
        self._moves += [
            self._command(tr("Make it a specialisation of the skill above"), "Ctrl+Right", self._nest),
            self._command(tr("Move it out of its parent"), "Ctrl+Left", self._unnest),
        ]
        # Queued, because rows must not vanish in the middle of a drop.
        model.dropped.connect(self.move_skill, Qt.ConnectionType.QueuedConnection)

    def add(self, craft: Craft | None = None) -> None:
        self._add_under(
            (),
            tr("New object") if craft == "object" else tr("New material") if craft else tr("New skill"),
            craft,
        )

    def add_specialisation(self) -> None:
        self._add_under(self.position, tr("New specialisation"))

    def can_specialise(self) -> bool:
        return 0 < len(self.position) < MAX_SKILL_DEPTH

    def fill_materials(self, menu: QMenu) -> None:
        """The game's own materials, less those that the sheet already has."""
        keys = {fold(ability.key) for ability in self.abilities.abilities.values()}
        for family, kinds in MATERIALS.items():
            for names in ((family,), *((family, kind) for kind in kinds)):
                action = menu.addAction(literal(" › ".join(names)), partial(self._add_material, names))
                action.setEnabled(fold("/".join(names)) not in keys)
        menu.addSeparator()
        menu.addAction(tr("Another material"), partial(self.add, "material"))

    def delete(self) -> None:
        position = self.position
        self.document.edit(tr("Delete"), lambda sheet: edits.without_skill(sheet, position))
        nearby = (position, (*position[:-1], position[-1] - 1), position[:-1])
        self.select(next((place for place in nearby if place in self.abilities.abilities), ()))

    def shift(self, by: int) -> None:
        *parent, index = position = self.position
        if (*parent, index + by) in self.abilities.abilities:
            self.move_skill(position, (*parent, index + (2 if by > 0 else -1)))

    def move_skill(self, source: Position, target: Position) -> None:
        landed: list[Position] = []

        def change(sheet: Character) -> Character:
            moved, position = edits.with_skill_moved(sheet, tuple(source), tuple(target))
            landed.append(position)
            return moved

        if self.document.edit(tr("Move"), change):
            self.select(landed[0])

    def _nest(self) -> None:
        *parent, index = self.position
        if index:
            above = (*parent, index - 1)
            self.move_skill(self.position, (*above, len(edits.skills_under(self.document.value, above))))

    def _unnest(self) -> None:
        if parent := self.position[:-1]:
            self.move_skill(self.position, (*parent[:-1], parent[-1] + 1))

    def _add_under(self, parent: Position, name: str, craft: Craft | None = None) -> None:
        siblings = edits.skills_under(self.document.value, parent)
        skill = Skill(edits.free_name(name, (each.name for each in siblings)), craft=craft)
        position = (*parent, len(siblings))
        self._added(name, lambda sheet: edits.with_skill_added(sheet, position, skill), position, NAME)

    def _add_material(self, names: tuple[str, ...]) -> None:
        skills = self.document.value.skills
        family = next((index for index, each in enumerate(skills) if fold(each.name) == fold(names[0])), None)
        if family is None:
            place: Position = (len(skills),)
            edited = (*place, 0) if names[1:] else place
            skill = Skill(names[0], craft="material", specialisations=tuple(map(Skill, names[1:])))
        else:
            place = edited = (family, len(skills[family].specialisations))
            skill = Skill(names[1])
        self._added(
            tr("New material"), lambda sheet: edits.with_skill_added(sheet, place, skill), edited, VALUE
        )

    def _fill_menu(self, menu: QMenu) -> None:
        super()._fill_menu(menu)
        menu.addSeparator()
        menu.addAction(tr("Add a specialisation"), self.add_specialisation).setEnabled(self.can_specialise())
        root = self.position[:1]
        kinds: tuple[tuple[Craft | None, str], ...] = (
            (None, tr("Ordinary skill")),
            ("material", tr("Crafting: material")),
            ("object", tr("Crafting: object")),
        )
        for craft, text in kinds if root == self.position else ():
            change = partial(edits.with_skill_changed, position=root, craft=craft)
            action = menu.addAction(text, partial(self.document.edit, text, change))
            action.setCheckable(True)
            action.setChecked(self.abilities.abilities[root].craft == craft)

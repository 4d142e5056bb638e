"""The sheet's short lists of names and values: action skills, armour classes and saved rolls."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QWidget

from ls_sheet.app.document import Change, SheetDocument
from ls_sheet.dice.notation import parse_dice
from ls_sheet.rules import edits
from ls_sheet.rules.character import ACTION_SKILLS, Character, SavedRoll, action_skill_label
from ls_sheet.rules.usual_rolls import Call, action_skill_roll, saved_roll
from ls_sheet.storage.codec import keyword
from ls_sheet.ui.sheet.editing import NAME, VALUE, VALUE_ROLE, Index, SheetList, SheetModel
from ls_sheet.ui.widgets.basics import column, icon_button, label, plain_tip, row
from ls_sheet.ui.widgets.theme import scaled_font
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import signed

Pairs = list[tuple[str, Any]]


class NamedModel(SheetModel):
    """Subclasses say how their list is read from a character and written back to it."""

    # How many rows at the top are the game's own, and so can't be renamed or deleted.
    fixed = 0

    def __init__(
        self, document: SheetDocument, label: str, headers: list[str], new_pair: tuple[str, Any]
    ) -> None:
        super().__init__(document, label, headers)
        self._new_pair = new_pair
        self._shown: Pairs = []
        document.changed.connect(self.refresh)
        self.refresh()

    def pairs(self, character: Character) -> Pairs:
        raise NotImplementedError

    def written(self, character: Character, pairs: Pairs) -> Character:
        raise NotImplementedError

    def call(self, position: int) -> Call:
        raise NotImplementedError

    def caption(self, name: str) -> str:
        return name

    def refresh(self) -> None:
        pairs = self.pairs(self.document.value)
        if pairs == self._shown:
            return
        self._shown = pairs
        self.setRowCount(min(self.rowCount(), len(pairs)))
        while self.rowCount() < len(pairs):
            items = self.new_row()
            items[NAME].setEditable(self.rowCount() >= self.fixed)
            items[VALUE].setFont(scaled_font(bold=True))
            self.appendRow(items)
        for position, (name, value) in enumerate(pairs):
            cells = (
                (NAME, name, self.caption(name)),
                (VALUE, value, signed(value) if isinstance(value, int) else value),
            )
            for place, raw, text in cells:
                item = self.item(position, place)
                item.setText(text)
                item.setData(raw, VALUE_ROLE)
                item.setToolTip(plain_tip(text))

    def change_for(self, index: Index, value: Any) -> Change:
        position, renaming = index.row(), index.column() == NAME

        def change(sheet: Character) -> Character:
            pairs = self.pairs(sheet)
            name, old = pairs.pop(position)
            if renaming:
                edits.check_free(value, (text for other, _ in pairs for text in (other, self.caption(other))))
            pairs.insert(position, (value, old) if renaming else (name, value))
            return self.written(sheet, pairs)

        return change

    def add(self) -> bool:
        name, value = self._new_pair
        pair = (edits.free_name(name, (other for other, _ in self._shown)), value)
        return self.document.edit(self.label, lambda sheet: self.written(sheet, [*self._shown, pair]))

    def delete(self, position: int) -> None:
        if position >= self.fixed:
            kept = self._shown[:position] + self._shown[position + 1 :]
            self.document.edit(tr("Delete"), lambda sheet: self.written(sheet, kept))


class ActionSkillsModel(NamedModel):
    fixed = len(ACTION_SKILLS)

    def __init__(self, document: SheetDocument) -> None:
        super().__init__(document, tr("Action skills"), [tr("Skill"), tr("Bonus")], (tr("New skill"), 0))

    def pairs(self, character: Character) -> Pairs:
        return list(character.all_action_skills().items())

    def written(self, character: Character, pairs: Pairs) -> Character:
        for name, _ in pairs[self.fixed :]:
            # The file reader would take "Hâcking" for the game's own skill.
            edits.check_free(keyword(name), ACTION_SKILLS)
        return replace(character, action_skills=dict(pairs))

    def call(self, position: int) -> Call:
        return action_skill_roll(self._shown[position][0])

    def caption(self, name: str) -> str:
        return say(action_skill_label(name))


class ArmourClassesModel(NamedModel):
    def __init__(self, document: SheetDocument) -> None:
        super().__init__(document, tr("Armour classes"), [tr("Body part"), tr("Class")], (tr("Head"), 0))

    def pairs(self, character: Character) -> Pairs:
        return list(character.armour.classes.items())

    def written(self, character: Character, pairs: Pairs) -> Character:
        return edits.with_armour(character, classes=dict(pairs))

    def call(self, position: int) -> Call:
        return "knockout", {"part": self._shown[position][0]}


class SavedRollsModel(NamedModel):
    def __init__(self, document: SheetDocument) -> None:
        super().__init__(document, tr("Saved rolls"), [tr("Name"), tr("Dice")], (tr("Weapon"), "1D6"))

    def pairs(self, character: Character) -> Pairs:
        return [(saved.name, saved.dice) for saved in character.saved_rolls]

    def written(self, character: Character, pairs: Pairs) -> Character:
        # Rolls that stay keep whatever other programs stored in them.
        before = {(saved.name, saved.dice): saved for saved in character.saved_rolls}
        same_places = len(pairs) == len(character.saved_rolls)
        rolls = []
        for position, (name, dice) in enumerate(pairs):
            if (name, dice) not in before:
                parse_dice(dice)
            old = (
                character.saved_rolls[position]
                if same_places
                else before.get((name, dice), SavedRoll(name, dice))
            )
            rolls.append(replace(old, name=name, dice=dice))
        return replace(character, saved_rolls=tuple(rolls))

    def call(self, position: int) -> Call:
        return saved_roll(self.document.value.saved_rolls[position])


class NamedList(QWidget):
    rolled = Signal(str, object)

    def __init__(self, model: NamedModel, empty_text: str, value_lines: float) -> None:
        super().__init__()
        self.model = model
        self.view = SheetList(model.label, empty_text)
        self.view.show_model(model)
        self.view.size_columns(value_lines)
        self.view.roll_wanted.connect(self._roll)
        self.view.delete_wanted.connect(self._delete)
        self.view.selectionModel().currentRowChanged.connect(self._enable_delete)
        self.add_button = icon_button("plus", tr("Add to {list}", list=model.label), self._add)
        self.delete_button = icon_button("trash-2", tr("Delete from {list}", list=model.label), self._delete)
        self.delete_button.setEnabled(False)
        title = label(model.label, "strong", wrap=True)
        heading = row(title, self.add_button, self.delete_button, grow=title, gap=0)
        self.setLayout(column(heading, self.view, grow=self.view, gap=0))

    def _roll(self, index: QModelIndex) -> None:
        self.rolled.emit(*self.model.call(index.row()))

    def _enable_delete(self, index: QModelIndex) -> None:
        self.delete_button.setEnabled(index.row() >= self.model.fixed)

    def _add(self) -> None:
        if self.model.add():
            self.view.setFocus()
            self.view.setCurrentIndex(self.model.index(self.model.rowCount() - 1, NAME))
            self.view.name_new_row()

    def _delete(self) -> None:
        self.model.delete(self.view.currentIndex().row())

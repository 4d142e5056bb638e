"""Characteristics and the skill tree, each row with its cascaded score and its chances now."""

import json
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QModelIndex, Qt, Signal
from PySide6.QtGui import QStandardItem

from ls_sheet.app.document import Change, SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules import edits
from ls_sheet.rules.abilities import Ability, Position, abilities
from ls_sheet.rules.actions.lights_and_shadows import chances_at, usual_roll, usual_score
from ls_sheet.rules.character import Character
from ls_sheet.rules.difficulty import standing
from ls_sheet.ui.sheet.editing import NAME, VALUE, VALUE_ROLE, Index, SheetModel
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.ui.widgets.icons import icon
from ls_sheet.ui.widgets.theme import colour, scaled_font
from ls_sheet.wording.language import tr
from ls_sheet.wording.numbers import number, percent, signed

SUCCESS, FUMBLE = 2, 3
_SKILL_MIME = "application/x-ls-sheet-skill"
_CRAFT_ICONS = {"material": "layers", "object": "hammer"}


def position_of(index: Index) -> Position:
    return (*position_of(index.parent()), index.row()) if index.isValid() else ()


class AbilityModel(SheetModel):
    # Rows were made anew, so a view has to restore what it had open and selected.
    rebuilt = Signal()

    def __init__(self, document: SheetDocument, workspace: Workspace, label: str) -> None:
        super().__init__(document, label, [label, tr("Score"), tr("Success"), tr("Fumble")])
        self._workspace = workspace
        self.abilities: dict[Position, Ability] = {}
        self._items: dict[Position, list[QStandardItem]] = {}
        # Rows that share a score share their chances, which are worked out once.
        self._by_score: dict[tuple[int, bool], list[list[QStandardItem]]] = {}
        # The chance cells under each parent. Rows never move except in a rebuild, so these stay valid.
        self._chance_spans: list[tuple[QModelIndex, QModelIndex]] = []
        self._listed: object = None
        self._odds_basis: object = None
        document.changed.connect(self.refresh)
        workspace.house_rules.changed.connect(self.refresh)
        self.refresh()

    def listed(self, character: Character) -> dict[Position, Ability]:
        raise NotImplementedError

    def ability_at(self, index: Index) -> Ability | None:
        return self.abilities.get(position_of(index))

    def index_at(self, position: Position) -> QModelIndex:
        return self._items[position][NAME].index() if position in self._items else QModelIndex()

    def refresh(self) -> None:
        character, rules = self.document.value, self._workspace.rules
        # As a list, since dictionaries are equal whatever their order.
        listed = (list(character.characteristics.items()), character.skills)
        if listed != self._listed:
            self._listed, self._odds_basis = listed, None
            self._show_abilities(self.listed(character))
        die = standing(character.difficulty, rules).die
        if (die, rules) != self._odds_basis:
            self._odds_basis = (die, rules)
            # One signal for each parent costs far less than one for each cell.
            self.blockSignals(True)
            for (score, crafting), rows in self._by_score.items():
                chances = chances_at(score, die, rules, crafting=crafting)
                success, fumble = (
                    percent(chances.success, 0),
                    "–" if chances.fumble is None else percent(chances.fumble),
                )
                for items in rows:
                    items[SUCCESS].setText(success)
                    items[FUMBLE].setText(fumble)
            self.blockSignals(False)
            self._announce_chances()

    def _announce_chances(self) -> None:
        roles = [Qt.ItemDataRole.DisplayRole]
        for first, last in self._chance_spans:
            self.dataChanged.emit(first, last, roles)

    def _span_under(self, position: Position) -> tuple[QModelIndex, QModelIndex]:
        parent = self.index_at(position)
        return self.index(0, SUCCESS, parent), self.index(self.rowCount(parent) - 1, FUMBLE, parent)

    def _show_abilities(self, listed: dict[Position, Ability]) -> None:
        before, self.abilities = self.abilities, listed
        rebuild = list(listed) != list(before)
        if rebuild:
            self.removeRows(0, self.rowCount())
            self._items = {position: self._styled_row() for position in listed}
        self._by_score = {}
        for position, ability in listed.items():
            items = self._items[position]
            self._by_score.setdefault((usual_score(ability), usual_roll(ability)[0] == "craft"), []).append(
                items
            )
            if rebuild or ability != before[position]:
                _write_row(items, ability)
        if rebuild:
            # Deepest first, so that the model hears of each root skill once, with its children in place.
            for position in sorted(listed, key=len, reverse=True):
                # Not `invisibleRootItem()`, whose PySide wrapper outlives the model and is then reused.
                parent = self._items[position[:-1]][NAME] if position[:-1] else self
                parent.appendRow(self._items[position])
            self._chance_spans = [
                self._span_under(each) for each in dict.fromkeys(place[:-1] for place in listed)
            ]
            self.rebuilt.emit()

    def _styled_row(self) -> list[QStandardItem]:
        items = self.new_row()
        items[VALUE].setFont(scaled_font(bold=True))
        items[SUCCESS].setForeground(colour("accent"))
        items[FUMBLE].setForeground(colour("muted"))
        return items


def _write_row(items: list[QStandardItem], ability: Ability) -> None:
    own, total = ability.scores[-1], usual_score(ability)
    halved = total != ability.score
    items[NAME].setText(ability.name)
    items[NAME].setData(ability.name, VALUE_ROLE)
    items[NAME].setToolTip(plain_tip(" › ".join(ability.names)))
    root_craft = ability.craft if len(ability.names) == 1 else None
    items[NAME].setData(
        icon(_CRAFT_ICONS[root_craft], "muted", 0.9) if root_craft else None, Qt.ItemDataRole.DecorationRole
    )
    cascade = f"{signed(own)}{'/2' if halved else ''} = " if len(ability.names) > 1 else ""
    items[VALUE].setText(cascade + number(total))
    items[VALUE].setData(own, VALUE_ROLE)


class CharacteristicsModel(AbilityModel):
    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__(document, workspace, tr("Characteristics"))

    def listed(self, character: Character) -> dict[Position, Ability]:
        found = (ability for ability in abilities(character) if ability.is_characteristic)
        return {(index,): ability for index, ability in enumerate(found)}

    def change_for(self, index: Index, value: Any) -> Change:
        name, scores = self.abilities[position_of(index)].name, self.document.value.characteristics
        if index.column() == NAME:
            return lambda sheet: replace(sheet, characteristics=edits.renamed_score(scores, name, value))
        return lambda sheet: replace(sheet, characteristics=scores | {name: value})


class SkillsModel(AbilityModel):
    # A dragged skill was dropped: where it was, and where it should go.
    dropped = Signal(tuple, tuple)

    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__(document, workspace, tr("Skills"))

    def listed(self, character: Character) -> dict[Position, Ability]:
        return {
            ability.position: ability for ability in abilities(character) if not ability.is_characteristic
        }

    def change_for(self, index: Index, value: Any) -> Change:
        position, field = position_of(index), "name" if index.column() == NAME else "score"
        return lambda sheet: edits.with_skill_changed(sheet, position, **{field: value})

    def mimeTypes(self) -> list[str]:
        return [_SKILL_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(_SKILL_MIME, json.dumps(position_of(indexes[0])).encode())
        return data

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        """Always says no, or the view would remove the row that the edit has already moved."""
        holder = position_of(parent)
        count = len(edits.skills_under(self.document.value, holder))
        self.dropped.emit(
            tuple(json.loads(bytes(data.data(_SKILL_MIME).data()))), (*holder, count if row < 0 else row)
        )
        return False

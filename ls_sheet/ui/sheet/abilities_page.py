"""The L&S page of the sheet: characteristics beside the skill tree, under one filter."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QSplitter, QWidget

from ls_sheet.app.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.ui.sheet.ability_lists import CharacteristicList, SkillTree
from ls_sheet.ui.sheet.ability_models import CharacteristicsModel, SkillsModel
from ls_sheet.ui.widgets.basics import GAP, column, menu_button, row
from ls_sheet.ui.widgets.fields import TextField
from ls_sheet.ui.widgets.icons import icon
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import tr

_SIDE_BY_SIDE_LINES = 37


class AbilitiesPage(QWidget):
    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__()
        self.filter = TextField(tr("Filter the skills"), tr("Filter…"))
        self.filter.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition).setText(
            tr("Filter…")
        )
        self.add_button = menu_button(tr("Add"), self._fill_add_menu, icon_name="plus")
        self.characteristics = CharacteristicList(CharacteristicsModel(document, workspace))
        self.skills = SkillTree(SkillsModel(document, workspace))
        self.lists = (self.characteristics, self.skills)
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=GAP * 2)
        for each in self.lists:
            self._splitter.addWidget(each)
            self.filter.textChanged.connect(each.set_filter)
        self.filter.returnPressed.connect(self._go_to_match)
        self._splitter.setSizes([2900, 3600])
        layout = column(row(self.filter, self.add_button), self._splitter, grow=self._splitter)
        layout.setContentsMargins(0, GAP, 0, 0)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= em(_SIDE_BY_SIDE_LINES)
        self._splitter.setOrientation(Qt.Orientation.Horizontal if wide else Qt.Orientation.Vertical)

    def _go_to_match(self) -> None:
        for each in self.lists:
            if position := each.first_match():
                each.setFocus()
                each.select(position)
                return

    def _fill_add_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Skill"), lambda: self.skills.add())
        specialise = menu.addAction(
            tr("Specialisation of the selected skill"), self.skills.add_specialisation
        )
        specialise.setEnabled(self.skills.can_specialise())
        menu.addAction(tr("Characteristic"), self.characteristics.add)
        menu.addSeparator()
        self.skills.fill_materials(menu.addMenu(tr("Crafting: material")))
        menu.addAction(tr("Crafting: object"), lambda: self.skills.add("object"))

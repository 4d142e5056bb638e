"""A window to try scores, modifiers and dice in, without rolling anything."""

from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.ui.dialogs.explorer.dice_page import DicePage
from ls_sheet.ui.dialogs.explorer.skill_page import SkillPage
from ls_sheet.ui.widgets.basics import GAP, MARGIN, column, scrolled
from ls_sheet.ui.widgets.dialogs import fit_screen
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import one_line


class OddsExplorer(QDialog):
    def __init__(
        self, workspace: Workspace, document: SheetDocument | None, parent: QWidget | None, skill: str = ""
    ) -> None:
        super().__init__(parent)
        names = [one_line(document.value.name)] if document else []
        self.setWindowTitle(" – ".join((tr("Odds explorer"), *names)))
        saved = [each.dice for each in document.value.saved_rolls if each.dice] if document else []
        self.skills = SkillPage(workspace, document, skill)
        self.dice = DicePage(workspace, document, saved[0] if saved else "2D6+3")
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(tr("Odds explorer"))
        for page, title in ((self.skills, tr("L&&S test")), (self.dice, tr("Free dice"))):
            layout = column(page)
            layout.setContentsMargins(0, GAP, 0, 0)
            self.tabs.addTab(scrolled(layout), title)
        self.tabs.setTabVisible(0, not document or document.value.rulebook.has_skills)
        self.setLayout(column(self.tabs, margin=MARGIN))
        fit_screen(self, 58, 44)

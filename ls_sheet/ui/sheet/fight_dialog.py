"""What a sheet brings to a fight: its defence, its fainting threshold, and whether it terrifies."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.rules.actions.defending import defence_keys
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character
from ls_sheet.ui.sheet.dialogs import SheetDialog, differing
from ls_sheet.ui.widgets.basics import check_box
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.number_fields import NumberField
from ls_sheet.wording.language import tr


class FightDialog(SheetDialog):
    def __init__(self, parent: QWidget, document: SheetDocument) -> None:
        super().__init__(parent, document, tr("Fighting"))
        sheet = self._shown = document.value
        skills = [each.key for each in abilities(sheet) if sheet.rulebook.has_skills and not each.craft]
        action_skills = sheet.action_skills if sheet.rulebook.has_bonuses else ()
        keys = dict.fromkeys((*defence_keys(sheet), *skills, *action_skills))
        self.defence = ComboBox(tr("Defence"))
        self.defence.set_choices([("", tr("No defence")), *((key, key) for key in keys)])
        self.defence.set_key(sheet.defence)
        self.threshold = NumberField(tr("Fainting threshold"), 1, optional=True)
        self.threshold.show_number(sheet.faint_threshold)
        self.terrifying = check_box(tr("Terrifying"), ticked=sheet.terrifying)
        self.add(self.defence, self.threshold)
        self.form.addRow("", self.terrifying)
        self.form.setRowVisible(self.threshold, sheet.rulebook.has_difficulty)
        self.form.setRowVisible(self.terrifying, sheet.rulebook.has_moral or sheet.terrifying)
        self.note.setText(tr("An item parries, and a skill dodges."))

    def change(self, sheet: Character) -> Character:
        changes = differing(
            self._shown,
            defence=self.defence.key(),
            faint_threshold=self.threshold.number(),
            terrifying=self.terrifying.isChecked(),
        )
        return replace(sheet, **changes)

"""The sheet's other two pages: what the second game's actions need, and free text."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ls_sheet.app.document import SheetDocument
from ls_sheet.records import MAX_TEXT
from ls_sheet.rules import edits
from ls_sheet.rules.character import KINDS, Character
from ls_sheet.ui.sheet.binding import Binding, bind_field
from ls_sheet.ui.sheet.named_lists import ActionSkillsModel, ArmourClassesModel, NamedList, SavedRollsModel
from ls_sheet.ui.widgets.basics import GAP, MARGIN, captioned, check_box, column, row
from ls_sheet.ui.widgets.fields import ComboBox, NumberField, Stepper, TextArea, TextField
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import say, tr


class ActionsPage(QWidget):
    def __init__(self, document: SheetDocument) -> None:
        super().__init__()
        self.athletics = NumberField(tr("Athletics level"), 0)
        bind_field(document, self.athletics, "athletics_level")
        self.run_modifier = NumberField(tr("Armour's run modifier"), sign=True)
        Binding(
            document,
            self.run_modifier,
            lambda sheet: sheet.armour.run_modifier,
            lambda sheet, value: edits.with_armour(sheet, run_modifier=value),
        )
        self.water_breathing = check_box(tr("Water breathing"))
        self.water_breathing.setMinimumHeight(em(1.7))
        bind_field(document, self.water_breathing, "water_breathing")
        steppers = [
            captioned(field.accessibleName(), Stepper(field)) for field in (self.athletics, self.run_modifier)
        ]
        self.action_skills = NamedList(ActionSkillsModel(document), "", 3)
        self.armour_classes = NamedList(ArmourClassesModel(document), tr("Add a body part with +."), 3)
        self.saved_rolls = NamedList(SavedRollsModel(document), tr("Add a weapon's damage with +."), 10)
        self.lists = (self.action_skills, self.armour_classes, self.saved_rolls)
        figures = Flow([*steppers, self.water_breathing], gap=MARGIN)
        layout = column(
            figures, row(self.action_skills, self.armour_classes, gap=MARGIN), self.saved_rolls, gap=MARGIN
        )
        layout.setContentsMargins(0, GAP, 0, 0)
        layout.setStretch(1, 3)
        layout.setStretch(2, 2)
        self.setLayout(layout)


def _with_tags(sheet: Character, text: str) -> Character:
    return replace(sheet, tags=tuple(dict.fromkeys(filter(None, (tag.strip() for tag in text.split(","))))))


class NotesPage(QWidget):
    def __init__(self, document: SheetDocument) -> None:
        super().__init__()
        self.kind = ComboBox(tr("Kind"), 6)
        self.kind.set_choices([(key, say(text)) for key, text in KINDS.items()])
        self.tags = TextField(tr("Tags"), tr("Apart by commas"), MAX_TEXT)
        self.equipment = TextArea(tr("Equipment"), tr("Weapons, armour, coins, whatever is carried…"))
        self.notes = TextArea(tr("Notes"), tr("Story, friends, debts, clues…"))
        bind_field(document, self.kind, "kind")
        Binding(document, self.tags, lambda sheet: ", ".join(sheet.tags), _with_tags)
        bind_field(document, self.equipment, "equipment")
        bind_field(document, self.notes, "notes")
        tags = captioned(tr("Tags"), self.tags)
        layout = column(
            row(captioned(tr("Kind"), self.kind), tags, grow=tags),
            captioned(tr("Equipment"), self.equipment),
            captioned(tr("Notes"), self.notes),
        )
        layout.setContentsMargins(0, GAP, 0, 0)
        self.setLayout(layout)

"""The dialog in which a saved roll becomes a power: its test, its cost, its effect and its description."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ls_sheet.app.documents.document import Change, SheetDocument
from ls_sheet.messages import UserError
from ls_sheet.records import MAX_MOVE_TEXT
from ls_sheet.rules.actions.power_plans import check_power, harms, lacking_in_cost, signed_cost
from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.character import Character, SavedRoll, action_skill_label
from ls_sheet.rules.sheet.ordering import index_of
from ls_sheet.text import tidy_name, whole_number
from ls_sheet.ui.sheet.dialogs import CounterDialog, SheetDialog, ability_choices, differing
from ls_sheet.ui.widgets.basics import button, check_box
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.number_fields import NumberField
from ls_sheet.ui.widgets.text_fields import TextArea, TextField
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.powers import roll_label
from ls_sheet.wording.sheet import action_skills_of

# The key of the choice that leaves the test as it is. The others are an action, a colon and a skill.
_KEPT = "kept"


class PowerDialog(SheetDialog):
    def __init__(self, parent: QWidget, document: SheetDocument, power: SavedRoll) -> None:
        super().__init__(parent, document, power.name)
        self._power, sheet = power, document.value
        self.name = TextField(tr("Name"))
        self.name.setText(power.name)
        self.test = ComboBox(tr("Test"))
        choices, key = _tests(sheet), f"{power.action}:{power.inputs.get('skill', '')}"
        is_listed = key in dict(choices) and power.inputs.keys() <= {"skill", "modifier", "target"}
        kept = [(_KEPT, roll_label(power))] if roll_label(power) and not is_listed else []
        self.test.set_choices([("", tr("No roll")), *kept, *choices])
        self.test.set_key(key if is_listed else _KEPT if kept else "")
        self.modifier = NumberField(tr("Modifier"), sign=True)
        self.modifier.set_number(whole_number(power.inputs.get("modifier", "")) or 0)
        self.target = NumberField(tr("Total to beat"), optional=True)
        self.target.show_number(whole_number(power.inputs.get("target", "")))
        self.cost = TextField(tr("Cost"), tr("3 mana, 1 fatigue"), limit=MAX_MOVE_TEXT)
        self.cost.setText(power.cost)
        self.effect = TextField(tr("Effect"), tr("hp +1d6, or blow 2d6"), limit=MAX_MOVE_TEXT)
        self.effect.setText(power.effect)
        self.aimed = check_box(tr("Aimed at someone else"), ticked=power.aimed)
        self.description = TextArea(tr("Description"))
        self.description.setPlainText(power.description)
        self.description.setTabChangesFocus(True)
        keep_size(self.description.setFixedHeight, 6)
        self.add(self.name, self.test, self.modifier, self.target, self.cost, self.effect)
        self.form.addRow("", self.aimed)
        self.add(self.description)
        self.note.setText(
            tr(
                "An effect heals (hp +1d6), strikes (blow 2d6), wounds through armour (hp -1d6), gives a state "
                "(+Blessed +2 3 turns) or ends one (−Poisoned). Put commas between several."
            )
        )
        self.add_counter = button(tr("Add a counter…"), self._add_counter, "flat", "plus")
        self.buttons.insertWidget(0, self.add_counter)
        self.add_counter.hide()
        keep_size(self.setMinimumWidth, 32)
        self.test.currentIndexChanged.connect(self._show_relevant)
        self.effect.textEdited.connect(self._follow_effect)
        self._harms = harms(power.effect)
        self._show_relevant()
        self.test.setFocus()

    def change(self, sheet: Character) -> Character:
        changes = differing(
            self._power,
            name=tidy_name(self.name.text()),
            cost=signed_cost(self.cost.text(), sheet),
            effect=self.effect.text().strip(),
            aimed=self.aimed.isChecked(),
            description=self.description.toPlainText(),
            **self._test(),
        )
        index = index_of(sheet.saved_rolls, self._power.id)
        if "name" in changes:
            edits.check_free(
                changes["name"], (each.name for each in sheet.saved_rolls if each.id != self._power.id)
            )
        check_power(replace(sheet.saved_rolls[index], **changes), sheet)
        return edits.with_entry_changed(sheet, "saved_rolls", index, **changes)

    def finish(self, change: Change) -> None:
        """A cost in a counter that the sheet lacks can be mended without leaving what was typed."""
        super().finish(change)
        with suppress(UserError):
            self.add_counter.setVisible(bool(self._lacking()))

    def _lacking(self) -> list[str]:
        sheet = self.document.value
        return lacking_in_cost(signed_cost(self.cost.text(), sheet), sheet)

    def _add_counter(self) -> None:
        dialog = CounterDialog(self, self.document, None)
        for name in self._lacking()[:1]:
            dialog.name.setText(name[0].upper() + name[1:])
        dialog.start.setFocus()
        for shown in (self.problem, self.add_counter):
            dialog.accepted.connect(shown.hide)
        dialog.open()

    def _test(self) -> dict[str, Any]:
        if self.test.key() == _KEPT:
            return {}
        action, _, skill = self.test.key().partition(":")
        target = self.target.number() if action == "free" else None
        inputs = (
            {"skill": skill, "modifier": self.modifier.value() or None, "target": target} if action else {}
        )
        return {
            "dice": "",
            "action": action,
            "inputs": {k: str(v) for k, v in inputs.items() if v is not None},
        }

    def _follow_effect(self) -> None:
        """Nobody means to strike themselves."""
        if (harmful := harms(self.effect.text())) and not self._harms:
            self.aimed.setChecked(True)
        self._harms = harmful
        self._show_relevant()

    def _show_relevant(self) -> None:
        self.form.setRowVisible(self.modifier, ":" in self.test.key())
        self.form.setRowVisible(self.target, self.test.key().startswith("free:"))
        self.aimed.setEnabled(bool(self.effect.text().strip()))


def _tests(sheet: Character) -> list[tuple[str, str]]:
    return [
        *((f"test:{key}", name) for key, name in ability_choices(sheet)),
        *((f"free:{key}", f"D20 + {say(action_skill_label(key))}") for key in action_skills_of(sheet)),
    ]

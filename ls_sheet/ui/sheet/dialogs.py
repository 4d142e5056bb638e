"""The sheet's small dialogs. Each makes one edit, and changes only what the user changed in it."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from ls_sheet.app.documents.document import Change, SheetDocument
from ls_sheet.app.journal.chronicle import Chronicle
from ls_sheet.app.journal.states import telling_states
from ls_sheet.messages import UserError, msg, problems_in
from ls_sheet.records import MAX_AMOUNT, MAX_MOVE_TEXT
from ls_sheet.rules.actions import COMMON_ACTIONS
from ls_sheet.rules.games import plays
from ls_sheet.rules.move_text import read_moves
from ls_sheet.rules.rolling.moves import check_moves, for_sheet
from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character, State, action_skill_label
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.rules.sheet.ordering import index_of, without_index
from ls_sheet.rules.sheet.states import state_key, with_states, without_state
from ls_sheet.text import fold, tidy_name
from ls_sheet.ui.sheet.sections.gear import with_item
from ls_sheet.ui.widgets.basics import (
    GAP,
    MARGIN,
    STRETCH,
    button,
    check_box,
    label,
    set_title,
    show_text,
)
from ls_sheet.ui.widgets.choices import Choices, ComboBox, MultiPicker
from ls_sheet.ui.widgets.form_dialog import FittedForm
from ls_sheet.ui.widgets.number_fields import NumberField
from ls_sheet.ui.widgets.text_fields import TextField, enter_fields
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.games import shared_names, with_game
from ls_sheet.wording.language import say, say_error, tr
from ls_sheet.wording.moves import moves_preview
from ls_sheet.wording.sheet import action_skills_of


class SheetDialog(FittedForm):
    """A form that makes one edit to a sheet. Show it with `open`, since the sheet may close at any moment."""

    def __init__(self, parent: QWidget, document: SheetDocument, title: str, verb: str = "") -> None:
        super().__init__(parent, title, verb or tr("OK"))
        self.document, self._title = document, title
        set_title(self, title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.ExpandingFieldsGrow)
        self.form.setHorizontalSpacing(MARGIN)
        self.form.setVerticalSpacing(GAP)
        self.note, self.problem = label(role="muted", wrap=True), label(role="error", wrap=True)
        self.lay_out(self.form, self.note, self.problem, STRETCH)
        keep_size(self.setMinimumWidth, 26)
        self.problem.hide()

    def add(self, *controls: QWidget) -> None:
        is_first = not self.form.rowCount()
        for control in controls:
            if isinstance(control, NumberField):
                keep_size(control.setFixedWidth, 6)
            elif isinstance(control, ComboBox | MultiPicker):
                control.setSizePolicy(
                    control.sizePolicy().Policy.Expanding, control.sizePolicy().Policy.Fixed
                )
            self.form.addRow(label(control.accessibleName()), control)
        if is_first:
            controls[0].setFocus()

    def change(self, sheet: Character) -> Character:
        raise NotImplementedError

    def accept(self) -> None:
        if enter_fields(self):
            self.finish(self.change)

    def finish(self, change: Change) -> None:
        try:
            self.document.apply(self._title, change)
        except UserError as error:
            show_text(self.problem, say_error(error))
        else:
            super().accept()


def differing(original: object, **values: object) -> dict[str, Any]:
    """Only what was changed in a dialog, so that an edit from elsewhere is kept."""
    return {key: value for key, value in values.items() if getattr(original, key) != value}


def ability_choices(sheet: Character) -> list[tuple[str, str]]:
    """The skills of L&S, then its characteristics."""
    known = abilities(sheet) if sheet.rulebook.has_skills else ()
    return [
        (each.key, " › ".join(each.names)) for each in sorted(known, key=lambda each: each.is_characteristic)
    ]


def _score_choices(sheet: Character) -> list[tuple[str, str]]:
    """Every score of the sheet's game that can be rolled."""
    choices, shared = ability_choices(sheet), shared_names(sheet)
    for key in action_skills_of(sheet):
        name = say(action_skill_label(key))
        choices.append((key, with_game(name, "other_actions") if fold(name) in shared else name))
    return choices


class HitPointsDialog(SheetDialog):
    def __init__(self, parent: QWidget, document: SheetDocument) -> None:
        super().__init__(parent, document, tr("Hit points"))
        self.most = NumberField(tr("Hit points when unhurt"), 1, optional=True)
        self.most.set_number(document.value.hit_points)
        self.most.selectAll()
        self.add(self.most)
        self.note.setText(tr("What is left is this, less the wounds (Santé). Leave it empty to do without."))

    def change(self, sheet: Character) -> Character:
        return replace(sheet, hit_points=self.most.number())


class CounterDialog(SheetDialog):
    def __init__(self, parent: QWidget, document: SheetDocument, counter: Counter | None) -> None:
        super().__init__(parent, document, tr("Counter"))
        self._counter = counter
        self.name = TextField(tr("Name"), tr("Gold, XP, Mana…"))
        self.start = NumberField(tr("Value"), -MAX_AMOUNT, MAX_AMOUNT)
        self.most = NumberField(tr("Maximum"), 0, MAX_AMOUNT, optional=True)
        self.add(self.name, *([] if counter else [self.start]), self.most)
        self.refills = check_box(tr("Refilled by rest"), ticked=bool(counter and counter.refills))
        self.form.addRow("", self.refills)
        self.most.textChanged.connect(lambda text: self.refills.setEnabled(bool(text.strip())))
        self.refills.setEnabled(False)
        self.note.setText(tr("With a maximum, it is a reserve that stops at 0."))
        if counter:
            self.name.setText(counter.name)
            self.most.set_number(counter.max)
            self.buttons.insertWidget(
                0, button(tr("Delete"), lambda: self.finish(self._without), "flat", "trash-2")
            )

    def change(self, sheet: Character) -> Character:
        name, most, counter = tidy_name(self.name.text()), self.most.number(), self._counter
        refills = most is not None and self.refills.isChecked()
        if not counter or name != counter.name:
            edits.check_free(name, (each.name for each in sheet.counters if each != counter))
        if not counter:
            return replace(
                sheet, counters=(*sheet.counters, Counter(name, self.start.value(), most, refills=refills))
            )
        changes = differing(counter, name=name, max=most, refills=refills)
        return edits.with_entry_changed(sheet, "counters", index_of(sheet.counters, counter.id), **changes)

    def _without(self, sheet: Character) -> Character:
        index = index_of(sheet.counters, self._counter.id if self._counter else "")
        return replace(sheet, counters=without_index(sheet.counters, index))


class StateDialog(SheetDialog):
    def __init__(
        self, parent: QWidget, document: SheetDocument, state: State | None, chronicle: Chronicle
    ) -> None:
        super().__init__(parent, document, tr("State"))
        self._state, self._chronicle = state, chronicle
        self.name = TextField(tr("Name"), tr("Darkness, Blessed, Drunk…"))
        self.modifier = NumberField(tr("Modifier"), sign=True)
        self.turns = NumberField(tr("Turns"), 1, optional=True)
        self.only = MultiPicker(tr("Only for"), tr("Choose…"), self._choices)
        self.only.setAccessibleName(tr("Only for"))
        self.each_round = TextField(tr("Each round"), tr("hp -1d4, for a poison"), MAX_MOVE_TEXT)
        self.add(self.name, self.modifier, self.turns, self.each_round, self.only)
        self.note.setText(
            tr(
                "It counts in every D20 roll, unless you list some. With no turns, it lasts until it is removed."
            )
        )
        if state:
            names = dict(self._choices())
            self.name.setText(state.name)
            self.modifier.set_number(state.value)
            self.turns.set_number(state.turns)
            self.each_round.setText(state.each_round)
            self.only.set_chosen([(key, names.get(key, key)) for key in state.only])

    def finish(self, change: Change) -> None:
        with telling_states(self._chronicle, self._title, [self.document]):
            super().finish(change)

    def change(self, sheet: Character) -> Character:
        old, moves = self._state or State("custom"), self.each_round.text().strip()
        moves_preview(sheet, read_moves(moves))  # Refuses now what would fail in the middle of a fight.
        state = replace(
            old,
            name=tidy_name(self.name.text()),
            value=self.modifier.value(),
            turns=self.turns.number(),
            only=self.only.keys(),
            each_round=moves,
        )
        if self._state and state_key(state) != state_key(old):
            sheet = without_state(sheet, old)
        return with_states(sheet, [state])

    def _choices(self) -> Choices:
        sheet = self.document.value
        actions = (
            each for each in COMMON_ACTIONS.values() if plays(sheet.game, each.game) and each.cast.least
        )
        return [*_score_choices(sheet), *((each.id, say(each.title)) for each in actions)]


class ItemDialog(SheetDialog):
    def __init__(self, parent: QWidget, document: SheetDocument, item: Item) -> None:
        super().__init__(parent, document, item.name)
        self._item, sheet = item, document.identified
        self.name = TextField(tr("Name"))
        self.name.setText(item.name)
        self.skill = self._box(tr("Weapon's skill"), tr("No skill"), _score_choices(sheet), item.skill)
        self.score = NumberField(tr("Or its own score"), optional=True)
        self.sure_hit = check_box(tr("No roll to hit, like a grenade"), ticked=item.sure_hit)
        self.damage = TextField(tr("Damage"), "1D8+2")
        self.damage.setText(item.damage)
        stock = [(each.id, each.name) for each in sheet.items]
        self.ammunition = self._box(
            tr("Ammunition"), tr("No ammunition"), stock, item.ammunition_id or item.ammunition
        )
        self.protection, self.encumbrance = (
            NumberField(tr("Protection"), 0),
            NumberField(tr("Encumbrance"), 0),
        )
        self.protection.set_number(item.protection)
        self.encumbrance.set_number(item.encumbrance)
        self.blocks = NumberField(tr("Points stopped by a parry"), 0, optional=True)
        self.blocks.show_number(item.blocks)
        self.add(
            self.name, self.damage, self.skill, self.score, self.ammunition, self.protection, self.encumbrance
        )
        self.form.insertRow(4, "", self.sure_hit)
        self.effect = TextField(tr("Effect when used"), tr("hp +1d6, -Poisoned"), limit=MAX_MOVE_TEXT)
        self.effect.setText(item.effect)
        self.add(self.blocks, self.effect)
        for signal in (self.skill.currentIndexChanged, self.damage.textChanged, self.sure_hit.toggled):
            signal.connect(self._offer_score)
        self._offer_score()
        self.form.setRowVisible(self.encumbrance, sheet.rulebook.has_difficulty)
        self.note.setText(tr("Each attack spends one of the ammunition. Armour counts while it is worn."))
        if item.is_weapon and not item.skill:
            self.score.setFocus()

    @property
    def _lacks_skill(self) -> bool:
        return bool(self.damage.text().strip()) and not self.skill.key()

    def _offer_score(self) -> None:
        self.form.setRowVisible(self.blocks, bool(self.skill.key()))
        self.form.setRowVisible(self.sure_hit, self._lacks_skill)
        self.form.setRowVisible(self.score, self._lacks_skill and not self.sure_hit.isChecked())

    def change(self, sheet: Character) -> Character:
        item, skill = self._item, self.skill.key()
        sure_hit = self._lacks_skill and self.sure_hit.isChecked()
        if self._lacks_skill and not sure_hit:
            if (score := self.score.number()) is None:
                raise UserError(
                    msg("Choose this weapon's skill, type its score, or say that it needs no roll.")
                )
            skill = tidy_name(self.name.text())
            sheet = edits.with_new_score(sheet, skill, score)
        changes = differing(
            item,
            name=tidy_name(self.name.text()),
            skill=skill,
            sure_hit=sure_hit,
            damage=self.damage.text().strip(),
            protection=self.protection.value(),
            encumbrance=self.encumbrance.value(),
            blocks=self.blocks.number(),
            effect=self.effect.text().strip(),
        )
        if "effect" in changes:
            with problems_in(msg("Effect")):
                check_moves(sheet, for_sheet(sheet, read_moves(changes["effect"])))
        if (chosen := self.ammunition.key()) != (item.ammunition_id or item.ammunition):
            changes |= {
                "ammunition": self.ammunition.currentText() if chosen else "",
                "ammunition_id": chosen,
            }
        return with_item(sheet, item.id, **changes)

    def _box(self, name: str, blank: str, choices: list[tuple[str, str]], key: str) -> ComboBox:
        """A link to something that is no longer on the sheet stays on offer."""
        box = ComboBox(name)
        missing = [(key, key)] if key and key not in dict(choices) else []
        box.set_choices([("", blank), *missing, *choices])
        box.set_key(key)
        return box

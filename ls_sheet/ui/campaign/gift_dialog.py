"""Loot, money and experience for several characters. It shows what each will get before anything is given."""

from collections import Counter as Count
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItem
from PySide6.QtWidgets import QCompleter, QGridLayout, QHeaderView, QWidget

from ls_sheet.app.campaign import giving
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.messages import UserError, located, msg
from ls_sheet.records import MAX_AMOUNT, MAX_TEXT
from ls_sheet.rules.campaign.gifts import Gift, shares
from ls_sheet.rules.rolling.declaration import MAX_SHEETS
from ls_sheet.rules.sheet.experience import is_experience
from ls_sheet.rules.sheet.gear import Counter
from ls_sheet.rules.typed_numbers import NumberKind, read_number
from ls_sheet.text import tidy_name
from ls_sheet.ui.campaign.dialogs import FormDialog
from ls_sheet.ui.campaign.lists import Cell, PlainList
from ls_sheet.ui.widgets.basics import label, row, set_look
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.dialogs import fit_screen, run_dialog
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.ui.widgets.theme import em, follow_look
from ls_sheet.wording.gifts import remainder_text, share_text
from ls_sheet.wording.language import say_error, tr

_AMOUNT = NumberKind(-MAX_AMOUNT, MAX_AMOUNT, signed=True)
_EXPERIENCE = "XP"


def _sharing_box(name: str, start: str) -> ComboBox:
    box = ComboBox(name, 9)
    box.set_choices([("each", tr("for each")), ("shared", tr("shared out"))])
    box.set_key(start)
    return box


class GiftDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: CampaignWorkspace, party: Sequence[SheetDocument]) -> None:
        super().__init__(parent, tr("Give"), tr("Give"))
        self._workspace, self._party = workspace, party
        purses = Count(c.name for each in party for c in each.value.counters if not is_experience(c))
        self.money = TextField(tr("Money"), tr("120, or -15 to pay"))
        self.counter = TextField(tr("Counter"), tr("Gold"))
        self.counter.setText(next((name for name, _ in purses.most_common(1)), tr("Gold")))
        self.counter.setCompleter(
            QCompleter(list(purses), self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
        )
        self.experience = TextField(tr("Experience"))
        self.loot = TextField(tr("Loot"), tr("3 potions, 20 arrows 0.1 kg"), MAX_TEXT)
        self.reason = TextField(tr("Reason"), tr("For the journal, if you like"))
        self.sharing = {
            self.money: _sharing_box(tr("How money is given"), "shared"),
            self.experience: _sharing_box(tr("How experience is given"), "each"),
            self.loot: _sharing_box(tr("How loot is given"), "shared"),
        }
        self.list = PlainList(tr("Who gets what"), (tr("Name"), tr("Gets")))
        self.list.setSelectionMode(PlainList.SelectionMode.NoSelection)
        self.list.show_lines([(Cell(each.name), Cell("")) for each in party])
        follow_look(self.list, self._size_names)
        self.list.header().setStretchLastSection(True)
        self._ticks = [self.list.lines.item(line) for line in range(len(party))]
        for tick in self._ticks:
            tick.setCheckable(True)
            tick.setCheckState(Qt.CheckState.Checked)
        self.note = label(role="muted", wrap=True)
        self.lay_out(self._form(), self.list, self.note)
        fit_screen(self, 40, 29)
        for field in (*self.sharing, self.counter):
            field.textChanged.connect(self._preview)
        for box in self.sharing.values():
            box.currentIndexChanged.connect(self._preview)
        self.list.lines.itemChanged.connect(self._follow_tick)
        self._preview()
        self.money.setFocus()

    def _size_names(self) -> None:
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        self.list.setColumnWidth(0, em(11))

    def accept(self) -> None:
        try:
            giving.give(
                self._workspace.characters, self._gifts(), self._recipients(), tidy_name(self.reason.text())
            )
        except UserError as error:
            self._say(say_error(error), refused=True)
        else:
            super().accept()

    def _form(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        for line, field in enumerate((*self.sharing, self.reason)):
            grid.addWidget(label(field.accessibleName()), line, 0)
            grid.addLayout(row(field, self.counter) if field is self.money else row(field), line, 1)
            if field in self.sharing:
                grid.addWidget(self.sharing[field], line, 2)
        return grid

    def _recipients(self) -> list[SheetDocument]:
        pairs = zip(self._party, self._ticks, strict=True)
        return [document for document, tick in pairs if tick.checkState() == Qt.CheckState.Checked]

    def _gifts(self) -> list[Gift]:
        """Raises `UserError`."""
        gifts = []
        for field, name in ((self.money, tidy_name(self.counter.text())), (self.experience, _EXPERIENCE)):
            try:
                amount = read_number(field.text(), _AMOUNT) if field.text().strip() else 0
            except UserError as error:
                raise UserError(located(field.accessibleName(), error.problems[0])) from None
            if amount and not name:
                raise UserError(msg("Name the counter that the money goes to."))
            if amount:
                gifts.append(Gift(Counter(name, amount), self.sharing[field].key() == "shared"))
        return gifts + giving.read_loot(self.loot.text(), shared=self.sharing[self.loot].key() == "shared")

    def _follow_tick(self, item: QStandardItem) -> None:
        if not item.column():
            self._preview()

    def _preview(self) -> None:
        recipients, texts = self._recipients(), {}
        party = [each.value for each in recipients]
        try:
            if not party:
                raise UserError(msg("Tick whoever is to receive something."))
            gifts = self._gifts()
            giving.planned_changes(gifts, party)
        except UserError as error:
            self._say(say_error(error), refused=True)
        else:
            table = shares(gifts, party)
            for place, document in enumerate(recipients):
                texts[document] = share_text(gifts, [amounts[place] for amounts in table])
            names = [each.name for each in party]
            notes = (remainder_text(gift, amounts, names) for gift, amounts in zip(gifts, table, strict=True))
            self._say("\n".join(filter(None, notes)))
            self.go.setEnabled(bool(gifts))
        for line, document in enumerate(self._party):
            self.list.lines.item(line, 1).setText(texts.get(document, ""))

    def _say(self, text: str, *, refused: bool = False) -> None:
        self.note.setText(text)
        set_look(self.note, "role", "error" if refused else "muted")
        self.go.setEnabled(not refused)


def give(parent: QWidget, workspace: CampaignWorkspace, links: Sequence[str]) -> None:
    if len(links) > MAX_SHEETS:
        workspace.refused.emit(tr("Give to {limit} characters at most at a time.", limit=MAX_SHEETS))
    elif party := workspace.characters.get_all(links):
        run_dialog(GiftDialog(parent, workspace, party))

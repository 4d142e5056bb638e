"""The strip under a player's sheet. It takes room only for a fight, a request or some news."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QDialog, QFrame

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.remote.player import PlayerSeat
from ls_sheet.app.rolling.roller import RollResult
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.public_view import PublicView
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import Narration
from ls_sheet.rules.remote.calls import is_contest
from ls_sheet.storage.versions.news import News
from ls_sheet.text import shorten
from ls_sheet.ui.players_screen.order_view import OrderView
from ls_sheet.ui.remote.call_card import CallCard
from ls_sheet.ui.remote.company import Company
from ls_sheet.ui.rolls.blow_card import BlowCard
from ls_sheet.ui.shell.commands import add_command
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.basics import GAP, STRETCH, captioned, column, frame, label, row, show_text
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.dialogs import ask, fit_screen, run_dialog
from ls_sheet.ui.widgets.text_fields import TextArea
from ls_sheet.ui.widgets.theme import digits, keep_size
from ls_sheet.wording.blows import blow_line
from ls_sheet.wording.differences import differences
from ls_sheet.wording.entries import entry_words
from ls_sheet.wording.language import first_few, labelled, tr
from ls_sheet.wording.rolls import headline
from ls_sheet.wording.throws import working

ANSWER_KEYS = "Ctrl+Shift+D"
_RULES_LISTED = 12
# Under this width, a request takes the place of the order of play until it is answered.
_BOTH_DIGITS = 60
_NARRATION_LETTERS = 200


class PlayerTable(QFrame):
    def __init__(self, window: MainWindow, blow: BlowCard) -> None:
        super().__init__()
        self._blow = blow
        self._window, self._tables = window, window.workspace.tables
        self._followed: list[SheetDocument] = []
        self._last: RollResult | None = None
        self.banners = Banners()
        self.company = Company(self.banners)
        self.card = CallCard(window.workspace)
        self.card.answered.connect(self._show_answer)
        self.card.dice_bar.button.setToolTip(ANSWER_KEYS)
        self.order = OrderView()
        keep_size(self.order.setMaximumHeight, 9)
        self.turn = label(role="heading", wrap=True)
        self.aim = ComboBox(tr("My attacks go to"), 16)
        self.aim.activated.connect(self._take_aim)
        self._aim_holder = captioned(tr("My attacks go to"), self.aim)
        self._own = frame(column(self.turn, self._aim_holder, STRETCH))
        self._fight = frame(row(self.order, self._own, grow=self.order, gap=2 * GAP, margin=GAP), "card")
        self._line = row(self._fight, self.card)
        self._line.setStretch(0, 2)
        self._line.setStretch(1, 3)
        self.setLayout(column(self.banners, self._line))
        window.quick_row.addWidget(self.company.chip)
        self._command = add_command(window.roll_menu, tr("Answer the MJ"), self._answer, ANSWER_KEYS)
        for signal in (self._tables.changed, self._tables.rules_changed, window.document_chosen):
            signal.connect(self._refresh)
        window.workspace.journal.reloaded.connect(self._show_verdict)
        # The id of the long narration that a banner offers.
        self._passage = ""
        window.workspace.journal.added.connect(self._show_narration)
        for signal in (window.workspace.journal.amended, window.workspace.journal.reloaded):
            signal.connect(self._drop_hidden_passage)
        window.workspace.roller.rolled.connect(self._note_roll)
        window.workspace.blows.changed.connect(self._show_calls)
        self._tables.told.connect(self._tell)
        self._tables.turn_came.connect(self._call_to_play)
        self._refresh()

    @property
    def _seat(self) -> PlayerSeat | None:
        return self._tables.seat_of(self._window.document)

    def explain_rules(self) -> bool:
        """Say whether the current sheet plays by its MJ's rules, and she wanted no more than to see them."""
        seat = self._seat
        if not seat or not seat.notice:
            return False
        found = differences(default_rules(), seat.notice.rules)
        lines = [labelled(each.field, shorten(each.second, 80)) for each in found]
        text = tr("This sheet plays by the house rules of its table, which only the MJ can change.")
        listed = "\n".join(first_few(lines, _RULES_LISTED)) or tr("They are the game's own rules, unchanged.")
        return ask(self, f"{text}\n\n{listed}", [tr("Rules for my other sheets…")], tr("Close")) is None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_fight()

    def _refresh(self) -> None:
        seat, document = self._seat, self._window.document
        self._tables.look_at(document)
        self.company.show_seat(seat)
        self._window.journal_list.keep_room(is_shared=seat is not None)
        view = seat.view if seat else PublicView()
        self.order.show_view(view)
        self._show_calls()
        if seat and document:
            is_acting = any(each.acting and each.name == document.name for each in view.fighters)
            show_text(self.turn, tr("Your turn!") if is_acting else "")
            self.aim.set_choices(
                [("", tr("Choose a target…")), *((name, shorten(name, 16)) for name in seat.targets())]
            )
            self.aim.set_key(seat.aim(document))
            self._aim_holder.setVisible(bool(seat.targets()))

    def _show_calls(self) -> None:
        """Those of all her sheets, since the MJ waits whichever she is looking at."""
        waiting = [(seat, document, call) for seat in self._tables.seats for document, call in seat.calls()]
        asked = [document for _, document, _ in waiting[:1]]
        if asked != self._followed:
            for document in self._followed:
                document.changed.disconnect(self._show_calls)
            for document in asked:
                document.changed.connect(self._show_calls)
            self._followed = asked
        self.card.show_calls(waiting)
        self._own.setVisible(not waiting)
        self._command.setVisible(bool(waiting) or self._blow.has_choice)
        self._show_fight()

    def _answer(self) -> None:
        """A request first, and else her usual defence."""
        if self.card.isHidden():
            self._blow.play_default()
        else:
            self.card.dice_bar.start()

    def _show_fight(self) -> None:
        is_crowded = not self.card.isHidden() and self.width() < digits(_BOTH_DIGITS)
        self._fight.setVisible(bool(self.order.view.fighters) and not is_crowded)

    def _show_answer(self, result: RollResult) -> None:
        """A contest's panel would show the odds against an opponent who is not the one that she faces."""
        if is_contest(ACTIONS[result.roll.action]):
            self.banners.notify("\n".join((headline(result.roll), *working(result.roll, brief=True))))
        else:
            self._window.roll_panels.show_result(result)

    def _note_roll(self, results: list[RollResult]) -> None:
        self._last = results[-1] if results else None

    def _show_verdict(self) -> None:
        """The MJ's program has judged her last roll."""
        last, workspace = self._last, self._window.workspace
        now = last and next((each for each in workspace.journal.rolls if each.id == last.roll.id), None)
        if last and now and entry_words(now).verdict != entry_words(last.roll).verdict:
            self._last = replace(last, roll=now)
            if now.aim and now.others and not now.waits:
                self.banners.notify(blow_line(now))
            elif now.aim:
                return
            elif last.request.documents[0] not in workspace.characters.documents:
                self.banners.notify(headline(now))
            else:
                self._show_answer(self._last)

    def _show_narration(self, entries: list[Entry]) -> None:
        """On half a screen the journal is behind a tab, and its rows are too short for a long passage."""
        told = [each for each in entries if isinstance(each, Narration) and each.author]
        if not told:
            return
        text = tr("“{text}”", text=shorten(told[-1].text, _NARRATION_LETTERS))
        if len(told[-1].text) > _NARRATION_LETTERS:
            self._passage = told[-1].id
            read = (tr("Read it all"), partial(self._read_passage, told[-1].text))
            self.banners.post(Narration, text, [read], serious=False, closable=True)
        elif not self._window.journal_list.isVisible():
            self.banners.notify(text)

    def _read_passage(self, text: str) -> None:
        self.banners.withdraw(Narration)
        dialog, area = QDialog(self), TextArea(tr("Narration"))
        area.setReadOnly(True)
        area.show_text(text)
        dialog.setWindowTitle(tr("Narration"))
        dialog.setLayout(column(area, margin=GAP))
        fit_screen(dialog, 36, 22)
        run_dialog(dialog)

    def _drop_hidden_passage(self) -> None:
        if self._passage and all(each.id != self._passage for each in self._window.workspace.journal.entries):
            self.banners.withdraw(Narration)

    def _take_aim(self) -> None:
        if (seat := self._seat) and self._window.document:
            seat.set_aim(self._window.document, self.aim.key())

    def _tell(self, document: SheetDocument, news: list[News]) -> None:
        self.company.tell(document, news, named=len(self._window.workspace.characters.documents) > 1)

    def _call_to_play(self, document: SheetDocument) -> None:
        QApplication.alert(self._window)
        if document is not self._window.document or self.card.isVisible():
            self.banners.notify(tr("It is the turn of {name}.", name=shorten(document.name)))

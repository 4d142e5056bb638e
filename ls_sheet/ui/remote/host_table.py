"""The MJ's side of a shared table: who is there, and the requests that are open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu

from ls_sheet.app.campaign.remote.asking import Requests
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.rules.campaign.groups import placings
from ls_sheet.rules.remote.calls import Asked
from ls_sheet.rules.rolling.outcomes import outcome_tone
from ls_sheet.storage.versions.news import News
from ls_sheet.text import shorten
from ls_sheet.ui.remote.company import Company
from ls_sheet.ui.rolls.dice_bar import DiceBar
from ls_sheet.ui.shell.commands import add_command
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.basics import GAP, announce, column, icon_button, label, plain_tip, row, set_look
from ls_sheet.ui.widgets.dialogs import run_dialog
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording import rolls as roll_words
from ls_sheet.wording.entries import marks
from ls_sheet.wording.language import labelled, tr
from ls_sheet.wording.numbers import signed
from ls_sheet.wording.remote import call_title, group_result
from ls_sheet.wording.throws import working

ASK_KEYS = "Ctrl+Shift+D"
# Older requests wait their turn, so that the window keeps its room.
_REQUESTS_SHOWN = 3
# A window that has fewer lines than this shows one request.
_TALL_LINES = 30


class RequestLine(QFrame):
    """One open request, with its answers. Answers come best first, and then those who have yet to give one."""

    def __init__(self, workspace: CampaignWorkspace, requests: Requests, key: str) -> None:
        super().__init__()
        self._workspace, self._requests = workspace, requests
        self._shown: object = None
        self.title = label(role="strong", wrap=True)
        self.answers = Flow(centred=True)
        self.dice_bar = DiceBar(workspace, tr("Roll for the absent"), partial(requests.roll_for_absent, key))
        self.close_button = icon_button("x", tr("Close this request"), partial(requests.close, key))
        self.setProperty("role", "card")
        told = column(self.title, self.answers, gap=2)
        self.setLayout(row(told, self.dice_bar, self.close_button, grow=told, margin=GAP))

    def texts(self) -> list[str]:
        return [each.accessibleName() for each in self.answers.widgets]

    def show_request(self, asked: Asked) -> None:
        shown = map(self._workspace.secrecy.shown_entry, self._requests.answers(asked).values())
        rolls = [roll for roll in shown if roll]
        if self._shown == (asked, rolls):
            return
        self._shown, call = (asked, rolls), asked.call
        title = call_title(call, asked.subject, next(iter(call.parts.values())))
        standing = [roll for roll in rolls if not roll.withdrawn]
        self.title.setText(
            " · ".join(filter(None, (title, call.context, group_result(standing, len(asked.waiting)))))
        )
        chips = []
        for placing in placings(rolls):
            roll = rolls[placing.member]
            margin = "" if placing.margin is None or roll.damage else f" ({signed(placing.margin)})"
            verdict = tr("withdrawn") if roll.withdrawn else roll_words.verdict(roll) + margin
            chips.append(label(labelled(shorten(roll.who), verdict), "badge"))
            chips[-1].setToolTip(plain_tip("\n".join((*working(roll), *marks(roll)))))
            set_look(chips[-1], "tone", "neutral" if roll.withdrawn else outcome_tone(roll.outcome))
        for key in asked.waiting:
            chips.append(label(tr("{name}: waiting…", name=shorten(asked.names[key])), "muted"))
        for chip in chips:
            chip.setAccessibleName(chip.text())
        self.answers.set_widgets(chips)
        self.dice_bar.setVisible(bool(asked.waiting))
        announce(self, ". ".join((self.title.text(), *self.texts())))


class HostTable(QFrame):
    def __init__(
        self,
        window: MainWindow,
        workspace: CampaignWorkspace,
        news: Banners,
        menu: QMenu,
        explain: Callable[[], None],
    ) -> None:
        """`explain` tells again which folder to share."""
        super().__init__()
        self._window, self._workspace, self._explain = window, workspace, explain
        self._last_action = ""
        self.lines: dict[str, RequestLine] = {}
        self._column = column()
        self.setLayout(self._column)
        self.company = Company(news, self._add_commands)
        self._command = add_command(menu, tr("Ask for a roll…"), self.ask, ASK_KEYS)
        self.ask_button = icon_button("hand", f"{tr('Ask for a roll…')} ({ASK_KEYS})", self.ask)
        window.quick_row.addWidget(self.company.chip)
        window.quick_row.addWidget(self.ask_button)
        for signal in (workspace.sharing.changed, workspace.secrecy.mask_changed, workspace.journal.amended):
            signal.connect(self._refresh)
        workspace.sharing.told.connect(self._tell)
        self._refresh()

    def ask(self) -> None:
        from ls_sheet.ui.remote.ask_dialog import AskDialog

        if host := self._workspace.sharing.host:
            dialog = AskDialog(
                self._window, self._workspace, host, self._window.selection(), self._last_action
            )
            # Such as a test that was clicked in the scenario.
            panel = self._window.roll_panels.panel
            if panel.isVisible() and panel.document in host.documents and panel.form.given():
                dialog.start_from(panel.action, panel.form.given())
            if run_dialog(dialog):
                self._last_action = dialog.action.id

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._refresh()

    def _add_commands(self, menu: QMenu) -> None:
        # Not the command itself: PySide takes every action of a menu that is cleared for deleted.
        keys = self._command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        menu.addAction(f"{self._command.text()}\t{keys}", self.ask)
        menu.addAction(tr("What is shared…"), self._explain)

    def _refresh(self) -> None:
        host = self._workspace.sharing.host
        self.company.show_seat(host)
        self._command.setVisible(host is not None)
        self.ask_button.setVisible(host is not None)
        most = _REQUESTS_SHOWN if self._window.height() >= em(_TALL_LINES) else 1
        shown = {each.call.id: each for each in (host.requests.open() if host else [])[-most:]}
        for key in self.lines.keys() - shown.keys():
            self._column.removeWidget(line := self.lines.pop(key))
            line.hide()
            line.deleteLater()
        for position, (key, asked) in enumerate(shown.items()):
            if host and key not in self.lines:
                self.lines[key] = RequestLine(self._workspace, host.requests, key)
                self._column.insertWidget(position, self.lines[key])
            self.lines[key].show_request(asked)
        self.setVisible(bool(shown))

    def _tell(self, document: SheetDocument, news: list[News]) -> None:
        self.company.tell(document, news, named=True)

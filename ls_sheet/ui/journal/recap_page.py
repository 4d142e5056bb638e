"""The evening as players would read it: its summary, or its full recap beside what that leaves out."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QMenu, QTextBrowser, QWidget

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.public import public_entries
from ls_sheet.rules.journal.recap import is_preparation, omissions
from ls_sheet.storage.journal.index import Filter
from ls_sheet.ui.journal.commands import add_format_commands
from ls_sheet.ui.journal.exporting import export_text
from ls_sheet.ui.journal.table_model import JournalTable
from ls_sheet.ui.widgets.basics import GAP, MARGIN, STRETCH, check_box, column, frame, label, row
from ls_sheet.ui.widgets.theme import em, follow_look
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.markup import MARKUP_OF_SUFFIX, MARKUPS, Markup
from ls_sheet.wording.recap import omissions_post, recap_post
from ls_sheet.wording.summary import summary_post


def _reader(name: str, empty: str) -> QTextBrowser:
    view = QTextBrowser(openLinks=False)
    view.setPlaceholderText(empty)
    view.setFrameShape(QTextBrowser.Shape.NoFrame)
    view.setAccessibleName(name)
    follow_look(view, lambda: view.document().setIndentWidth(em(1.2)))
    return view


def _show(view: QTextBrowser, markdown: str) -> None:
    """The user's place in the text is kept."""
    position = view.verticalScrollBar().value()
    view.setMarkdown(markdown)
    view.verticalScrollBar().setValue(position)


class RecapPage(QWidget):
    """The journal's page for the summary and the recap. It follows the filter on the evening."""

    def __init__(self, model: JournalTable, workspace: Workspace) -> None:
        super().__init__()
        self._model, self._workspace = model, workspace
        self.preview = _reader(tr("What the players read"), "")
        self.left_out = _reader(tr("What is left out, and why"), tr("Nothing is left out."))
        self.in_full = check_box(tr("Every roll and move"))
        self.in_full.toggled.connect(self.refresh)
        heading = row(label(self.preview.accessibleName(), "caption"), STRETCH, self.in_full)
        told, self._reasons = (
            frame(column(top, view, grow=view, margin=GAP), "card")
            for top, view in (
                (heading, self.preview),
                (label(self.left_out.accessibleName(), "caption"), self.left_out),
            )
        )
        layout = row(told, self._reasons, gap=MARGIN)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def latest_evening(self) -> int | None:
        """The latest at which there was play."""
        for evening, rows in groupby(self._model.whole.rows, lambda row: row.traits.evening):
            if not is_preparation(row.entry for row in rows):
                return int(evening)
        return None

    def refresh(self) -> None:
        evenings, explains = self._evenings(), self._model.filter.secrets and self.in_full.isChecked()
        nothing_notable = tr("Nothing stood out. Tick “{box}” to read it all.", box=self.in_full.text())
        is_empty = self.in_full.isChecked() or not evenings
        self.preview.setPlaceholderText(tr("There is nothing to tell.") if is_empty else nothing_notable)
        _show(self.preview, self._written(evenings, "markdown"))
        left_out = omissions(entry for evening in evenings for entry in evening) if explains else []
        _show(self.left_out, omissions_post(left_out, "markdown"))
        self._reasons.setVisible(explains)

    def fill_copy_menu(self, menu: QMenu) -> None:
        posting = self._workspace.posting
        add_format_commands(menu, posting, lambda: posting.copy_post(self._post(posting.markup)))

    def fill_export_menu(self, menu: QMenu, done: Callable[[str], object]) -> None:
        for markup, name in MARKUPS.items():
            suffix = next(suffix for suffix in MARKUP_OF_SUFFIX if MARKUP_OF_SUFFIX[suffix] == markup)
            export = partial(
                export_text, self, f"recap{suffix}", say(name), partial(self._post, markup), done
            )
            menu.addAction(tr("Export as {format}…", format=name), export)

    def _evenings(self) -> list[list[Entry]]:
        wanted = self._model.filter
        rows = Filter(evening=wanted.evening, elsewhere=wanted.elsewhere).apply(self._model.whole.rows)
        return [
            self._workspace.journal.with_npcs([row.entry for row in evening])
            for _, evening in groupby(reversed(rows), lambda row: row.traits.evening)
        ]

    def _written(self, evenings: list[list[Entry]], markup: Markup) -> str:
        write = recap_post if self.in_full.isChecked() else summary_post
        return write(map(public_entries, evenings), markup)

    def _post(self, markup: Markup) -> str:
        return self._written(self._evenings(), markup) or tr("There is nothing to tell.")

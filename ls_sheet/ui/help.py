"""The guide that F1 opens, and the About box."""

import platform

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QTextCursor, QTextTable, QTextTableFormat
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from ls_sheet import __version__
from ls_sheet.resources import resource
from ls_sheet.ui.widgets.basics import GAP, MARGIN, STRETCH, button, column, frame, icon_label, label, row
from ls_sheet.ui.widgets.dialogs import fit_screen, run_dialog
from ls_sheet.ui.widgets.theme import colour, em, follow_look
from ls_sheet.wording.language import language, tr

_CHAPTER = "\n## "


def guide_chapters(code: str) -> dict[str, str]:
    """Title → Markdown, for each second-level heading of the guide in that language."""
    text = resource("guide", f"{code}.md").read_text(encoding="utf-8")
    return {chapter.partition("\n")[0]: f"## {chapter}" for chapter in text.split(_CHAPTER)[1:]}


class GuideDialog(QDialog):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Guide"))
        self._chapters = guide_chapters(language())
        self.contents = QListWidget()
        self.contents.setAccessibleName(tr("Chapters"))
        self.contents.addItems(list(self._chapters))
        follow_look(self, self._size_contents)
        self.page = QTextBrowser()
        self.page.setAccessibleName(tr("Guide"))
        self.page.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.page.setOpenLinks(False)
        pages = row(
            frame(column(self.contents, margin=GAP), "card"), frame(column(self.page, margin=MARGIN), "card")
        )
        pages.setStretch(1, 1)
        self.setLayout(
            column(pages, row(STRETCH, button(tr("Close"), self.close)), grow=pages, margin=MARGIN)
        )
        self.contents.currentTextChanged.connect(self._show_chapter)
        self.contents.setCurrentRow(0)
        fit_screen(self, 52, 35)

    def _size_contents(self) -> None:
        self.contents.setSpacing(em(0.2))
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + em(1.5))

    def _show_chapter(self, title: str) -> None:
        self.page.setMarkdown(self._chapters[title])
        follow_look(self, self._format_page)

    def _format_page(self) -> None:
        document = self.page.document()
        # Qt's Markdown packs paragraphs tightly, and draws tables with raised borders.
        block = document.begin()
        while block.isValid():
            cursor, spacing = QTextCursor(block), block.blockFormat()
            if not cursor.currentTable():
                spacing.setBottomMargin(em(0.6))
                spacing.setLineHeight(115, spacing.LineHeightTypes.ProportionalHeight.value)
                cursor.setBlockFormat(spacing)
            block = block.next()
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setBorderCollapse(True)
                look.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
                look.setBorderBrush(colour("line"))
                look.setCellPadding(em(0.25))
                table.setFormat(look)


def show_about(parent: QWidget | None) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("About ls-sheet"))
    logo = icon_label("ls-sheet", lines=4)
    paragraphs = (
        tr("A character sheet and dice roller for players and MJs. It never uses the network."),
        tr(
            "Its rules come from two French role-playing games: the dice rolls of Lights and Shadows, and the "
            "“Autres actions” of a science-fiction game. Both belong to their authors."
        ),
        tr("This program is unofficial: it is not published by those authors."),
        tr(
            "Made with Qt {qt} and PySide6 (LGPL v3), on Python {python}. The icons are from Lucide (ISC licence).",
            qt=qVersion(),
            python=platform.python_version(),
        ),
    )
    close = button(tr("Close"), dialog.accept)
    close.setDefault(True)
    text = column(
        label(f"ls-sheet {__version__}", "title"),
        *(label(paragraph, wrap=True) for paragraph in paragraphs),
        row(STRETCH, close),
        gap=MARGIN,
    )
    layout = row(logo, text, grow=text, gap=2 * MARGIN, margin=2 * MARGIN)
    layout.setAlignment(logo, Qt.AlignmentFlag.AlignTop)
    dialog.setLayout(layout)
    dialog.resize(em(34), layout.totalHeightForWidth(em(34)))
    run_dialog(dialog)

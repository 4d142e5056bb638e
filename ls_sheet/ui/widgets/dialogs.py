"""Questions and file choosers. Text is always plain, and Escape always answers "no"."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

# Through the module, so that the dialog classes are loaded when they are used, not at start-up.
from PySide6 import QtWidgets
from PySide6.QtCore import QCoreApplication, QObject, QSize, QStandardPaths, Qt, QTimer, QTranslator
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from ls_sheet.messages import UserError, msg
from ls_sheet.ui.widgets.basics import literal
from ls_sheet.ui.widgets.theme import apply_style_sheet, em
from ls_sheet.wording.language import first_few, say, say_error, tr

T = TypeVar("T")
_MAX_PROBLEM_LINES = 8
_RETRY_MS = 500
# In pixels.
_FIRST_WINDOW = QSize(1366, 860)
_TITLE_BAR, _WAYLAND_PANELS = 30, 100
_MISSING_WORDS = {
    words.template: words for words in (msg("&Look in:"), msg("Files of &type:"), msg("Folder"), msg("Drive"))
}


def message_box(parent: QWidget | None, sign: QtWidgets.QMessageBox.Icon, text: str) -> QtWidgets.QMessageBox:
    box = QtWidgets.QMessageBox(sign, "ls-sheet", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    if parent is None:
        apply_style_sheet(box)
    return box


def run_dialog(dialog: QDialog) -> bool:
    """Run a modal dialog, whose widgets can still be read afterwards, until control returns to Qt."""
    # A modal dialog blocks every key of its window. It is lent the window's own actions, such as F1.
    owner: QWidget = dialog
    while parent := owner.parentWidget():
        owner = parent
    dialog.addActions(owner.actions())
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def once_no_dialog_is_open(owner: QObject, work: Callable[[], object]) -> None:
    """For work that may replace the window. It runs from the event loop, never inside a menu or a modal dialog."""

    def attempt() -> None:
        if QApplication.activeModalWidget():
            QTimer.singleShot(_RETRY_MS, owner, attempt)
        else:
            work()

    QTimer.singleShot(0, owner, attempt)


def ask(parent: QWidget | None, question: str, answers: Sequence[str], way_back: str = "") -> int | None:
    """The position of the chosen answer, or `None` for Cancel. The first answer is the default.

    `way_back` renames Cancel, where that word could be taken for one of the answers.
    """
    box = message_box(parent, QtWidgets.QMessageBox.Icon.Question, question)
    buttons = [
        box.addButton(literal(answer), QtWidgets.QMessageBox.ButtonRole.AcceptRole) for answer in answers
    ]
    cancel = box.addButton(QtWidgets.QMessageBox.StandardButton.Cancel)
    if way_back:
        cancel.setText(way_back)
    box.setDefaultButton(buttons[0])
    run_dialog(box)
    return next((index for index, each in enumerate(buttons) if each is box.clickedButton()), None)


def problem_text(error: UserError) -> str:
    return "\n".join(first_few(say_error(error).splitlines(), _MAX_PROBLEM_LINES))


def show_error(parent: QWidget | None, error: UserError) -> None:
    run_dialog(message_box(parent, QtWidgets.QMessageBox.Icon.Warning, problem_text(error)))


@contextmanager
def showing_errors(parent: QWidget | None) -> Iterator[None]:
    """Show a `UserError` that is raised inside as a dialog, and go on after the block."""
    try:
        yield
    except UserError as error:
        show_error(parent, error)


def screen_room(window: QWidget) -> QSize:
    """The most that a window's contents may take of its screen."""
    # Wayland gives the whole screen as available, so room is left for a panel and a dock.
    panels = _WAYLAND_PANELS if QApplication.platformName().startswith("wayland") else 0
    return window.screen().availableSize() - QSize(0, _TITLE_BAR + panels)


def fit_screen(dialog: QWidget, width_lines: float, height_lines: float) -> None:
    """Size a window in lines of text, within the screen."""
    dialog.resize(QSize(em(width_lines), em(height_lines)).boundedTo(screen_room(dialog)))


def size_first_window(window: QWidget) -> None:
    """Give a main window that has no remembered size its own, or the whole of a small screen."""
    size = _FIRST_WINDOW.boundedTo(screen_room(window))
    window.resize(size)
    if size != _FIRST_WINDOW and QApplication.platformName().startswith("wayland"):
        # Only the compositor knows how much room its panels really leave.
        window.setWindowState(Qt.WindowState.WindowMaximized)


def documents_folder() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


def files_filter(kind: str, *suffixes: str) -> str:
    patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in suffixes)
    return f"{kind} ({patterns});;{tr('All files')} (*)"


def json_filter() -> str:
    return files_filter(tr("ls-sheet files"), ".json")


class _MissingWords(QTranslator):
    """Labels of Qt's own file dialog, which its French catalogue lacks."""

    def isEmpty(self) -> bool:
        return False

    def translate(self, context: str, source: str, disambiguation: str | None = None, n: int = -1) -> Any:
        return say(_MISSING_WORDS[source]) if source in _MISSING_WORDS else None


def _asked(ask_qt: Callable[..., T], *arguments: object) -> T:
    words = _MissingWords()
    QCoreApplication.installTranslator(words)
    try:
        return ask_qt(*arguments)
    finally:
        QCoreApplication.removeTranslator(words)


def choose_files(parent: QWidget, title: str, name_filter: str, folder: Path | None = None) -> list[Path]:
    names, _ = _asked(
        QtWidgets.QFileDialog.getOpenFileNames, parent, title, str(folder or documents_folder()), name_filter
    )
    return [Path(name) for name in names]


def choose_file(parent: QWidget, title: str, name_filter: str) -> Path | None:
    name, _ = _asked(
        QtWidgets.QFileDialog.getOpenFileName, parent, title, str(documents_folder()), name_filter
    )
    return Path(name) if name else None


def choose_folder(parent: QWidget, title: str) -> Path | None:
    name = _asked(QtWidgets.QFileDialog.getExistingDirectory, parent, title, str(documents_folder()))
    return Path(name) if name else None


def choose_destination(parent: QWidget, title: str, name_filter: str, suggestion: Path) -> Path | None:
    """The path always ends in the suggestion's suffix, and replacing a file is always confirmed."""
    name, _ = _asked(QtWidgets.QFileDialog.getSaveFileName, parent, title, str(suggestion), name_filter)
    if not name:
        return None
    if Path(name).suffix.lower() == suggestion.suffix:
        return Path(name)
    path = Path(name + suggestion.suffix)
    question = tr("“{name}” already exists. Replace it?", name=path.name)
    return None if path.exists() and ask(parent, question, [tr("Replace")]) is None else path

"""What the player's window and the MJ's share. A subclass lays the parts out and fills the File menu."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QWidget

from ls_sheet.app.documents.document import Document, SheetDocument
from ls_sheet.app.documents.drafts import is_draft
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.storage.disk.file_names import safe_stem
from ls_sheet.ui.dialogs.files.merges import MergeBanners
from ls_sheet.ui.dialogs.files.problems import ProblemBanners
from ls_sheet.ui.dialogs.files.twins import TwinsBanner
from ls_sheet.ui.difficulty.panel import DifficultyTable
from ls_sheet.ui.journal.side_list import JournalList
from ls_sheet.ui.rolls.panels import RollPanels
from ls_sheet.ui.rolls.quick_line import Command, QuickLine
from ls_sheet.ui.sheet.portrait_files import is_picture, set_portrait
from ls_sheet.ui.sheet.view import SheetView
from ls_sheet.ui.shell.commands import enable_sheet_commands, menu_commands
from ls_sheet.ui.shell.session import WindowSession
from ls_sheet.ui.shell.side_dialogs import SideDialogs
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.basics import GAP, button, column, frame, row
from ls_sheet.ui.widgets.dialogs import (
    ask,
    choose_destination,
    documents_folder,
    json_filter,
    run_dialog,
    showing_errors,
    size_first_window,
)
from ls_sheet.ui.widgets.elided import ElidedButton
from ls_sheet.ui.widgets.tab_order import move_focus
from ls_sheet.ui.widgets.text_fields import enter_fields
from ls_sheet.wording.language import tr, trn

if TYPE_CHECKING:
    from ls_sheet.ui.library.dialog import LibraryDialog
    from ls_sheet.ui.scenes.windows import SceneWindows

_NESTED_LAYOUTS = 20


def unsaved_warning(workspace: Workspace) -> str:
    if not workspace.watched.all_is_safe():
        return tr("Some changes could not be saved anywhere, and closing now would lose them.")
    return tr(
        "Some changes could not be saved to their file. A copy is kept, and is offered at the next start."
    )


class MainWindow(QMainWindow):
    """The base of both windows.

    Parts to lay out: `difficulty`, `roll_panels`, `journal_list`, `quick_bar`, and sheets from `make_sheet_view`.
    """

    document_chosen = Signal()

    def __init__(self, session: WindowSession, workspace: Workspace) -> None:
        super().__init__()
        self.session = session
        self.workspace = workspace
        self.document: SheetDocument | None = None
        self._splitters: dict[str, QSplitter] = {}
        self.side_dialogs = SideDialogs(self, workspace)
        self.banners = Banners()
        self.difficulty = DifficultyTable(workspace)
        self.roll_panels = RollPanels(workspace)
        self.journal_list = JournalList(workspace)
        self.journal_list.browse_wanted.connect(self.side_dialogs.browse_journal)
        self.quick_line = QuickLine(workspace, self.roll_panels, self.commands, self.selection)
        self.quick_line.refused.connect(self._show_refusal)
        self.rules_chip = button(
            tr("House rules"), self.edit_house_rules, "warning-chip", "scale", ElidedButton
        )
        self.rules_chip.setToolTip(tr("House rules are in force. Click to see them."))
        self.scenes_chip = button(tr("Scenes"), self.show_scenes, "chip", "flag", ElidedButton)
        self.quick_row = row(self.quick_line, self.scenes_chip, self.rules_chip, grow=self.quick_line)
        self.quick_bar = frame(self.quick_row)
        ProblemBanners(workspace, session.renames, self.banners, self.save_as)
        MergeBanners(workspace, self.banners)
        TwinsBanner(workspace, self.banners)
        workspace.refused.connect(self._show_refusal)
        workspace.house_rules.changed.connect(self._show_chips)
        workspace.scenes.document.changed.connect(self._show_chips)
        self._show_chips()
        self.setAcceptDrops(True)

        bar = self.menuBar()
        bar.setAccessibleName(tr("Menus"))
        self.file_menu = bar.addMenu(tr("&File"))
        self.edit_menu = bar.addMenu(tr("&Edit"))
        self.roll_menu = bar.addMenu(tr("&Roll"))
        self.scenes_menu = bar.addMenu(tr("&Scenes"))
        self.view_menu = bar.addMenu(tr("&View"))
        self.help_menu = bar.addMenu(tr("&Help"))

    # For subclasses to define

    def open_paths(self, paths: Sequence[Path]) -> None:
        """Files or folders that were dropped on the window, or handed over by the system."""
        raise NotImplementedError

    def show_character(self, link: str) -> None:
        """Bring one of `workspace.characters.choices()` into view."""
        raise NotImplementedError

    def start_finding(self) -> None:
        raise NotImplementedError

    def scene_cast(self) -> Sequence[SheetDocument]:
        """Who a new scene starts with."""
        return [self.document] if self.document else []

    # For subclasses to call

    def set_content(self, content: QWidget) -> None:
        # Messages go below: above, one that comes or expires would slide another row under the mouse.
        self.body = column(content, self.banners, grow=content, margin=GAP)
        self.setCentralWidget(frame(self.body))

    def splitter(self, name: str, orientation: Qt.Orientation = Qt.Orientation.Horizontal) -> QSplitter:
        """A splitter whose sizes come back at the next start."""
        self._splitters[name] = QSplitter(orientation, childrenCollapsible=False, handleWidth=GAP)
        return self._splitters[name]

    def make_sheet_view(self, document: SheetDocument) -> SheetView:
        view = SheetView(document, self.workspace)
        view.rolled.connect(self.roll_panels.open_row)
        view.previewed.connect(self.roll_panels.preview)
        view.action_chosen.connect(self.roll_panels.open)
        view.face_typed.connect(self._take_face)
        view.progress_wanted.connect(self.side_dialogs.show_progress)
        view.character_wanted.connect(self.show_character)
        return view

    def set_document(self, document: SheetDocument | None) -> None:
        """Make `document` the one that the table, the panels and the menus act on."""
        self.document = document
        self.difficulty.set_document(document)
        self.roll_panels.set_document(document)
        enable_sheet_commands(self.menuBar(), document is not None)
        self._show_chips()
        self.document_chosen.emit()

    def selection(self) -> Sequence[str]:
        """The links of the characters that are selected, in a window that can select several."""
        return ()

    def commands(self) -> Iterable[Command]:
        yield from menu_commands(self.menuBar())
        for link, name in self.workspace.characters.choices():
            yield Command(name, tr("Character"), partial(self.show_character, link))

    def save_as(self, document: SheetDocument) -> bool:
        folder = (
            documents_folder()
            if is_draft(document) or not document.path.parent.is_dir()
            else document.path.parent
        )
        path = choose_destination(
            self, tr("Save As…"), json_filter(), folder / f"{safe_stem(document.value.name)}.json"
        )
        if path is None:
            return False
        with showing_errors(self):
            self.workspace.characters.require_not_open(path, document)
            self.workspace.characters.save_as(document, path)
            return True
        return False

    # Commands

    def roll_open_panel(self) -> None:
        self.roll_panels.roll_current()

    def start_quick_roll(self) -> None:
        self.activateWindow()
        self.quick_line.setFocus()
        self.quick_line.selectAll()

    def explore_odds(self) -> None:
        self.side_dialogs.explore_odds(
            self.document, str(self.roll_panels.panel.form.given().get("skill", ""))
        )

    def show_library(self) -> None:
        from ls_sheet.ui.library.dialog import LibraryDialog

        self.side_dialogs.show(LibraryDialog, self._make_library)

    def _make_library(self, parent: QWidget) -> "LibraryDialog":
        from ls_sheet.ui.library.dialog import LibraryDialog

        dialog = LibraryDialog(self.workspace, lambda: self.document, parent)
        self.document_chosen.connect(dialog.follow)
        return dialog

    def edit_house_rules(self) -> None:
        from ls_sheet.ui.dialogs.house_rules.dialog import HouseRulesDialog

        dialog = HouseRulesDialog(self.workspace, self, self.roll_panels.game)
        if run_dialog(dialog):
            self.workspace.set_rules(dialog.rules)

    def show_history(self, document: Document[Any]) -> bool:
        """Offer a document's earlier versions, and say whether one was restored."""
        from ls_sheet.ui.dialogs.files.versions import HistoryDialog

        dialog = HistoryDialog(self, document.file, self.workspace.secrecy)
        if restored := run_dialog(dialog):
            document.restore(dialog.chosen)
        return restored

    @cached_property
    def scenes(self) -> "SceneWindows":
        from ls_sheet.ui.scenes.windows import SceneWindows

        return SceneWindows(self.workspace, self.roll_panels, self)

    def start_scene(self, scene: str, documents: Sequence[SheetDocument] | None = None) -> None:
        self.scenes.set_up(scene, self.scene_cast() if documents is None else documents)

    def show_scenes(self) -> None:
        if self.workspace.scenes.runs:
            self.scenes.show_all()
        else:
            self.banners.notify(tr("No scene is in progress. The Scenes menu starts one."))

    def show_scene_history(self) -> None:
        if self.show_history(self.workspace.scenes.document):
            self.show_scenes()

    # Layout and closing

    def layout_state(self) -> dict[str, str]:
        states = {name: splitter.saveState() for name, splitter in self._splitters.items()}
        states["window"] = self.saveGeometry()
        panels = self.scenes.panels() if self.workspace.scenes.runs else []
        states["scenes"] = QByteArray("\n".join(each.run.id for each in panels).encode())
        return {
            f"{type(self).__name__}.{name}": bytes(state.toBase64().data()).decode()
            for name, state in states.items()
        }

    def restore_layout(self, layout: dict[str, str]) -> None:
        def saved(name: str) -> QByteArray:
            return QByteArray.fromBase64(layout.get(f"{type(self).__name__}.{name}", "").encode())

        if not self.restoreGeometry(saved("window")):
            size_first_window(self)
        for name, splitter in self._splitters.items():
            splitter.restoreState(saved(name))
        if self.workspace.scenes.runs:
            ids = bytes(saved("scenes").data()).decode(errors="replace").split("\n")
            QTimer.singleShot(0, self, lambda: self.scenes.show_again(ids))

    def save_now(self) -> bool:
        """Save everything, the field that is being typed in too, and say whether it all reached its file."""
        enter_fields(self)
        return self.workspace.flush()

    def may_close(self) -> bool:
        """Save everything. What could not be saved is never dropped without a question."""
        if self.save_now():
            return True
        return (
            ask(self, unsaved_warning(self.workspace), [tr("Close anyway")], tr("Keep it open")) is not None
        )

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            # A change of size climbs one nested layout at each turn of the event loop, and Qt would paint each stage.
            for _ in range(_NESTED_LAYOUTS):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.may_close():
            self.session.remember()
            event.accept()
        else:
            event.ignore()

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_focus(self, forward=next) or super().focusNextPrevChild(next)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if self.document and len(paths) == 1 and is_picture(paths[0]):
            set_portrait(self.document, paths[0])
        else:
            self.open_paths(paths)

    def _take_face(self, action: str, given: Given, digit: str) -> None:
        self.roll_panels.open(action, given).dice_bar.start_face(digit)

    def _show_refusal(self, text: str) -> None:
        self.banners.notify(text, serious=True)

    def _show_chips(self) -> None:
        self.rules_chip.setVisible(self.workspace.has_house_rules(self.document))
        count = len(self.workspace.scenes.runs)
        self.scenes_chip.setText(trn("{count} scene", "{count} scenes", count))
        self.scenes_chip.setVisible(count > 0)

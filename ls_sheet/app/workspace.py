"""All that one program has open: house rules, characters, journal and scenes. It needs no window."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.autosave import AutosavedFile
from ls_sheet.app.documents.document import Document, SheetDocument
from ls_sheet.app.documents.journal_writer import JournalWriter
from ls_sheet.app.documents.open_documents import OpenDocuments
from ls_sheet.app.documents.rescue import Rescuer
from ls_sheet.app.documents.twins import Twins
from ls_sheet.app.documents.undo import UndoStack
from ls_sheet.app.documents.watched_files import WatchedFiles
from ls_sheet.app.journal.chronicle import Chronicle
from ls_sheet.app.journal.posting import Posting
from ls_sheet.app.remote.tables import Tables
from ls_sheet.app.rolling.blows import Blows
from ls_sheet.app.rolling.faints import Faints
from ls_sheet.app.rolling.playing import PlayedAction
from ls_sheet.app.rolling.roller import Request, Roller
from ls_sheet.app.rolling.scenes import SceneRunner
from ls_sheet.app.rolling.state_moves import make_round_moves
from ls_sheet.app.secrecy import Secrecy
from ls_sheet.dice.sources import FaceSource
from ls_sheet.messages import Message, msg
from ls_sheet.rules.house.house_rules import HouseRules, default_rules
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.scenes.run import SceneRuns
from ls_sheet.rules.sheet.states import next_turn
from ls_sheet.storage.journal.lines import JOURNAL_FILE
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.formats import RULES, SCENES, Format
from ls_sheet.storage.preferences import path_of_uri
from ls_sheet.storage.versions.tracked import TrackedFile
from ls_sheet.storage.versions.waiting import Waiting
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.app.library.library import Library


class Workspace(QObject):
    """A player's workspace. It owns all its Qt objects, and `close` destroys them."""

    # Something that the user asked for was not done: the argument says why.
    refused = Signal(str)

    # Whether this is an MJ's workspace, the only kind that has secrets.
    is_campaign = False

    def __init__(
        self,
        folder: Path,
        rules_file: Path | None = None,
        seed: int | None = None,
        parent: QObject | None = None,
    ) -> None:
        super().__init__(parent)
        with suppress(OSError):  # The first save reports it.
            folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.undo_stack = UndoStack(self)
        self.secrecy = Secrecy(self, available=self.is_campaign)
        self.journal = JournalWriter(folder / JOURNAL_FILE, self.secrecy, self)
        self.watched = WatchedFiles(self.journal, Rescuer(folder if self.is_campaign else None), self)
        self.watched.refused.connect(self.refused)
        self.house_rules: Document[HouseRules] = self._own_document(
            rules_file or folder / "rules.json", RULES, default_rules(), msg("House rules")
        )
        self.characters = self._open_characters()
        self.chronicle = Chronicle(self.journal, self.characters, self.secrecy)
        self.chronicle.refused.connect(self.refused)
        self.watched.arrived.connect(self.chronicle.follow_news)
        self.posting = Posting(self.journal)
        self.roller = Roller(self.house_rules, self.characters, self.chronicle, self.secrecy, seed)
        self.faints = Faints(self.roller)
        self.roller.begin_use = self._begin_use
        self.blows = Blows(self.roller, self.faints)
        scenes = self._own_document(folder / "scenes.json", SCENES, SceneRuns(), msg("Scenes"))
        self.scenes = SceneRunner(scenes, self.roller)
        self.characters.moved.connect(self.scenes.follow_moves)
        self.tables = Tables(self.roller, self.watched)
        # Whatever shows rules follows that signal, and asks `rules_for` its sheet.
        self.tables.rules_changed.connect(self.house_rules.changed)
        if not self.is_campaign:
            self.tables.start()
            self.twins = Twins(self.characters)
            self.characters.changed.connect(self.twins.look_soon)
            self.watched.polling.connect(self.twins.look_soon)

    @property
    def rules(self) -> HouseRules:
        return self.house_rules.value

    @cached_property
    def library(self) -> "Library":
        from ls_sheet.app.library.library import Library

        return Library(self.undo_stack, self.watched)

    def rules_for(self, *documents: SheetDocument | None) -> HouseRules:
        """Those of the MJ for a sheet at a shared table, and otherwise this workspace's own."""
        return self.roller.rules_for(*documents)

    def has_house_rules(self, document: SheetDocument | None = None) -> bool:
        return replace(self.rules_for(document), unknown={}) != default_rules()

    def set_rules(self, rules: HouseRules) -> None:
        self.house_rules.edit(tr("House rules"), lambda _: rules)

    def next_turn(self, *, may_begin: bool = True) -> None:
        """Count down the states of every open sheet, except those in the MJ's fight, where he does the counting."""
        with self.undo_stack.step(tr("Next turn")):
            for document in self.characters.documents:
                if self.is_in_mjs_fight(document):
                    self.refused.emit(
                        tr("The MJ passes the turns of {name} in this fight.", name=document.name)
                    )
                else:
                    self._pass_turn_of(document)

    def is_in_mjs_fight(self, document: SheetDocument) -> bool:
        seat = self.tables.seat_of(document)
        return bool(seat and any(each.name == document.name for each in seat.view.fighters))

    def side_of(self, document: SheetDocument) -> str:
        """Characters of one side are allies."""
        return "party" if document.value.kind == "player" else "foes"

    def _pass_turn_of(self, document: SheetDocument) -> None:
        make_round_moves(self.roller, document, self.refused.emit)
        document.edit(tr("Next turn"), next_turn)

    def settle_old_copies(self, *, go_back: bool) -> None:
        """Forget the old copies that landed, or `go_back` to them all in one undo step."""
        self._settle(lambda file: file.old_copy, go_back=go_back)

    def settle_replaced(self, *, go_back: bool) -> None:
        """Keep the files of unknown origin that replaced ours, or `go_back` to ours in one undo step."""
        self._settle(lambda file: file.replaced, go_back=go_back)

    def _settle(self, question: Callable[[TrackedFile[Any]], Waiting[Any]], *, go_back: bool) -> None:
        with self.undo_stack.step(tr("Restore an earlier version")):
            for document in self.watched.with_merges_to_review():
                waiting = question(document.file.tracked)
                if version := waiting.value:
                    document.file.forget(waiting)
                    if go_back:
                        document.restore(version)

    def settle_older_files(self, *, bring_back: bool) -> None:
        """Keep the files that were found older as they are, or `bring_back` what they lack. Raises `UserError`."""
        with self.undo_stack.step(label := tr("Bring back the later changes")):
            for document in self.watched.with_merges_to_review():
                if later := document.file.tracked.later:
                    if bring_back:
                        document.merge_copy(label, later.path)
                    document.file.forget(later)
        self.journal.settle_later_lines(bring_back=bring_back)

    def vanished_sheets(self) -> list[SheetDocument]:
        """Those that a campaign keeps, though someone took their files out of the shared folder."""
        return []

    def settle_vanished(self, *, put_back: bool) -> None:
        """Write them there again, or else move them to the trash. Raises `UserError`."""

    def flush(self) -> bool:
        """Save everything now, and say whether it all reached its file."""
        return self.watched.flush()

    def leave_tables(self) -> None:
        """Send the last lines to every shared table, and tell the others that nobody is here any more."""
        self.tables.stop()

    def close(self) -> None:
        """Stop without saving. Qt objects must end on their own thread, and not wherever the collector runs."""
        self.leave_tables()
        self.twins.stop()
        self.watched.stop()
        self.deleteLater()

    def _open_characters(self) -> OpenDocuments:
        characters = OpenDocuments(self.undo_stack, self.watched, self)
        characters.changed.connect(self._find_renamed_members)
        return characters

    def _own_document(self, path: Path, format: Format[R], default: R, name: Message) -> Document[R]:
        document = Document(AutosavedFile.with_default(path, format, default), self.undo_stack, name)
        self.watched.add(document)
        return document

    def _find_renamed_members(self) -> None:
        """Relink each scene's member whose file is gone to the open sheet that has the same id."""
        members = [each for run in self.scenes.runs for each in run.members if each.link]
        lost = {each.sheet.id: each.link for each in members if not path_of_uri(each.link).exists()}
        taken = {each.link for each in members}
        moves = {
            lost[key]: link
            for document in (self.characters.documents if lost else ())
            if (key := document.identified.id) in lost
            and (link := self.characters.link(document)) not in taken
        }
        if moves:
            self.scenes.follow_moves(moves)

    def _begin_use(
        self, request: Request, played: PlayedAction, source: FaceSource
    ) -> Callable[[Roll], None] | None:
        if not played.plan.use:
            return None
        from ls_sheet.app.rolling.powers import begin_use

        return begin_use(self.roller, request, played, source)

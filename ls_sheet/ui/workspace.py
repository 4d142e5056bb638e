"""All that one table has open: house rules, characters, journal and scenes. It outlives its windows."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from ls_sheet.dice.sources import FaceSource, RandomFaces, TypedFaces
from ls_sheet.messages import msg
from ls_sheet.rules.character import Character
from ls_sheet.rules.declaration import Action, Plan
from ls_sheet.rules.house import HouseRules, default_rules
from ls_sheet.rules.inputs import Given
from ls_sheet.rules.rolls import Roll, after_roll, record_roll
from ls_sheet.rules.scenes.run import SceneRuns
from ls_sheet.rules.states import next_turn
from ls_sheet.storage.formats import RULES, SCENES
from ls_sheet.ui.document import Change, Document
from ls_sheet.ui.journal.model import JournalModel
from ls_sheet.ui.keeper import Keeper
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.ui.scenes.stage import Stage

POLL_MS = 1000
# The faces of real dice, or `None` for the program's own.
Faces = Sequence[int] | None


class Request(Struct, frozen=True):
    """One roll to make. The first document is the roller's."""

    action: Action
    documents: tuple[Document, ...]
    given: Given = {}
    secret: bool = False
    secret_target: bool = False


class Made(Struct, frozen=True):
    request: Request
    plan: Plan
    roll: Roll


class Workspace(QObject):
    rules_changed = Signal()
    scenes_changed = Signal()
    # A document was opened, closed, or saved under another name.
    documents_changed = Signal()
    # Some file's trouble began or ended.
    troubles_changed = Signal()
    mask_changed = Signal()
    real_dice_changed = Signal(bool)
    refused = Signal(str)

    # Whether rolls and targets can be secret, which only an MJ needs.
    has_secrets = False

    def __init__(self, folder: Path, rules_file: Path | None = None, seed: int | None = None) -> None:
        super().__init__()
        with suppress(OSError):  # The first save reports it.
            folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.documents: list[Document] = []
        self.masked = False
        self.real_dice = False
        self._seed = seed
        self._keepers: list[Keeper[Any]] = []
        self.journal = JournalModel(folder / "journal.jsonl", self)
        self.journal.trouble_changed.connect(self.troubles_changed)
        rules_file = rules_file or folder / "rules.json"
        self.rules_keeper = Keeper.standing(rules_file, RULES, default_rules(), msg("House rules"), self)
        self.rules_keeper.reloaded.connect(self.rules_changed)
        self.scenes_keeper = Keeper.standing(folder / "scenes.json", SCENES, SceneRuns(), msg("Scenes"), self)
        self.scenes_keeper.reloaded.connect(self.scenes_changed)
        self.watch(self.rules_keeper)
        self.watch(self.scenes_keeper)
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self.poll)
        self._poll.start()

    @cached_property
    def stage(self) -> "Stage":
        from ls_sheet.ui.scenes.stage import Stage

        return Stage(self)

    # Rules and switches

    @property
    def rules(self) -> HouseRules:
        return self.rules_keeper.value

    @property
    def has_house_rules(self) -> bool:
        return replace(self.rules, unknown={}) != default_rules()

    def set_rules(self, rules: HouseRules) -> None:
        self.rules_keeper.set(rules)
        self.rules_changed.emit()

    def set_masked(self, masked: bool) -> None:
        self.masked = masked
        self.journal.set_masked(masked)
        self.mask_changed.emit()

    def set_real_dice(self, real: bool) -> None:
        if real != self.real_dice:
            self.real_dice = real
            self.real_dice_changed.emit(real)

    # Documents

    def add(self, document: Document) -> Document:
        self.documents.append(document)
        document.refused.connect(self.refused)
        self.watch(document.keeper)
        self.documents_changed.emit()
        return document

    def open(self, path: Path) -> Document:
        """The document of that file, opened only once. Raises `UserError`."""
        return self.document_at(path) or self.add(Document.open(path.absolute()))

    def document_at(self, path: Path) -> Document | None:
        real = os.path.normcase(os.path.realpath(path))
        return next(
            (each for each in self.documents if os.path.normcase(os.path.realpath(each.path)) == real), None
        )

    def remove(self, document: Document) -> None:
        """Stop keeping a document, saved or not."""
        document.keeper.stop()
        self.documents.remove(document)
        self._keepers.remove(document.keeper)
        self.documents_changed.emit()
        self.troubles_changed.emit()

    def save_as(self, document: Document, path: Path) -> None:
        before = self.link(document)
        document.save_as(path)
        self.stage.relink(before, self.link(document))
        self.documents_changed.emit()

    def link(self, document: Document) -> str:
        """Text that names a document from one start to the next, in scenes and in choices."""
        return document.path.as_uri()

    def document(self, link: str) -> Document | None:
        return next((each for each in self.documents if self.link(each) == link), None)

    def choices(self) -> list[tuple[str, str]]:
        """Everyone who can take part in a roll or a scene, as (link, name)."""
        return [(self.link(each), each.character.name) for each in self.documents]

    def is_players(self, document: Document) -> bool:
        """Whether a player may read this document's file, so that no secret may show in it."""
        return document.character.kind == "player"

    def edit_all(self, label: str, changes: Sequence[tuple[Document, Change]]) -> None:
        """Several edits, as one undo step on each undo stack that they touch."""
        real = [
            (document, change)
            for document, change in changes
            if change(document.character) != document.character
        ]
        stacks = list(dict.fromkeys(document.undo_stack for document, _ in real))
        for stack in stacks:
            stack.beginMacro(label)
        for document, change in real:
            document.edit(label, change)
        for stack in stacks:
            stack.endMacro()

    def next_turn(self) -> None:
        self.edit_all(tr("Next turn"), [(document, next_turn) for document in self.documents])

    # Rolls

    @cached_property
    def _random(self) -> RandomFaces:
        return RandomFaces(self._seed)

    def source(self, faces: Faces) -> FaceSource:
        return self._random if faces is None else TypedFaces(faces)

    def plan(self, request: Request) -> Plan:
        return request.action.plan([each.character for each in request.documents], self.rules, request.given)

    def roll(self, requests: Sequence[Request], faces: Faces = None) -> list[Made]:
        """The one path for rolls. Raises `FaceNeeded` or another `UserError` before anything is changed."""
        plans = [self.plan(request) for request in requests]
        source = self.source(faces)
        made = []
        for request, plan in zip(requests, plans, strict=True):
            who = request.documents[0].character.name if request.documents else ""
            roll = record_roll(request.action.id, who, plan, plan.check.resolve(source))
            made.append(
                Made(request, plan, replace(roll, secret=request.secret, secret_target=request.secret_target))
            )
        rolls = self.record([each.roll for each in made], source)
        made = [replace(each, roll=roll) for each, roll in zip(made, rolls, strict=True)]
        consequences = [
            (each.request.documents[0], _consequence(each)) for each in made if self._leaves_states(each)
        ]
        self.edit_all(tr("States from a roll"), consequences)
        return made

    def record(self, rolls: Sequence[Roll], source: FaceSource) -> list[Roll]:
        """Journal the rolls that `source` has just served. Scenes end here too."""
        if isinstance(source, TypedFaces):
            source.check_all_used()
        marked = [replace(roll, typed=isinstance(source, TypedFaces) and bool(roll.throws)) for roll in rolls]
        self.journal.add(marked)
        return marked

    def _leaves_states(self, made: Made) -> bool:
        """A state on a player's sheet would tell that player how a secret roll went."""
        documents = made.request.documents
        return bool(documents) and not (made.roll.secret and self.is_players(documents[0]))

    # Files

    def watch(self, keeper: Keeper[Any]) -> None:
        """Poll a file, save it on closing, and show its troubles."""
        self._keepers.append(keeper)
        keeper.status_changed.connect(self.troubles_changed)

    def troubled(self) -> list[Keeper[Any]]:
        return [keeper for keeper in self._keepers if keeper.trouble]

    def poll(self) -> None:
        for keeper in list(self._keepers):
            if self._needs_polling(keeper):
                keeper.poll()
        self.journal.poll()

    def _needs_polling(self, keeper: Keeper[Any]) -> bool:
        return True

    def flush(self) -> bool:
        """Save everything now, and say whether it all reached its file."""
        return all([self.journal.flush(), *(keeper.flush() for keeper in list(self._keepers))])

    def close(self) -> None:
        self._poll.stop()
        for keeper in self._keepers:
            keeper.stop()


def _consequence(made: Made) -> Change:
    def change(character: Character) -> Character:
        return after_roll(character, made.plan, made.roll.outcome)

    return change

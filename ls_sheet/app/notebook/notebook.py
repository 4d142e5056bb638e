"""A notebook: the pages of a document, how they are edited, and what their text may link to."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.document import Document, SheetDocument
from ls_sheet.app.notebook.links import LinkFinder, with_names_replaced
from ls_sheet.app.notebook.search import Article, found_in, sheet_articles
from ls_sheet.app.notebook.targets import FIRST_PAGE, Target
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.games import Game, plays
from ls_sheet.rules.rolling.declaration import Action
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character, new_id
from ls_sheet.rules.sheet.edits import free_name, same_name
from ls_sheet.rules.sheet.notebook import NotePage, check_room
from ls_sheet.storage.campaign.searching import natural_order
from ls_sheet.text import fold, shorten, tidy_name
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.quick_roll import Suggestion, suggestions

Pages = tuple[NotePage, ...]
_order = lru_cache(maxsize=2**13)(natural_order)


class Notebook(QObject):
    """The pages of a document that has `pages`, after a first page that is one of its own texts."""

    changed = Signal()
    # The user chose a `Target` that the editor cannot show by itself, on the page that is the second argument.
    followed = Signal(object, object)

    # The document's field that holds the first page.
    first_field: str

    def __init__(self, document: Document[Any], parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self._finder: tuple[object, LinkFinder] | None = None
        self._searched: list[Article] = []
        self.changed.connect(self._forget_articles)
        document.changed.connect(self.changed)

    # For subclasses to define

    @property
    def first_title(self) -> str:
        raise NotImplementedError

    @property
    def is_masked(self) -> bool:
        return False

    def readers(self) -> str:
        """Who else can read it, when that needs saying."""
        return ""

    def _other_targets(self) -> list[Target]:
        raise NotImplementedError

    def _scores(self) -> Iterable[str]:
        raise NotImplementedError

    def _link_basis(self) -> object:
        """Equal for as long as `_other_targets` and `_scores` stay the same, and quick to compare."""
        raise NotImplementedError

    def _other_articles(self) -> Iterable[Article]:
        raise NotImplementedError

    # Reading

    @property
    def pages(self) -> Pages:
        """Each has an id of its own."""
        return tuple(self.document.identified.pages)

    def contents(self) -> list[Article]:
        """The first page, then the others by title."""
        return [] if self.is_masked else self._own_articles()

    def _own_articles(self) -> list[Article]:
        first = Article(Target("page", "", self.first_title), "", self._first_text)
        pages = sorted(self.pages, key=lambda page: _order(page.name))
        return [first, *(Article(Target("page", page.id, page.name), "", page.text) for page in pages)]

    def search(self, query: str) -> list[Article]:
        self._searched = self._searched or [*self._other_articles(), *self._own_articles()]
        return [] if self.is_masked else found_in(self._searched, query)

    def _forget_articles(self) -> None:
        self._searched = []

    def read(self, target: Target) -> Article | None:
        """The page as it is now, or `None` if there is none to show."""
        if self.is_masked or target.kind != "page":
            return None
        if not target.key:
            return Article(Target("page", "", self.first_title), "", self._first_text)
        page = next((page for page in self.pages if page.id == target.key), None)
        return Article(Target("page", page.id, page.name), "", page.text) if page else None

    @property
    def finder(self) -> LinkFinder:
        """The same object until a name changes."""
        basis = [(page.id, page.name) for page in self.pages], self._link_basis()
        if not self._finder or self._finder[0] != basis:
            pages = (Target("page", *each) for each in basis[0])
            self._finder = basis, LinkFinder((*pages, *self._other_targets()), self._scores())
        return self._finder[1]

    def tip(self, target: Target, page: Target) -> str:
        """What a click on a link of `page` would do."""
        if target.kind in ("dice", "test"):
            return tr("Roll {roll}", roll=target.key)
        article = self.read(target)
        return "\n".join(filter(None, (target.name, article and shorten(article.text, 240))))

    @property
    def _first_text(self) -> str:
        return str(getattr(self.document.value, self.first_field))

    # Editing. Each of these raises `UserError`, and no undo step is named after a page, which may be secret.

    def write(self, target: Target, text: str) -> None:
        if (old := self.read(target)) is None:
            return
        if len(text) > len(old.text):
            check_room((text[len(old.text) :], *self._texts()))
        self.document.apply(
            self.first_title, lambda value: self._written(value, target, text), " ".join(target.place)
        )

    def add(self, title: str) -> Target:
        page = NotePage(free_name(tidy_name(title), (each.name for each in self.pages)), id=new_id())
        self._edit(tr("New page"), lambda pages: (*pages, page))
        return Target("page", page.id, page.name)

    def rename(self, target: Target, title: str) -> None:
        """The links to the page are rewritten, in the same undo step."""
        title, article = tidy_name(title), self.read(target)
        if not title:
            raise UserError(msg("A name cannot be blank."))
        if any(same_name(title, page.name) for page in self.pages if page.id != target.key):
            raise UserError(msg("Another page is already called “{name}”.", name=title))
        old = article.target.name if article else title
        # A longer name keeps its words, and so does the new title where the text already has it.
        others = (*(each.name for each in self.pages), *(each.name for each in self._other_targets()))
        names = {old: title} | {each: each for each in (title, *others) if each != old}
        is_linked = not same_name(old, title) and not old.startswith(tr("New page"))

        def relinked(text: str) -> str:
            return with_names_replaced(text, names) if is_linked and fold(old) in fold(text) else text

        first = relinked(self._first_text)
        renamed = _changed(self.pages, target.key, name=title)
        pages = tuple(replace(page, text=relinked(page.text)) for page in renamed)
        if is_linked and len(title) > len(old):
            check_room((first, *(page.text for page in pages)))
        self.document.apply(
            tr("Title of the page"), lambda value: replace(value, pages=pages, **{self.first_field: first})
        )

    def delete(self, target: Target) -> None:
        self._edit(
            tr("Delete the page"), lambda pages: tuple(each for each in pages if each.id != target.key)
        )

    def _texts(self) -> list[str]:
        """All that takes much room in the file."""
        return [self._first_text, *[page.text for page in self.pages]]

    def _written(self, value: Any, target: Target, text: str) -> Any:
        if target.place == FIRST_PAGE.place:
            return replace(value, **{self.first_field: text})
        return replace(value, pages=_changed(self.pages, target.key, text=text))

    def _edit(self, label: str, change: Callable[[Pages], Pages]) -> None:
        self.document.apply(label, lambda value: replace(value, pages=change(self.pages)))


class SheetNotebook(Notebook):
    """A character's notebook. It links to the other characters that are open, and its search takes in the sheet."""

    first_field = "notes"

    def __init__(self, document: SheetDocument, workspace: Workspace, parent: QObject) -> None:
        super().__init__(document, parent)
        self._workspace = workspace
        for signal in (
            workspace.characters.changed,
            workspace.tables.changed,
            workspace.secrecy.mask_changed,
        ):
            signal.connect(self.changed)

    def set_document(self, document: SheetDocument) -> None:
        self.document.changed.disconnect(self.changed)
        self.document = document
        document.changed.connect(self.changed)
        self.changed.emit()

    @property
    def first_title(self) -> str:
        return tr("Notes")

    def readers(self) -> str:
        workspace = self._workspace
        if workspace.tables.seat_of(self.document):
            return tr("This sheet is in the table's folder: the MJ and every player can read these pages.")
        if workspace.is_campaign and workspace.characters.is_players(self.document):
            return tr("Players can read these pages. Keep secrets in your own page, under the sheet.")
        return ""

    def _other_targets(self) -> list[Target]:
        characters = self._workspace.characters
        own = characters.link(self.document)
        return [Target("character", link, name) for link, name in characters.choices() if link != own]

    def _scores(self) -> Iterable[str]:
        sheet = self.document.value
        yield from (each.name for each in abilities(sheet) if sheet.rulebook.has_skills)
        yield from action_names(sheet.game)
        yield from sheet.action_skills

    def _link_basis(self) -> object:
        sheet = self.document.value
        scores = sheet.game, sheet.skills, sheet.characteristics, sheet.action_skills
        return self.document, self._workspace.characters.choices(), scores

    def _texts(self) -> list[str]:
        return [*super()._texts(), self.document.value.portrait]

    def _other_articles(self) -> Iterable[Article]:
        return sheet_articles(self._workspace.secrecy.shown_sheet(self.document.identified))


def action_names(game: Game) -> Iterable[str]:
    """The actions that a text may ask one character to roll."""

    def is_test(action: Action) -> bool:
        return action.cast.least == 1 and action.id not in ("test", "attack", "craft", "free")

    actions = (each for each in ACTIONS.values() if plays(game, each.game) and is_test(each))
    return (name for each in actions for name in (say(each.title), *each.names))


def roll_meant(test: Target, sheets: Sequence[Character]) -> Suggestion:
    """The roll that a link of a test stands for, on the first of these sheets to have it. Raises `UserError`."""
    for sheet in sheets:
        if exact := [each for each in suggestions(test.key, sheet) if each.rank == 0]:
            # A modifier that was left in the panel is not the text's.
            has_modifier = any(each.key == "modifier" for each in ACTIONS[exact[0].action].inputs)
            return replace(exact[0], given={"modifier": 0, **exact[0].given}) if has_modifier else exact[0]
    names = tuple(sheet.name for sheet in sheets[:6])
    raise UserError(msg("“{roll}” cannot be rolled from the sheet of {names}.", roll=test.key, names=names))


def _changed(pages: Pages, id: str, **changes: str) -> Pages:
    return tuple(replace(page, **changes) if page.id == id else page for page in pages)

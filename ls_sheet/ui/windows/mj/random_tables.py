"""Random tables in the MJ's window: on the quick line, after a fumble, and a draw's result."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from PySide6.QtCore import QObject

from ls_sheet.app.campaign.drawing import draw, table_of
from ls_sheet.app.campaign.fumbles import Fumble, open_fumbles
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.library.library import matching
from ls_sheet.app.rolling.roller import Faces
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.library.entries import LibraryEntry
from ls_sheet.text import shorten
from ls_sheet.ui.rolls.face_prompt import with_faces
from ls_sheet.ui.rolls.quick_line import Command
from ls_sheet.ui.widgets.basics import literal
from ls_sheet.ui.widgets.dialogs import showing_errors
from ls_sheet.ui.windows.mj.layout import CampaignLayout
from ls_sheet.wording.entries import entry_words, headline, marks
from ls_sheet.wording.language import tr

_OFFER, _RESULT = "fumbles", "draw"
_TABLES_OFFERED, _FUMBLES_OFFERED = 5, 3
# A fumble is let go once this many entries have followed it.
_RECENT = 40


class RandomTables(QObject):
    def __init__(self, window: CampaignLayout, since: int) -> None:
        """Fumbles up to the journal's order `since` are past."""
        super().__init__(window)
        self._window, self._workspace, self._since = window, window.workspace, since
        self._offered: list[Fumble] = []
        self._workspace.secrecy.mask_changed.connect(self._follow_mask)

    def commands(self, text: str) -> Iterator[Command]:
        library = self._workspace.library
        for entry in islice(library.readable(matching(library.listed("table"), text)), _TABLES_OFFERED):
            document = self._drawn_for(entry)
            place = tr("Draw for {name}", name=shorten(document.name)) if document else tr("Draw a line")
            yield Command(entry.name, place, partial(self.draw_on, entry))

    def draw_on(self, entry: LibraryEntry) -> str:
        """Gives the result in words, unless the mask hides it."""
        return self._draw(entry, self._drawn_for(entry))

    def offer_fumbles(self) -> None:
        workspace, banners = self._workspace, self._window.banners
        recent = [each for each in workspace.journal.entries[:_RECENT] if each.order > self._since]
        shown = (each for each in open_fumbles(recent) if workspace.secrecy.shown_entry(each.roll))
        fumbles = list(islice(shown, _FUMBLES_OFFERED))[::-1] if workspace.campaign.fumble_table else []
        if fumbles != self._offered:
            self._offered = fumbles
            banners.withdraw(_OFFER)
            if fumbles:
                text = tr("Fumble! Draw on “{table}”?", table=workspace.campaign.fumble_table)
                buttons = [(self._verb(each), partial(self._answer, each)) for each in fumbles]
                banners.post(_OFFER, text, [*buttons, (tr("No"), self._decline)], serious=False)

    def _verb(self, fumble: Fumble) -> str:
        return literal(
            tr("Draw for {name}", name=shorten(fumble.who, 24)) if fumble.who else tr("Draw a line")
        )

    def _decline(self) -> None:
        self._since = max(each.roll.order for each in self._offered)
        self.offer_fumbles()

    def _answer(self, fumble: Fumble) -> None:
        workspace, roll, name = self._workspace, fumble.roll, self._workspace.campaign.fumble_table
        document = workspace.characters.with_id(roll.who_id, roll.who) if fumble.who == roll.who else None
        links = [row.link for row in workspace.roster.rows.values() if row.name == fumble.who]
        if not document and len(links) == 1:
            document = workspace.characters.get(links[0])
        with showing_errors(self._window):
            if not (listed := workspace.library.finder("table")(name)):
                raise UserError(msg("The library has no table “{name}”.", name=name))
            self._draw(workspace.library.read(listed), document, secret=roll.secret, answers=fumble.key)

    def _drawn_for(self, entry: LibraryEntry) -> SheetDocument | None:
        """Only a table that has moves is drawn for the character in front."""
        with suppress(UserError):
            return self._window.document if table_of(entry).has_moves else None
        return None

    def _draw(
        self, entry: LibraryEntry, document: SheetDocument | None, *, secret: bool = False, answers: str = ""
    ) -> str:
        workspace, banners, texts = self._workspace, self._window.banners, [""]

        def perform(faces: Faces) -> None:
            drawn = draw(workspace, entry, document, secret=secret, answers=answers, faces=faces)
            banners.withdraw(_RESULT)
            if shown := workspace.secrecy.shown_entry(drawn):
                words = entry_words(shown)
                texts.append(
                    "  ·  ".join(filter(None, (headline(shown.who, words), words.figures, *marks(shown))))
                )
                banners.post(_RESULT, texts[-1], serious=False, closable=True)

        with showing_errors(self._window):
            with_faces(self._window, workspace.roller, perform)
        return texts[-1]

    def _follow_mask(self) -> None:
        self._window.banners.withdraw(_RESULT)
        self.offer_fumbles()

"""Characters that join or leave the campaign. Each change is one undo step, and undo never erases a file."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.documents.document import Document
from ls_sheet.app.documents.undo import Part
from ls_sheet.messages import UserError
from ls_sheet.rules.campaign.campaign import Campaign, next_number, with_numbers_given
from ls_sheet.rules.campaign.npcs import series_name
from ls_sheet.rules.secrets import public_sheet, with_secrets_veiled
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.folder import PLAYERS, Progress, add_characters, move_into, path_of
from ls_sheet.storage.campaign.rows import Row, read_row_at, row_of
from ls_sheet.storage.campaign.trash import Discarded, discard, recover, reserved_links
from ls_sheet.text import fold
from ls_sheet.wording.language import say_error, tr

_Move = Callable[[list[str]], list[str]]


class _FilesMoved(Part):
    """Files that came or went. Each way gives the links for the way back."""

    def __init__(self, links: list[str], forward: _Move, back: _Move) -> None:
        self._links, self._forward, self._back = links, forward, back

    def undo(self) -> None:
        self._links = self._back(self._links)

    def redo(self) -> None:
        self._links = self._forward(self._links)


class CharacterFiles(QObject):
    """Adds, moves, deletes and recovers a campaign's character files.

    Every public method raises `UserError`, having changed nothing.
    """

    # The links of characters that have come back from the trash.
    recovered = Signal(list)
    # An undo or a redo could not move its files: the argument says why.
    refused = Signal(str)

    def __init__(self, characters: CampaignDocuments, campaign: Document[Campaign]) -> None:
        super().__init__(characters)
        self._characters, self._campaign = characters, campaign
        self._folder, self._roster = characters.roster.folder, characters.roster
        # Where each link was last put in the trash.
        self._discarded: dict[str, Discarded] = {}

    def add(
        self, label: str, characters: Sequence[Character], inside: str = "", progress: Progress | None = None
    ) -> list[str]:
        self._roster.finish_loading()
        if inside == PLAYERS:
            characters = [public_sheet(each) for each in characters]
        links = add_characters(self._folder, characters, inside, self._reserved(), progress)
        with suppress(OSError):  # It is made again when it is needed.
            (self._folder / PLAYERS).mkdir(exist_ok=True)
        self._roster.put(map(row_of, links, characters))
        self._note_numbers(character.name for character in characters)
        self._push(label, links, self._bring_back, self._put_away)
        return links

    def names_for(self, name: str, count: int, *, numbered: bool) -> list[str]:
        """Names for `count` new NPCs, with the next numbers of their series. A lone one needs `numbered` for that."""
        if count == 1 and not numbered:
            return [name]
        self._roster.finish_loading()
        base = series_name(name)
        word = fold(base).partition(" ")[0]
        alike = (row.name for row in self._roster.rows.values() if word in row.words)
        first = next_number(self._campaign.value, base, alike)
        return [f"{base} {number}" for number in range(first, first + count)]

    def delete(self, links: Sequence[str]) -> None:
        self._push(tr("Delete"), self._put_away(list(links)), self._put_away, self._bring_back)

    def recover(self, items: Sequence[Discarded]) -> None:
        self._push(tr("Recover"), self._recover(items), self._bring_back, self._put_away)

    def move(self, links: Sequence[str], inside: str) -> list[str]:
        self._roster.finish_loading()
        if inside == PLAYERS:
            for document in self._characters.get_all(links):
                # From the undo steps too, or undoing one would write a secret where players can read it.
                document.rewrite_steps(with_secrets_veiled)
                self._characters.veil(document)
        self._characters.save(links)
        moves = move_into(self._folder, links, inside, self._reserved())
        self._roster.move(moves, self._rows(moves.values()))
        return list(moves.values())

    def _note_numbers(self, names: Iterable[str]) -> None:
        """Remember the numbers in these names, so that no undo frees them. This is saved at once, like their files."""
        self._campaign.edit_without_undo(partial(with_numbers_given, names=names))
        self._campaign.file.flush()

    def _reserved(self) -> set[str]:
        return reserved_links(self._folder, self._campaign.value)

    def _put_away(self, links: list[str]) -> list[str]:
        self._roster.finish_loading()
        self._characters.save(links)
        items = discard(self._folder, links)
        self._discarded.update({item.link: item for item in items})
        rows = self._roster.rows
        self._note_numbers(rows[link].name for link in links if link in rows)
        self._roster.drop(links)
        self._characters.put_aside(links)
        return [item.link for item in items]

    def _bring_back(self, links: list[str]) -> list[str]:
        return self._recover([self._discarded[link] for link in links if link in self._discarded])

    def _recover(self, items: Sequence[Discarded]) -> list[str]:
        links = recover(self._folder, items)
        self._roster.put(self._rows(links))
        self.recovered.emit(links)
        return links

    def _rows(self, links: Iterable[str]) -> list[Row]:
        return [row for link in links if (row := read_row_at(link, path_of(self._folder, link)))]

    def _push(self, label: str, links: list[str], forward: _Move, back: _Move) -> None:
        self._campaign.undo_stack.add(
            label, _FilesMoved(links, self._reported(forward), self._reported(back))
        )

    def _reported(self, move: _Move) -> _Move:
        """The same move, which announces an error rather than raise it, since an undo step must not fail."""

        def guarded(links: list[str]) -> list[str]:
            try:
                return move(links)
            except UserError as error:
                self.refused.emit(say_error(error))
                return []

        return guarded

"""The MJ's seat: it sends only the public form of things, and says what is going on."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.campaign.fight import Fight
from ls_sheet.app.campaign.remote.asking import Requests
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.watched_files import WatchedFiles
from ls_sheet.app.remote.player import sheet_id
from ls_sheet.app.remote.seat import Seat
from ls_sheet.app.rolling.blows import Blows
from ls_sheet.app.rolling.roller import Roller
from ls_sheet.messages import UserError
from ls_sheet.rules.campaign.public_view import PublicView
from ls_sheet.rules.journal.entries import MJ, Amendment, Entry, milliseconds, now
from ls_sheet.rules.journal.events import Narration
from ls_sheet.rules.journal.public import public_entry
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.remote.calls import MAX_PLAYERS
from ls_sheet.rules.remote.outgoing import PublicLine, bare_amendment, shared_amendment, shared_entry
from ls_sheet.rules.remote.presence import Notice, Presence
from ls_sheet.rules.rolling.aims import Aim
from ls_sheet.storage.campaign.folder import is_shared, relative_path
from ls_sheet.storage.journal.lines import Line
from ls_sheet.storage.remote.pages import latest_notice
from ls_sheet.storage.remote.reading import Arrival


class Host(Seat):
    is_mj = True

    def __init__(
        self,
        table: Path,
        characters: CampaignDocuments,
        roller: Roller,
        watched: WatchedFiles,
        fight: Fight,
        blows: Blows,
        parent: QObject,
    ) -> None:
        super().__init__(table, roller, watched, parent)
        self._campaign, self._fight, self._blows = characters, fight, blows
        blows.is_remote = self._is_there
        self._has_begun = False
        self._links: set[str] = set()
        self._notice: Notice | None = None
        if earlier := latest_notice(table):
            self._journal.file.observe(earlier.order)
        self.requests = Requests(self._memory, roller, characters, fight, blows, lambda: self.documents, self)
        self.requests.changed.connect(self._follow_requests)
        fight.changed.connect(self.send_soon)
        self._journal.reloaded.connect(self._erase_hidden)
        characters.editing.connect(self._sign)
        characters.roster.changed.connect(self._follow_roster)
        self._follow_roster(list(characters.roster.rows))

    def poll(self) -> None:
        # An answer can only be judged once its sheet and its target are known.
        if self._campaign.roster.is_loaded:
            if not self._has_begun:
                self._has_begun = True
                self._queue_released_hits()
                self._blows.take_answers()
            super().poll()

    def _queue_released_hits(self) -> None:
        hits, self._memory.hits = self._memory.hits, {}
        for key, roll in self._journal.find(hits).items():
            if not roll.aim and (target := self._campaign.get(hits[key])):
                self._journal.amend([Amendment(key, waits="defence", aim=Aim(target_id=sheet_id(target)))])

    def _is_there(self, document: SheetDocument) -> bool:
        person = self.people.get(sheet_id(document)) if document in self.documents else None
        return bool(person and person.is_there(milliseconds(now())))

    def _follow_roster(self, links: list[str]) -> None:
        """The sheets beside the table stay open, so that their players' changes are told."""
        beside = {link for link in links if is_shared(link) and relative_path(link).count("/") == 1}
        if beside:
            self._links = (self._links | beside) & self._campaign.roster.rows.keys()
            self.documents = self._campaign.get_all(sorted(self._links)[:MAX_PLAYERS])

    def _follow_requests(self) -> None:
        self._remember()
        self.send_soon()
        self.changed.emit()

    def _sign(self, document: SheetDocument) -> None:
        is_read_by_players = is_shared(self._campaign.link(document))
        document.file.author = MJ if is_read_by_players else ""

    def _presence(self) -> Presence:
        last = self._notice
        view = last.view if last else PublicView()
        if self._fight.prepare():
            # Players have the rolls in their journals.
            view = replace(self._fight.public_view(), rolls=())
        notice = Notice(replace(self._roller.rules, unknown={}), view, self.requests.calls())
        if last is None or notice != replace(last, order=0):
            self._notice = replace(notice, order=self._journal.file.next_order())
        return Presence(notice=self._notice)

    def _outgoing(self, entry: Entry, amendment: Amendment | None) -> Sequence[PublicLine]:
        (entry,) = self._journal.with_npcs([entry])
        shared = shared_entry(entry, MJ)
        if amendment is None:
            # An earlier release, on another computer, did not note which NPCs it kept from the table.
            return [shared] if shared and not (entry.npcs and entry.unseen is None) else ()
        # A narration that is taken back leaves the folder, like a hidden line: it may be the wrong passage.
        is_narration = isinstance(entry, Narration)
        if is_narration and amendment.withdrawn:
            self._writer.erase({entry.id})
        comes_back = amendment.secret is False or (is_narration and amendment.withdrawn is False)
        if shared and comes_back and not entry.author:
            return [shared, shared_amendment(amendment, shared)]
        if shared:
            return [shared_amendment(amendment, shared)]
        if amendment.secret:
            self._writer.erase({entry.id})
        if amendment.secret or (amendment.withdrawn is not None and self._may_be_known(entry)):
            return [bare_amendment(amendment, MJ)]
        return ()

    def _erase_hidden(self) -> None:
        """Take out of the table's pages the entries that the MJ has hidden on another computer."""
        with suppress(UserError):
            sent = self._journal.file.standing(self._writer.entries)
            if hidden := {key for key, entry in sent.items() if entry.secret}:
                self._writer.erase(hidden)
                self.send_soon()

    def _may_be_known(self, entry: Entry) -> bool:
        """Whether players may hold a copy: it is theirs, or is public, or was hidden only afterwards."""
        if entry.author or not entry.secret:
            return bool(entry.author or public_entry(entry))
        lines = self._journal.file.reader().lines_after(entry.order)
        return any(isinstance(each, Amendment) and each.amends == entry.id and each.secret for each in lines)

    def _incoming(self, arrivals: Sequence[Arrival]) -> list[Line]:
        """The players' lines, less what they may not change.

        Lines from the MJ's other computers are left out: their public forms must not replace whole entries.
        """
        lines = [line for each in arrivals if not each.from_mj for line in each.lines]
        new = {line.id for line in lines if isinstance(line, Entry)}
        amended = {line.amends for line in lines if isinstance(line, Amendment)}
        standing = self._journal.file.standing(amended - new)
        own = {key: each for key, each in standing.items() if not each.author}
        # Once a blow has its target, only this program changes its dice.
        queued = {
            key
            for key, each in standing.items()
            if isinstance(each, Roll) and each.aim and each.aim.target_id
        }
        kept: list[Line] = []
        for line in lines:
            if isinstance(line, Amendment) and line.amends in queued:
                line = replace(line, throws=None, waits=None)
            if not isinstance(line, Amendment) or line.amends not in own:
                kept.append(line)
            # Of the MJ's own entries, a player can only answer a blow, or withdraw those about a player.
            elif line.answer:
                kept.append(Amendment(line.amends, answer=line.answer, order=line.order, author=line.author))
            elif line.withdrawn is not None and own[line.amends].who and not own[line.amends].about_npc:
                kept.append(Amendment(line.amends, line.withdrawn, order=line.order, author=line.author))
        return kept

    def _follow(self, lines: Sequence[Line]) -> None:
        self.requests.follow(lines)

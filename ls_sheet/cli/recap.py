"""`recap`: a campaign's latest evening, as the players may read it."""

import re
from datetime import datetime
from itertools import islice
from pathlib import Path

from ls_sheet.app.exporting import write_export
from ls_sheet.cli.arguments import Arguments, as_typed, complain, warn
from ls_sheet.messages import UserError, located, msg
from ls_sheet.rules.journal.entries import Entry, npc_test
from ls_sheet.rules.journal.evenings import evenings
from ls_sheet.rules.journal.public import public_entries
from ls_sheet.rules.journal.recap import is_preparation, omissions
from ls_sheet.storage.campaign.rows import Row
from ls_sheet.storage.campaign.scanning import Scanner
from ls_sheet.storage.journal.file import Journal
from ls_sheet.storage.journal.lines import JOURNAL_FILE
from ls_sheet.storage.versions.conflict_copies import conflict_copies
from ls_sheet.text import shorten
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import markup_of
from ls_sheet.wording.recap import by_reason, recap_post
from ls_sheet.wording.summary import summary_post

_DAY_FIRST = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4})")


def recap(arguments: Arguments) -> int:
    if len(arguments.words) != 2:
        raise UserError(msg("Name a campaign's folder, then the file to write: ls-sheet recap FOLDER OUT."))
    folder, target = map(Path, arguments.words)
    markup = markup_of(target)
    since = _date(arguments.options["since"]) if "since" in arguments.options else None
    if not (folder / JOURNAL_FILE).is_file():
        raise UserError(located(str(folder), msg("There is no journal here. Is this a campaign's folder?")))
    for copy in conflict_copies(folder / JOURNAL_FILE):
        problem = msg("This conflict copy is not counted. Open the campaign once to merge it.")
        warn([located(str(copy), problem)])
    entries = Journal(folder / JOURNAL_FILE).reader()
    played = (
        evening
        for evening in evenings(entry for entry in entries if not since or _is_since(entry, since))
        if not is_preparation(evening)
    )
    chosen = _with_npcs(folder, list(islice(played, None if since else 1))[::-1])
    write = summary_post if "summary" in arguments.options else recap_post
    post = write(map(public_entries, chosen), markup)
    write_export(target, f"{post or tr('There is nothing to tell.')}\n".encode("utf-8", "replace"))
    if entries.torn:
        problem = msg("Some lines cannot be read, and are left out. “ls-sheet check” names them.")
        warn([located(str(folder / JOURNAL_FILE), problem)])
    if not post:
        complain(tr("There is nothing to tell."))
    print(as_typed(tr("Exported to {path}.", path=str(target))))
    for reason, _ in by_reason(omissions(entry for evening in chosen for entry in evening)):
        print(reason)
    return 0


def _date(text: str) -> datetime:
    day_first = _DAY_FIRST.fullmatch(text.strip())
    try:
        if day_first:
            return datetime(int(day_first[3]), int(day_first[2]), int(day_first[1]))
        return datetime.fromisoformat(text.strip())
    except ValueError:
        problem = msg(
            "--since takes a date such as 2026-12-19 or 19/12/2026, not “{text}”.", text=shorten(text)
        )
        raise UserError(problem) from None


def _is_since(entry: Entry, since: datetime) -> bool:
    """A date without a time zone is read on the clock of the table."""
    try:
        time = datetime.fromisoformat(entry.time)
    except ValueError:
        return False
    return time >= since if time.tzinfo and since.tzinfo else time.replace(tzinfo=since.tzinfo) >= since


def _with_npcs(folder: Path, chosen: list[list[Entry]]) -> list[list[Entry]]:
    """The sheets are read only for rolls of the first release, which don't say who is an NPC."""
    if all(entry.npcs is not None or not entry.names() for evening in chosen for entry in evening):
        return chosen
    is_npc = npc_test((row.name, row.kind) for row in Scanner(folder).sweep() if isinstance(row, Row))
    return [[entry.with_npcs(is_npc) for entry in evening] for evening in chosen]

"""What a version that arrived has changed, with who did it and why where its lineage says."""

from msgspec import Struct

from ls_sheet.rules.changes import Change, changes, value_at
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.versions.marks import INSIDE, possible_marks, tally_paths
from ls_sheet.storage.versions.revisions import Revision


class News(Struct, frozen=True):
    """`moved_by` is a tally's move, when someone's save lists it. A tally may have several pieces of news.

    With `counts_once`, two people made that move unaware of each other, so the tally may not have changed.
    """

    change: Change
    who: str = ""
    why: str = ""
    moved_by: int = 0
    counts_once: bool = False


def news_between(before: Revision[R], after: Revision[R]) -> list[News]:
    saves = after.lineage.unseen_by(before.lineage)
    tallies = tally_paths(after.value) if any(save.moves for save in saves) else {}
    repeated = {(move.repeats, move.mark) for save in after.lineage.saves for move in save.moves}
    found = [
        News(
            Change(path, value_at(before.value, path), value_at(after.value, path), path),
            save.who,
            save.why,
            move.by,
            bool(move.repeats) or (save.name, move.mark) in repeated,
        )
        for save in saves
        for move in save.moves
        if (path := tallies.get(move.mark))
    ]
    moved = {news.change.path for news in found}
    for change in changes(before.value, after.value):
        if change.later_path not in moved:
            paths = change.path, change.later_path
            marks = possible_marks(*paths) | possible_marks(*paths, detail=INSIDE)
            source = next((save for save in reversed(saves) if marks.intersection(save.marks.split())), None)
            found.append(News(change, source.who, source.why) if source else News(change))
    return found

"""The merge of two files when their common version is given, as git gives it."""

import os

from msgspec.structs import replace

from ls_sheet.rules.changes import ABSENT, changes, value_at
from ls_sheet.rules.sheet.stored_tallies import stored_tallies
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.lineage import Lineage, Stamp
from ls_sheet.storage.merge.merge import Clash, Merged, merge, with_other
from ls_sheet.storage.versions.intent import Intent
from ls_sheet.storage.versions.joining import join
from ls_sheet.storage.versions.recording import recorded, with_totals
from ls_sheet.storage.versions.revisions import identified
from ls_sheet.storage.versions.sightings import Sighting


def merge_files_with_base(
    base: R | None, mine: Sighting[R], theirs: Sighting[R]
) -> tuple[Merged[R], Lineage | None]:
    """Mine stays at a clash. The lineage includes both sides, so that a window adds no move again."""
    if not (mine.lineage or theirs.lineage):
        return merge(base, mine.value, theirs.value), None
    one, other = mine.revision(), theirs.revision()
    joined = join(one, other)
    if (
        mine.lineage
        and mine.lineage.stamps
        and theirs.lineage
        and theirs.lineage.stamps
        and theirs.comes_from(one)
    ):
        merged = _as_mine(Merged(joined.revision.value, joined.clashes), mine.value)
    else:
        merged = merge(base, mine.value, theirs.value)
        are_apart = joined.revision is not one and joined.revision is not other
        if base and are_apart and mine.is_as_saved and theirs.is_as_saved:
            merged = replace(merged, value=_with_both_moves(merged.value, base, mine.value, theirs.value))
    lineage = joined.revision.lineage
    if changes(joined.revision.value, merged.value):
        stamp = Stamp(lineage.latest.number + 1, os.urandom(4).hex())
        lineage = recorded(joined.revision, merged.value, stamp, Intent(is_setting=True)).lineage
    return merged, lineage


def _as_mine(merged: Merged[R], mine: R) -> Merged[R]:
    value, clashes = merged.value, []
    for clash in merged.clashes:
        own = value_at(mine, clash.path)
        if clash.other is not ABSENT and _distance(clash.other, own) < _distance(clash.kept, own):
            value, clash = with_other(value, clash), Clash(clash.path, clash.other, clash.kept)
        clashes.append(clash)
    return Merged(value, tuple(clashes))


def _distance(offer: object, own: object) -> int:
    """Each side of a clash in a text or a tally also has the other's changes that merged."""
    if isinstance(offer, str) and isinstance(own, str):
        return len(set(own.split("\n")) - set(offer.split("\n")))
    if isinstance(offer, tuple) and isinstance(own, tuple) and len(offer) == len(own):
        return sum(map(_distance, offer, own))
    return abs(offer - own) if isinstance(offer, int) and isinstance(own, int) else len(changes(offer, own))


def _with_both_moves(value: R, *versions: R) -> R:
    """A lineage of 2.0.0 doesn't list moves as we do, but its clock shows that each side made its own."""
    base, mine, theirs = (stored_tallies(identified(each)) for each in versions)
    totals = {
        key: max(each.limits[0], min(2 * each.value - base[key].value, each.limits[1]))
        for key, each in mine.items()
        if key in base and each == theirs.get(key) != base[key]
    }
    return with_totals(identified(value), totals) if totals else value

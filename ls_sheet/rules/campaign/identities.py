"""Finds the characters that a campaign points to again, after their files were renamed while it was closed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from ls_sheet.records import Record, Text

# A character's id, which is empty in a file written by hand, and its name.
IdAndName = tuple[str, str]


class Identity(Record, frozen=True):
    """Who was in the file that `link` names.

    `id` is the character's own. Where the file has none, or shares it with another file, the character's
    name follows it after a slash.
    """

    link: Text
    id: Text = ""


def identify(
    links: Iterable[str], present: Mapping[str, IdAndName], known: Iterable[Identity]
) -> tuple[Identity, ...]:
    """The identities to store for `links`. A file that is missing keeps the one that was `known`."""
    shared = Counter(id for id, _ in present.values())
    found = {each.link: each for each in known}
    for link in (wanted := sorted(links)):
        if link in present:
            id, name = present[link]
            found[link] = Identity(link, id if id and shared[id] == 1 else f"{id}/{name}")
    return tuple(found[link] for link in wanted if link in found)


def find_moves(known: Iterable[Identity], present: Mapping[str, IdAndName]) -> dict[str, str]:
    """Old link → new link, for each character that is now in exactly one other file."""
    holders = defaultdict(list)
    for link, (id, name) in present.items():
        holders[f"{id}/{name}"].append(link)
        holders[id].append(link)
    identities = [each for each in known if each.id]
    settled = {each.link for each in identities if each.link in holders[each.id]}
    moves = {}
    for each in identities:
        free = [link for link in holders[each.id] if link not in settled]
        if each.link not in settled and len(free) == 1:
            moves[each.link] = free[0]
            settled.add(free[0])
    return moves

"""Finds the characters that a campaign points to again, after their files were renamed while it was closed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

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
    links: Collection[str], present: Mapping[str, IdAndName], known: Iterable[Identity]
) -> tuple[Identity, ...]:
    """The identities to store for `links`. A file that is missing keeps the one that was `known`.

    Files that hold the same character are listed too, so that none is later taken for the renamed other.
    """
    holders = _holders(present)

    def identity(link: str) -> Identity:
        id, name = present[link]
        return Identity(link, id if id and len(holders[id]) == 1 else f"{id}/{name}")

    found = {each.link: each for each in known if each.link in links}
    found |= {link: identity(link) for link in links if link in present}
    twins = {link: identity(link) for each in found.values() for link in holders[each.id]}
    return tuple(each for _, each in sorted((twins | found).items()))


def find_moves(known: Sequence[Identity], present: Mapping[str, IdAndName]) -> dict[str, str]:
    """Old link → new link, for each character that is now in exactly one other file."""
    holders = _holders(present)
    taken = {each.link for each in known if each.link in holders[each.id]}
    moves = {}
    for each in known:
        free = [link for link in holders[each.id] if link not in taken]
        if each.link not in holders[each.id] and len(free) == 1:
            moves[each.link] = free[0]
            taken.add(free[0])
    return moves


def _holders(present: Mapping[str, IdAndName]) -> defaultdict[str, list[str]]:
    """The links of the files that answer to each `Identity.id`."""
    holders = defaultdict(list)
    for link, (id, name) in present.items():
        holders[f"{id}/{name}"].append(link)
        if id:
            holders[id].append(link)
    return holders

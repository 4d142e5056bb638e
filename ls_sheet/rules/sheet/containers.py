"""Items inside other items: a sack, a chest, a mule. Items are named here by their position in their list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.remembering import SHEETS, by_identity
from ls_sheet.rules.sheet.gear import Item, Place
from ls_sheet.text import fold, shorten

MAX_NESTING = 8
Items = tuple[Item, ...]


def holders(items: Sequence[Item]) -> dict[int, int]:
    """The container of each item that has one. An item whose container is gone lies loose."""
    contained = [at for at, item in enumerate(items) if item.inside]
    by_id = {item.id: at for at, item in enumerate(items) if item.id} if contained else {}
    found = {at: by_id[items[at].inside_id] for at in contained if items[at].inside_id in by_id}
    if len(found) < len(contained):
        by_name = defaultdict(list)
        for at, item in enumerate(items):
            by_name[fold(item.name)].append(at)
        for at in (each for each in contained if not items[each].inside_id or each not in found):
            if namesakes := by_name.get(fold(items[at].inside)):
                # The nearest one above it, as lists are written. It is its own container only as a last resort.
                found[at] = min(namesakes, key=lambda other: (other == at, other > at, abs(other - at)))
    return found


def check_containers(items: Sequence[Item]) -> None:
    found = holders(items)
    for at in found:
        chain = [at]
        while chain[-1] in found:
            chain.append(found[chain[-1]])
            if chain[-1] in chain[:-1]:
                loop = [shorten(items[each].name) for each in chain[chain.index(chain[-1]) :]]
                problem = msg(
                    "“{name}” cannot be inside itself: {loop}.", name=loop[0], loop=" → ".join(loop)
                )
                raise UserError(problem)
        if len(chain) > MAX_NESTING:
            raise UserError(
                msg(
                    "“{name}” is too deep: containers go {limit} levels at most.",
                    name=shorten(items[at].name),
                    limit=MAX_NESTING,
                )
            )


def not_on_sheet(item: Item) -> Message:
    return msg(
        "“{name}” is inside “{container}”, which is not on the sheet.", name=item.name, container=item.inside
    )


def nested(items: Sequence[Item]) -> list[tuple[int, int]]:
    """Every item with its depth, each container just before its contents."""
    found, contents = holders(items), defaultdict[int | None, list[int]](list)
    for at in range(len(items)):
        contents[found.get(at)].append(at)

    def walk(holder: int | None, depth: int) -> Iterator[tuple[int, int]]:
        for at in contents[holder]:
            yield at, depth
            if at in contents:
                yield from walk(at, depth + 1)

    return list(walk(None, 0))


@by_identity(SHEETS)
def placed(items: Items) -> Items:
    """The items with the places in force: contents are stored with their container, and otherwise carried."""
    if not any(item.inside for item in items):
        return items
    moved, place = list(items), "carried"
    for at, depth in nested(items):
        if not depth:
            place = "stored" if items[at].place == "stored" else "carried"
        elif items[at].place != place:
            moved[at] = replace(items[at], place=place)
    return tuple(moved)


def linked(items: Items) -> list[Item]:
    """Each item with its container's present name and id."""
    found = list(items)
    for at, holder in holders(items).items():
        if (items[at].inside, items[at].inside_id) != (items[holder].name, items[holder].id):
            found[at] = replace(items[at], inside=items[holder].name, inside_id=items[holder].id)
    return found


def put_in(item: Item, container: Item) -> Item:
    return replace(item, inside=container.name, inside_id=container.id, place="carried")


def taken_out(item: Item, place: Place) -> Item:
    return replace(item, inside="", inside_id="", place=place)


def with_holder(items: Items, at: int, holder: int | None) -> Items:
    """An item that comes out of every container stays where that container was."""
    if holders(items).get(at) == holder:
        return items
    item = (
        taken_out(items[at], placed(items)[at].place) if holder is None else put_in(items[at], items[holder])
    )
    return (*items[:at], item, *items[at + 1 :])


def without_item(items: Items, at: int) -> Items:
    """Its contents stay, in whatever held it."""
    found = holders(items)
    for content in (each for each, holder in found.items() if holder == at):
        items = with_holder(items, content, found.get(at))
    return (*items[:at], *items[at + 1 :])


def contents_of(items: Sequence[Item]) -> dict[int, list[int]]:
    """For each container, all that is in it at any depth."""
    found, around = defaultdict(list), list[int]()
    for at, depth in nested(items):
        around[depth:] = [at]
        for holder in around[:-1]:
            found[holder].append(at)
    return dict(found)

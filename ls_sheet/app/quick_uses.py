"""The items to use and the rests that the quick line's text may mean."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.powers import use_item
from ls_sheet.app.rolling.rests import nothing_restored, restored, take_rest
from ls_sheet.app.rolling.roller import Faces
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.house.house_rules import Rest
from ls_sheet.text import fold, shorten
from ls_sheet.wording.language import say
from ls_sheet.wording.moves import JOINER, item_use_text
from ls_sheet.wording.quick_roll import match_rank

_LEAST_LETTERS = 3
_SHEETS_TOLD = 8
_ITEMS_OFFERED = 6
_LOOSEST_USE = 2
_REST_WORDS = ("repos", "rest", "dormir", "sleep")
_USE_VERB = re.compile(
    r"^(?:utiliser?|boire|bois|manger?|use|drink|eat)(?: |$)(?:(?:une?|la|le|ma|mon|an?|the|my) )?"
)


class QuickUse(Struct, frozen=True):
    """Using an item, or resting. `perform` may raise `FaceNeeded` or another `UserError`."""

    rank: int
    label: str
    perform: Callable[[Faces], object]


class Refusal(Struct, frozen=True):
    """What the text most likely means cannot be done. It keeps its rank, so that Enter does nothing else."""

    rank: int
    error: UserError


def rests_meant(
    workspace: Workspace, text: str, who: Callable[[], Sequence[str]], prefix: str
) -> Iterator[QuickUse | Refusal]:
    """`repos` offers each of the table's rests, the first one first."""
    characters, typed = workspace.characters, fold(text)
    front = [] if workspace.is_campaign else characters.get_all(who())
    for rest in workspace.rules_for(*front).rests if len(typed) >= _LEAST_LETTERS else ():
        rank = match_rank(typed, (say(rest.title), *_REST_WORDS))
        if rank is None or rank > _LOOSEST_USE or not (links := who()):
            continue
        try:
            resting = characters.get_all(links[:_SHEETS_TOLD])
            told = [
                f"{shorten(each.name, 12)} " * bool(links[1:]) + ", ".join(parts)
                for each in resting
                if (parts := restored(rest, workspace.secrecy.shown_sheet(each.value)))
            ]
        except UserError as error:
            yield Refusal(rank, error)
        else:
            told = told or [nothing_restored(each.value for each in resting)]
            label = JOINER.join((prefix + say(rest.title), *told))
            yield QuickUse(rank, label, partial(_take_rest, workspace, rest, links))


def _take_rest(workspace: Workspace, rest: Rest, links: Sequence[str], faces: Faces) -> None:
    take_rest(workspace.roller, rest, workspace.characters.get_all(links), faces)


def items_meant(
    workspace: Workspace,
    text: str,
    owner: SheetDocument | None,
    prefix: str,
    other: SheetDocument | str | None = None,
) -> Iterator[QuickUse | Refusal]:
    """`potion`, `boire potion`, or `boire` for every item that has an effect.

    It is used on its owner, or on an `other`: a sheet, or a table-mate's name.
    """
    typed = _USE_VERB.sub("", fold(text))
    if not (owner and fold(text)):
        return
    target = other if other is None or isinstance(other, str) else other.value
    usable = (item for item in owner.identified.items if item.effect)
    ranks = ((match_rank(typed, (item.name,)) if typed else _LOOSEST_USE, item) for item in usable)
    found = [(rank, item) for rank, item in ranks if rank is not None and rank <= _LOOSEST_USE]
    for rank, item in sorted(found, key=lambda each: each[0])[:_ITEMS_OFFERED]:
        try:
            label = prefix + item_use_text(owner.identified, item.id, target)
        except UserError as error:
            # One that is left comes before a namesake that has run out.
            yield Refusal(rank + 1, error)
        else:
            yield QuickUse(rank, label, partial(use_item, workspace.roller, owner, item.id, other or owner))

"""Gives loot, money and experience to several characters, in one undo step."""

from collections.abc import Sequence
from functools import partial

from ls_sheet.app.documents.document import Change, SheetDocument
from ls_sheet.app.documents.open_documents import OpenDocuments
from ls_sheet.importing.building.draft_gear import with_skill
from ls_sheet.importing.building.typed import read_items
from ls_sheet.rules.campaign.gifts import Gift, shares, with_counters_for, with_share
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.storage.json.codec import validated
from ls_sheet.wording.language import tr


def read_loot(text: str, *, shared: bool) -> list[Gift]:
    """`2 torches, corde 1,5 kg`. Raises `UserError` unless all of it is understood."""
    return [Gift(item, shared) for item in read_items(text)]


def planned_changes(gifts: Sequence[Gift], party: Sequence[Character]) -> list[Change]:
    """The edit of each character. Raises `UserError` if any of them could not take their share."""
    by_character = zip(*shares(gifts, party), strict=True)
    changes: list[Change] = [partial(_with_shares, gifts, amounts) for amounts in by_character]
    for change, character in zip(changes, party, strict=False):
        validated(change(character))
    return changes


def give(
    characters: OpenDocuments, gifts: Sequence[Gift], party: Sequence[SheetDocument], reason: str = ""
) -> None:
    """Everyone gets their share, or else nobody does and this raises `UserError`."""
    changes = planned_changes(gifts, [document.value for document in party])
    with characters.undo_stack.step(tr("Give")):
        # A missing counter is added first, at 0, so that the journal sees the gift as a move.
        characters.edit_all(tr("Give"), ((each, partial(with_counters_for, gifts=gifts)) for each in party))
        characters.edit_all(tr("Give"), zip(party, changes, strict=False), reason)


def _with_shares(gifts: Sequence[Gift], amounts: Sequence[int], character: Character) -> Character:
    for gift, amount in zip(gifts, amounts, strict=True):
        what = with_skill(gift.what, character) if isinstance(gift.what, Item) else gift.what
        character = with_share(character, what, amount)
    return character

"""What each character gets of a gift, and where its remainder goes."""

from collections.abc import Sequence

from ls_sheet.rules.campaign.gifts import Gift
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.text import shorten
from ls_sheet.wording.language import tr, trn
from ls_sheet.wording.numbers import signed


def share_text(gifts: Sequence[Gift], amounts: Sequence[int]) -> str:
    """`Or +30, 2 × Potion`."""
    return ", ".join(
        f"{amount} × {gift.what.name}"
        if isinstance(gift.what, Item)
        else f"{gift.what.name} {signed(amount)}"
        for gift, amount in zip(gifts, amounts, strict=True)
        if amount
    )


def remainder_text(gift: Gift, amounts: Sequence[int], names: Sequence[str]) -> str:
    """Nothing when the gift divides evenly."""
    left = gift.remainder(len(names))
    if not left:
        return ""
    least = min(map(abs, amounts))
    takers = ", ".join(
        shorten(name) for name, amount in zip(names, amounts, strict=True) if abs(amount) > least
    )
    what = shorten(gift.what.name)
    if gift.amount < 0:
        return tr("{what}: the remaining {count} is paid by {names}.", what=what, count=left, names=takers)
    return trn(
        "{what}: {count} left over goes to {names}.",
        "{what}: {count} left over go to {names}, one apiece.",
        left,
        what=what,
        names=takers,
    )

"""The form in which a line of the journal goes to the others."""

from msgspec.structs import replace

from ls_sheet.dice.die import kept_total
from ls_sheet.rules.journal.entries import AMENDABLE, Amendment, Entry, place
from ls_sheet.rules.journal.events import Narration, NewRound
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.remote.incoming import LONGEST_LIST, LONGEST_TEXT
from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.text import shorten


def shared_entry(entry: Entry, author: str) -> Entry | None:
    """The public form, without what only this computer may know, and within what the others accept."""
    public = entry.public()
    if public is None:
        return None
    if isinstance(public, NewRound):
        # The MJ's name for an encounter may well give the plot away.
        public = replace(public, name="", encounter_id="")
    elif isinstance(public, Narration):
        public = replace(public, text=_short(public.text))
    elif isinstance(public, Roll):
        public = replace(public, throws=tuple(map(_light, public.throws)))
    return replace(
        public,
        order=place(entry)[0],
        author=author,
        table_key="",
        who_id="" if public.about_npc else public.who_id,
        npcs=public.npcs or (),
        comment=_short(public.comment),
        unknown={},
    )


def shared_amendment(amendment: Amendment, shared: Entry) -> Amendment:
    """Its values come from the entry's shared form. Revealing it sends all that was held back meanwhile."""
    reveals = amendment.secret is False or amendment.secret_target is False
    # A withdrawal is sent by itself, and must not overrule one that is on its way from another computer.
    keys = (
        key for key in AMENDABLE if (reveals and key != "withdrawn") or getattr(amendment, key) is not None
    )
    values = {key: getattr(shared, key) for key in keys if hasattr(shared, key)}
    return Amendment(shared.id, order=amendment.order, author=shared.author, **values)


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else shorten(text, LONGEST_TEXT - 1)


def _light(thrown: Thrown) -> Thrown:
    """Hundreds of faces would fill a file, so only their sum goes."""
    if len(thrown.faces) + len(thrown.tokens) <= LONGEST_LIST:
        return thrown
    if not thrown.tokens:
        constant = thrown.constant + kept_total(thrown.chains)
    elif thrown.plain_total is not None:
        constant = thrown.plain_total
    else:
        # The only number that the multiplier rounds down to this total.
        constant = -(-thrown.total * 100 // thrown.percent)
    return replace(thrown, chains=(), tokens=(), constant=constant)

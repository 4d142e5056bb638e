"""The form in which a line of the journal goes to the others."""

from msgspec.structs import replace

from ls_sheet.dice.die import kept_total
from ls_sheet.rules.actions.attack import TO_BEAT
from ls_sheet.rules.journal.entries import AMENDABLE, MJ, Amendment, Entry, place
from ls_sheet.rules.journal.events import Draw, Narration, NewRound
from ls_sheet.rules.journal.public import Public, public_entry
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.remote.incoming import LONGEST_LIST, LONGEST_TEXT
from ls_sheet.rules.rolling.aims import Aim
from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.text import shorten

# All that a page of a shared table takes.
PublicLine = Public[Entry | Amendment]


def shared_entry(entry: Entry, author: str) -> Public[Entry] | None:
    """The public form, signed, and within what the others accept."""
    if (form := public_entry(entry)) is None:
        return None
    public = form.line
    changes: dict[str, object] = {"order": place(entry)[0], "comment": _short(public.comment)}
    if isinstance(public, NewRound):
        changes["name"] = ""
    elif isinstance(public, Narration | Draw):
        changes["text"] = _short(public.text)
    elif isinstance(public, Roll):
        changes["throws"] = tuple(map(_light, public.throws))
        changes["aim"] = _shared_aim(entry, author)
    return Public(replace(public, author=author, **changes))


def shared_amendment(amendment: Amendment, public: Public[Entry]) -> Public[Amendment]:
    """Its values come from the entry's shared form. Revealing it sends all that was held back meanwhile."""
    shared = public.line
    keys = {key for key in AMENDABLE if getattr(amendment, key) is not None}
    if amendment.secret is False or amendment.secret_target is False or amendment.unseen is not None:
        # A withdrawal is sent by itself, and must not overrule one that is on its way from another computer.
        keys |= set(AMENDABLE) - {"withdrawn"}
    if amendment.after is not None or amendment.throws is not None:
        keys.add("effect")
    if amendment.waits is not None:
        keys |= {"effect", "aim"}
    values = {key: getattr(shared, key) for key in keys if hasattr(shared, key)}
    return Public(Amendment(shared.id, order=amendment.order, author=shared.author, **values))


def shared_answer(amendment: Amendment, author: str) -> Public[Amendment]:
    """A player's own choice and dice, for a blow that the MJ's program settles."""
    return Public(Amendment(amendment.amends, answer=amendment.answer, order=amendment.order, author=author))


def bare_amendment(amendment: Amendment, author: str) -> Public[Amendment]:
    """Only that an entry is hidden, withdrawn or put back, which tells nothing of it."""
    secret = amendment.secret or None
    return Public(
        Amendment(amendment.amends, amendment.withdrawn, secret=secret, order=amendment.order, author=author)
    )


def _shared_aim(entry: Entry, author: str) -> Aim | None:
    """The MJ gets the inputs of a player's blow. A player who must defend gets only what kind of blow it is."""
    if not isinstance(entry, Roll) or not (aim := entry.aim):
        return None
    if author != MJ:
        return Aim(game=aim.game, threat=aim.threat, given=aim.given)
    # She learns that the MJ set his own total to beat, but not which: her card must not count on the usual one.
    given = dict.fromkeys(aim.given.keys() & {TO_BEAT.key}, "?")
    shared = Aim(target_id=aim.target_id, game=aim.game, threat=aim.threat, given={**given})
    return shared if entry.waits == "player" else None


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

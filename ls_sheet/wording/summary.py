"""The summary of an evening in words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import Narration
from ls_sheet.rules.journal.public import Public
from ls_sheet.rules.journal.summary import Highlight, Moment, Summary, summary
from ls_sheet.text import shorten
from ls_sheet.wording.entries import entry_words, headline, names_text
from ls_sheet.wording.language import labelled, tr
from ls_sheet.wording.markup import Markup, bullets, join_blocks, one_line
from ls_sheet.wording.numbers import number, signed
from ls_sheet.wording.recap import evening_title, told_line

# A passage that was read aloud may fill a page.
_NARRATION_LETTERS = 240


def summary_post(evenings: Iterable[Sequence[Public[Entry]]], markup: Markup) -> str:
    """Evenings and their entries come oldest first. Empty when there is nothing worth summing up."""
    blocks: list[str] = []
    for evening in evenings:
        if lines := list(_lines(summary(evening))):
            blocks += evening_title(evening, markup), bullets(((0, line) for line in lines), markup)
    return join_blocks(blocks)


def _lines(evening: Summary) -> Iterator[str]:
    for is_narration, moments in groupby(evening.moments, lambda each: isinstance(each, Narration)):
        lines = list(map(_line, moments))
        yield from [" ".join(lines)] if is_narration else lines
    if evening.loot:
        gifts = ((who, _thing(*each)) for who, things in evening.loot.items() for each in things.items())
        yield labelled(tr("Loot"), _who_got_what(gifts))
    if evening.experience:
        gains = ((who, signed(amount)) for who, amount in evening.experience.items())
        yield labelled(tr("Experience"), _who_got_what(gains))


def _line(moment: Moment) -> str:
    match moment:
        case Narration():
            return shorten(one_line(moment.text), _NARRATION_LETTERS)
        case Highlight(roll, drawn):
            return " — ".join(filter(None, (headline(roll.who, entry_words(roll)), drawn, roll.comment)))
    return told_line(moment)


def _thing(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{number(count)}"


def _who_got_what(gifts: Iterable[tuple[str, str]]) -> str:
    """From pairs of a name and a thing. What several got alike is told once."""
    owners, shares = defaultdict[str, list[str]](list), defaultdict[tuple[str, ...], list[str]](list)
    for who, thing in gifts:
        owners[thing].append(who)
    for thing, names in owners.items():
        shares[tuple(names)].append(thing)
    return " · ".join(
        tr("{things} each for {names}", things=", ".join(things), names=names_text(names))
        if names[1:]
        else tr("{things} for {names}", things=", ".join(things), names=names_text(names))
        for names, things in shares.items()
    )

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
        shares = ((who, ", ".join(map(_thing, things.items()))) for who, things in evening.loot.items())
        yield labelled(tr("Loot"), _by_share(shares))
    if evening.experience:
        yield labelled(
            tr("Experience"), _by_share((who, signed(xp)) for who, xp in evening.experience.items())
        )


def _line(moment: Moment) -> str:
    match moment:
        case Narration():
            return shorten(one_line(moment.text), _NARRATION_LETTERS)
        case Highlight(roll, drawn):
            return " — ".join(filter(None, (headline(roll.who, entry_words(roll)), drawn, roll.comment)))
    return told_line(moment)


def _thing(thing: tuple[str, int]) -> str:
    name, count = thing
    return name if count == 1 else f"{name} ×{number(count)}"


def _by_share(shares: Iterable[tuple[str, str]]) -> str:
    """From who got what. Those who got the same are named together."""
    names = defaultdict[str, list[str]](list)
    for who, share in shares:
        names[share].append(who)
    return " · ".join(
        tr("{things} for {names}", things=share, names=names_text(who)) for share, who in names.items()
    )

"""Entries of the journal as a post for a forum or a chat."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from ls_sheet.rules.journal.entries import Entry, place
from ls_sheet.rules.journal.events import Narration
from ls_sheet.rules.journal.public import Public
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.wording import rolls as roll_words
from ls_sheet.wording.entries import entry_words, headline, marks, round_title
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import (
    Markup,
    bold,
    escape,
    italic,
    join_blocks,
    join_lines,
    one_line,
    struck,
    title,
)
from ls_sheet.wording.throws import working

# What these outcomes mean is advice to the roller, such as "Announce the total" or "roll again".
_ADVICE = frozenset(("rolled", "critical", "draw", "hang", "perfect"))


def rolls_post(
    entries: Sequence[Public[Entry]],
    markup: Markup,
    heading: str = "",
    closing: str = "",
    *,
    brief: bool = False,
) -> str:
    """Oldest first, and with `brief` one line an entry."""
    shown = sorted((each.line for each in entries), key=place)
    blocks = [title(heading, markup)]
    one_scene = len({_scene_round(entry)[0] for entry in shown}) == 1
    for (scene, number), group in groupby(shown, _scene_round):
        if scene and len(shown) > 1:
            blocks.append(title(round_title("" if heading and one_scene else scene, number), markup, 2))
            blocks += _blocks((replace(roll, scene="") for roll in group), markup, brief)
        else:
            if not one_scene and len(blocks) > 1:
                blocks.append(title(tr("Other rolls"), markup, 2))
            blocks += _blocks(group, markup, brief)
    return join_blocks((*blocks, escape(closing, markup)))


def _scene_round(entry: Entry) -> tuple[str, int]:
    return (entry.scene, entry.round) if isinstance(entry, Roll) else ("", 0)


def _blocks(entries: Iterable[Entry], markup: Markup, brief: bool) -> list[str]:
    if brief:
        return [join_lines((_line(entry, markup) for entry in entries), markup)]
    return [_roll_block(each, markup) if isinstance(each, Roll) else _line(each, markup) for each in entries]


def _first_line(entry: Entry, markup: Markup, figures: str = "") -> str:
    text = headline(entry.who, entry_words(entry))
    style = struck if entry.withdrawn else escape if isinstance(entry, Narration) else bold
    notes = ", ".join(marks(entry))
    parts = (
        style(text, markup),
        escape(figures and f"({figures})", markup),
        italic(notes and f"({notes})", markup),
    )
    return " ".join(filter(None, parts))


def _line(entry: Entry, markup: Markup) -> str:
    first = _first_line(entry, markup, one_line(entry_words(entry).figures))
    return " — ".join(filter(None, (first, escape(one_line(entry.comment), markup))))


def _roll_block(roll: Roll, markup: Markup) -> str:
    comment = tr("Comment: {text}", text=one_line(roll.comment)) if roll.comment.strip() else ""
    # Of an NPC's roll there is at most the total, which the first line gives.
    calculation = () if roll.about_npc else working(roll)
    lines = (
        _first_line(roll, markup),
        *(escape(line, markup) for line in calculation),
        italic(roll_words.meaning(replace(roll, outcome="") if roll.outcome in _ADVICE else roll), markup),
        escape(comment, markup),
    )
    return join_lines(filter(None, lines), markup)

"""Rolls as a post for a forum or a chat. Only what players may see gets into one."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby

from msgspec.structs import replace

from ls_sheet.rules.rolls import Roll
from ls_sheet.rules.scenes import SCENES
from ls_sheet.wording import rolls as words
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import Markup, bold, escape, italic, join_blocks, join_lines, struck, title


def public_rolls(rolls: Iterable[Roll]) -> list[Roll]:
    """Oldest first. Rolls of the same second stay in the order given."""
    return sorted(filter(None, (roll.public() for roll in rolls)), key=_timestamp)


def _timestamp(roll: Roll) -> float:
    try:
        return datetime.fromisoformat(roll.time).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0.0


def rolls_post(rolls: Sequence[Roll], markup: Markup, heading: str = "", closing: str = "") -> str:
    """Empty when every roll is secret, since the heading and closing would tell of them."""
    shown = public_rolls(rolls)
    if rolls and not shown:
        return ""
    blocks = [title(heading, markup)]
    one_scene = len({roll.scene for roll in shown}) == 1
    for (scene, number), group in groupby(shown, lambda roll: (roll.scene, roll.round)):
        if scene and len(shown) > 1:
            blocks.append(title(_round_title("" if heading and one_scene else scene, number), markup, 2))
            blocks += (_roll_block(replace(roll, scene=""), markup) for roll in group)
        else:
            if not one_scene and len(blocks) > 1:
                blocks.append(title(tr("Other rolls"), markup, 2))
            blocks += (_roll_block(roll, markup) for roll in group)
    return join_blocks((*blocks, escape(closing, markup)))


def _round_title(scene: str, number: int) -> str:
    if scene in SCENES:
        return tr("{scene}, round {round}", scene=SCENES[scene].title, round=number)
    return tr("Round {round}", round=number)


def _roll_block(roll: Roll, markup: Markup) -> str:
    first = (struck if roll.withdrawn else bold)(words.headline(roll), markup)
    if marks := words.marks(roll):
        first += " " + italic(f"({', '.join(marks)})", markup)
    comment = tr("Comment: {text}", text=roll.comment) if roll.comment.strip() else ""
    lines = (
        first,
        *(escape(line, markup) for line in words.working(roll)),
        italic(words.meaning(roll), markup),
        escape(comment, markup),
    )
    return join_lines(filter(None, lines), markup)

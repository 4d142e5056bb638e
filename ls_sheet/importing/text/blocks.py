"""Which parts of a text are characters, which are their sections, and which are titles."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ls_sheet.importing.grammar.lists import Line
from ls_sheet.importing.grammar.pieces import NOTHING, Fact, Piece
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.vocabulary import TITLE_WORDS
from ls_sheet.importing.tables.grid import attended
from ls_sheet.importing.text.markup import BOLD
from ls_sheet.importing.text.parts import Part, read_parts
from ls_sheet.importing.text.statements import label_of
from ls_sheet.messages import msg
from ls_sheet.text import fold, shorten

_PLAIN = BOLD + 1


class Block(NamedTuple):
    """The pieces of one character. In one of our own posts, `is_ours`, nothing needs guessing."""

    pieces: list[Piece]
    is_ours: bool = False

    @property
    def start(self) -> int:
        return next((token.start for piece in self.pieces for token in piece.tokens), 0)


def find_blocks(
    lines: Sequence[Line], nameless: str, waiting: Callable[[], None]
) -> tuple[list[Block], list[Piece]]:
    """The characters, and the pieces that are part of none. Scores before any name go to one called `nameless`."""
    parts: list[Part] = []
    for part in read_parts(lines, waiting):
        # The line just under a name describes the character.
        if (
            len(parts) > 1
            and part.form == "line"
            and not (part.opens or parts[-1].is_scored or _is_title(parts[-1]))
        ):
            _absorb(parts[-1], part)
        else:
            parts.append(part)
    heads = parts[:1]
    for at, part in enumerate(attended(parts[1:], waiting), 1):
        if _is_within(heads[-1], part, parts[at + 1 : at + 20]):
            _absorb(heads[-1], part)
        else:
            heads.append(part)
    blocks, outside, last = list[Block](), list[Piece](), Part()
    for head in heads:
        has_text = any(each.value is not NOTHING for each in head.pieces)
        if _may_be_a_section(head, last):
            last.core |= head.core
            doubt = msg(
                "“{name}” may be a section. If it is a character, write “Name:” before it.",
                name=shorten(head.name),
            )
            blocks[-1].pieces.extend([Piece(head.tokens, None, doubt), *map(_unread, head.pieces)])
        elif (head.is_scored and (head.name or head.core or len(heads) == 1)) or _is_someone(head, last):
            blocks.append(Block([_name(head, last, nameless), *head.pieces]))
            last = head
        elif blocks and has_text and _rank(head) >= _rank(last) and not _is_title(head):
            doubt = msg(
                "“{name}” has no score, so it is no character. It goes to the notes.", name=shorten(head.name)
            )
            blocks[-1].pieces.extend([Piece(head.tokens, Fact(fields.NOTES, head.name), doubt), *head.pieces])
        else:
            outside += [Piece(head.tokens), *head.pieces]
    return blocks, [each for each in outside if each.tokens]


def _is_someone(head: Part, last: Part) -> bool:
    """With no score, it is a character after `Nom :`, or if it comes first and has an age or a people."""
    facts = (each.value.column for each in head.pieces if isinstance(each.value, Fact))
    return head.form == "label" or (
        bool(head.name) and not last.name and any(each.kind == "identity" for each in facts)
    )


def _may_be_a_section(head: Part, last: Part) -> bool:
    """A plain or bold line surely names another character only if one of the same scores comes again."""
    is_plain = head.form == "line" and _rank(head) >= BOLD and head.is_scored
    is_unlike = bool(head.core or last.core) and not head.core & last.core
    return is_plain and is_unlike and bool(last.name or last.is_scored)


def _unread(piece: Piece) -> Piece:
    """Prose and secrets go where they would have gone."""
    is_text = isinstance(piece.value, Fact) and piece.value.column in (fields.NOTES, fields.SECRET)
    return piece if is_text or piece.value is NOTHING else Piece(piece.tokens)


def _rank(part: Part) -> int:
    """The lower, the more prominent its heading."""
    return part.level or _PLAIN


def _is_title(part: Part) -> bool:
    return part.form == "line" and any(each.key in TITLE_WORDS for each in part.tokens[:2])


def _is_within(head: Part, part: Part, following: Sequence[Part]) -> bool:
    """Whether `part` goes on with the character of `head`. A score that comes again shows another character."""
    restates, next_part = bool(head.core & part.core), following[0] if following else Part()
    if "label" in (head.form, part.form) and not restates and _is_same(head, part):
        return True
    if part.form == "label" or _is_title(head):
        return False
    if part.form == "inline":
        is_listed = (
            head.form == "inline" or not head.name or (next_part.form == "inline" and not head.is_scored)
        )
        return not (is_listed or (part.opens and len(part.core) > head.is_scored))
    if restates or not part.opens or not head.name:
        return not restates and not part.opens and head.is_scored
    is_lesser, has_children = _rank(part) > _rank(head), next_part.level > part.level > 0
    scored = next((each for each in following if each.is_scored), Part())
    has_twin = bool(part.core & scored.core) and _rank(scored) == _rank(part)
    # Under a name that has sections already, a heading like theirs is one more.
    is_alike = part.style in head.sections and (part.level or part.style not in ("plain", head.style))
    if is_alike and not has_twin and not (head.core and part.core and part.level and not is_lesser):
        return True
    if head.is_scored or head.form == "label":
        return is_lesser
    # A heading with no score yet is either a title over characters, or a name over its sections.
    is_section = not part.level or not (part.is_scored or has_children)
    return is_lesser and is_section and not has_twin


def _is_same(head: Part, part: Part) -> bool:
    """`Nom : Aude` beside the heading `Aude`, under scores that have no name yet, or under `Prénom : …`."""
    if not head.name:
        return head.is_scored
    shorter, longer = sorted((f" {fold(head.name)} ", f" {fold(part.name)} "), key=len)
    is_other_half = head.form == part.form and _is_first_name(head) != _is_first_name(part)
    return shorter in longer or (is_other_half and not head.is_scored)


def _is_first_name(part: Part) -> bool:
    return label_of(part.tokens) == fields.FIRST_NAME


def _absorb(head: Part, part: Part) -> None:
    pieces = part.pieces
    if part.form == "label":
        pair = (part.name, head.name) if _is_first_name(part) else (head.name, part.name)
        is_half = head.form == "label" and fold(head.name) not in fold(part.name)
        head.name, head.form = " ".join(pair) if is_half else max(pair, key=len), "label"
        own = [Piece(part.tokens, NOTHING)]
    elif head.form == "label" and fold(part.name) in fold(head.name):
        head.level, own = part.level, [Piece(part.tokens, NOTHING)]
    elif part.form == "inline":
        # As in `Enragé : FOR 18`, these scores may hold only at times.
        own, pieces = part.otherwise, pieces[part.line_pieces :]
    elif part.is_scored and (part.level or part.opens):
        doubt = msg(
            "“{name}” is read as a section of “{other}”.", name=shorten(part.name), other=shorten(head.name)
        )
        own = [Piece(part.tokens, Fact(fields.NOTES, part.name), doubt)]
    else:
        own = part.otherwise
    head.sections |= {part.style, *part.sections}
    head.add([*own, *pieces])


def _name(head: Part, last: Part, nameless: str) -> Piece:
    doubt = None
    if not head.name:
        doubt = msg("A stat block has no name, so it is called “{name}”.", name=nameless)
    elif last.name and head.form != "label" and (
        _rank(head) > _rank(last) or (head.form == "inline") > (last.form == "inline") or (last.core and not head.core)
    ):  # fmt: skip
        doubt = msg("“{name}” is read as another character.", name=shorten(head.name))
    return Piece(head.tokens, Fact(fields.NAME, head.name or nameless), doubt)

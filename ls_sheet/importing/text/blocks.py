"""Which parts of a text are characters, and which are their sections. In doubt, a part is left unread.

1. `Nom :` always starts a character, and so does a heading that names someone.
2. A heading that is worded as a section, or that is smaller than the name above, is a section.
3. Any other heading starts a character if the scores start over under it.
4. No section gives a score that the character already has.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from ls_sheet.importing.grammar.gear import GearReader
from ls_sheet.importing.grammar.lists import Line
from ls_sheet.importing.grammar.pieces import NOTHING, Fact, Gear, Piece, Score
from ls_sheet.importing.grammar.tokens import Tokens, has
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.tables.grid import attended
from ls_sheet.importing.text.cutting import read_parts
from ls_sheet.importing.text.headings import APART, PERSON, PROPER, TITLE, is_section
from ls_sheet.importing.text.markup import BOLD
from ls_sheet.importing.text.parts import Part
from ls_sheet.importing.text.statements import label_of
from ls_sheet.messages import msg
from ls_sheet.text import fold, shorten

_LOOK_AHEAD = 40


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
    """The characters, and the pieces that are part of none. One with no sure name is called `nameless`."""
    heads = _Outline(read_parts(lines, waiting)).heads(nameless, waiting)
    blocks, outside = list[Block](), list[Piece]()
    doubt = msg("A stat block has no name, so it is called “{name}”.", name=nameless)
    for head in heads:
        if head.is_someone or (head.is_scored and (head.name or head.core or len(heads) == 1)):
            name = Piece(head.tokens, Fact(fields.NAME, head.name or nameless), None if head.name else doubt)
            # Under `Ouvrier / Soldat`, `PV 18 / 30` gives the hit points of each.
            pieces = map(_without_pair, head.pieces) if " / " in head.name else head.pieces
            blocks.append(Block([name, *_with_equipment_read(list(pieces))]))
        else:
            outside += [Piece(head.tokens), *head.pieces]
    return blocks, [each for each in outside if each.tokens]


def _with_equipment_read(pieces: list[Piece]) -> list[Piece]:
    """Equipment is text, unless it gives dice or a protection. Then it is an inventory."""
    lists = {
        at: list(GearReader().line(Line(each.tokens)))
        for at, each in enumerate(pieces)
        if isinstance(each.value, Fact) and each.value.column == fields.EQUIPMENT
    }
    found = (each.value for line in lists.values() for each in line if isinstance(each.value, Gear))
    is_armoured = any(gear.details.keys() & {"protection", "blocks"} for gear in found)
    if is_armoured or any(has(pieces[at].tokens, "dice") for at in lists):
        return [each for at, piece in enumerate(pieces) for each in lists.get(at, [piece])]
    return pieces


def _without_pair(piece: Piece) -> Piece:
    number = piece.value.number if isinstance(piece.value, Score) else None
    return Piece(piece.tokens) if number and number.maximum else piece


class _Outline:
    """Goes down the parts of a text, and gathers each under its head: a character, or a title."""

    def __init__(self, parts: list[Part]) -> None:
        _mark_recurring_sections(parts)
        self._parts, self._heads = [*parts, Part(says=TITLE)], parts[:1]
        self._section_looks = {each.look for each in parts if is_section(each.says)} - {(0, "plain")}

    def heads(self, nameless: str, waiting: Callable[[], None]) -> list[Part]:
        done = 1
        for at, part in enumerate(attended(self._parts[:-1], waiting)):
            head = self._heads[-1]
            if at < done:
                continue
            if head.is_scored and 0 < part.level < head.level and part.says is None and not part.is_scored:
                part.says = TITLE
            if _is_same(head, part):
                _rename(head, part)
            elif (verdict := self._verdict(at)) == "head":
                self._heads.append(part)
            elif verdict == "section":
                head.absorb(part, self._as_section(part))
            elif head.is_scored or head.is_someone or part.says == APART:
                done = self._end(at)
                _leave_unread(head, self._parts[at:done])
            else:
                # The scores are surely someone's, but either heading may be the name.
                doubt = msg(
                    "“{name}” or “{other}” may be the name. Write “Name:” before the right one.",
                    name=shorten(head.name),
                    other=shorten(part.name),
                )
                head.absorb(part, [Piece(_as_lines([head.tokens, part.tokens]), None, doubt)])
                head.name, head.tokens = nameless, ()
        return self._heads

    def _verdict(self, at: int) -> Literal["head", "section", "doubt"]:
        head, part, end = self._heads[-1], self._parts[at], self._end(at)
        if is_section(part.says):
            return "doubt" if head.is_scored and head.core & part.core else "section"
        whole, following, is_under = self._whole(at), self._parts[end], self._is_under(part, head)
        is_vacant = not (head.is_scored or head.is_someone) and (not head.name or head.says == TITLE)
        # `Nom : Tonnerre` under the section `Monture`, with no score, is a line of that section.
        above = self._parts[at - 1]
        if part.form == "label" and head.is_scored and above.level > head.level > 0 and not whole.is_scored:
            return "section"
        if is_vacant or part.form == "label" or (following.form == "label" and _is_same(part, following)):
            return "head"
        if not (whole.core or whole.others):
            # The scores under the next heading may be its own, if that one looks less like a name.
            is_rival = following.is_scored and part.opens_paragraph and _is_named(part) > _is_named(following)
            is_head = part.says == TITLE or (not is_under and (is_rival or part.rank < head.rank))
            return "head" if is_head else "section"
        if part.says == APART and (
            head.is_scored or (whole.core & following.core and is_section(following.says))
        ):
            return "doubt"
        repeats = bool(head.core & whole.core)
        # Within a paragraph, a line is plain text just under the name, or if it looks like no name.
        is_within = not part.opens_paragraph and (
            not _is_named(part) if head.is_scored else head.opens_paragraph
        )
        is_text = part.form == "line" and not repeats and (is_within or (is_under and not part.level))
        is_named = part.says == PERSON or (part.says == PROPER and (repeats or not is_under))
        if is_named and (whole.core or not is_under) and (head.is_scored or not is_text):
            return "head"
        if self._starts_over(at, whole, is_under):
            return "head"
        # `# Les Marais` above `## Grubb` looks like `# Oriane` above `## Cervelle`.
        is_nameless = not (head.is_scored or head.is_someone or head.says in (PERSON, PROPER))
        is_alone = following.level != part.level and part.look not in self._section_looks
        if is_nameless and is_alone and whole.core and 0 < head.level < part.level:
            return "doubt"
        return "section" if is_text or (is_under and part.form == "line" and not repeats) else "doubt"

    def _starts_over(self, at: int, whole: Part, is_under: bool) -> bool:
        """Whether the scores or the outline show that this heading is one in a list of characters."""
        head, part = self._heads[-1], self._parts[at]
        if not (head.is_scored or head.is_someone):
            is_title = part.rank < head.rank or (part.opens_paragraph and fold(head.name).startswith("les "))
            return self._has_twin(at, whole) or (is_title and not is_under)
        if is_under and head.form != "label":
            return part.form == "inline" and bool(head.core & whole.core) and self._has_twin(at, whole)
        # Where sections have smaller headings than names, the size tells them apart.
        is_outlined = 0 < part.level < min((level for level, _ in self._section_looks if level), default=0)
        if (is_outlined and not is_under) or part.form == head.form == "inline":
            return True
        earlier = self._heads[:-_LOOK_AHEAD:-1]
        return any(
            _is_again(each, whole)
            for each in earlier
            if each is head or each.look == part.look or not is_under
        )

    def _has_twin(self, at: int, whole: Part) -> bool:
        """Whether the scores start over under a later heading of the same kind."""
        part = self._parts[at]
        for each, other in enumerate(self._parts[(end := self._end(at)) : at + _LOOK_AHEAD], end):
            if other.says != APART and not is_section(other.says) and (theirs := self._whole(each)).is_scored:
                is_alike = other.rank == part.rank and (
                    part.opens_paragraph or other.opens_paragraph < other.is_scored
                )
                if not is_alike or other.says == PERSON or _is_again(whole, theirs):
                    return is_alike
        return False

    def _is_under(self, part: Part, head: Part) -> bool:
        """Whether the look of a heading puts it under another."""
        return part.look != head.look and (
            part.rank > head.rank
            or part.style == "inline"
            or (part.style == "numbered" and part.rank == head.rank)
            or (head.form == "label" and part.level > 0)
            or (part.look in self._section_looks and not is_section(head.says))
        )

    def _end(self, at: int) -> int:
        """Where a part ends, with those that would be its sections."""
        part, last = self._parts[at], min(at + _LOOK_AHEAD, len(self._parts) - 1)
        is_lesser = is_section(part.says) or (0 < part.level < BOLD and self._is_under(part, self._heads[-1]))
        for end, each in enumerate(self._parts[at + 1 : last], at + 1):
            is_subtitle = not (each.opens_paragraph or part.is_scored)
            is_under = self._is_under(each, part) and each.says != PERSON and part.says != TITLE
            if each.form != "line" or not (
                is_subtitle or is_under or (is_section(each.says) and not is_lesser)
            ):
                return end
        return last

    def _whole(self, at: int) -> Part:
        whole = Part()
        for part in self._parts[at : self._end(at)]:
            whole.count(part)
        return whole

    def _as_section(self, part: Part) -> list[Piece]:
        """A heading is pointed out if it could be a name, and only its place makes it a section."""
        head = self._heads[-1]
        if is_section(part.says) or not part.opens_paragraph or part.style == "numbered":
            return part.as_text
        if self._is_under(part, head) and (part.look in self._section_looks or not part.is_scored):
            return part.as_text
        doubt = msg(
            "“{name}” is read as a section of “{other}”.", name=shorten(part.name), other=shorten(head.name)
        )
        return [Piece(part.tokens, Fact(fields.NOTES, part.name), doubt)]


def _mark_recurring_sections(parts: list[Part]) -> None:
    """Sheets written on one pattern share their headings, each of which adds to the name above it."""
    places = defaultdict[str, list[tuple[Part, Part]]](list)
    for above, part in pairwise(parts):
        if part.form == "line" and part.says is None:
            places[fold(part.name)].append((above, part))
    for pairs in places.values():
        if len(pairs) > 1 and all(
            above.name and above.says != TITLE and above.level >= part.level and not _repeats(above, part)
            for above, part in pairs
        ):
            for _, part in pairs:
                part.says = fields.NOTE


def _is_named(part: Part) -> bool:
    return (
        part.form != "line" or part.says in (PERSON, PROPER) or (part.says is None and " " not in part.name)
    )


def _repeats(head: Part, part: Part) -> bool:
    """Under a full sheet, skills alone that come again may be a section."""
    return bool(head.core & part.core or (head.others & part.others and (part.core or not head.core)))


def _is_again(head: Part, part: Part) -> bool:
    """A few scores under a much fuller sheet may be a change to it, as in `Réveillée` above `FOR 18, PV 30`."""
    count = len(part.core | part.others)
    # Beyond two scores, skills and gear don't count: a leader has many, above followers who have all the rest.
    is_few = 2 * count <= len(head.core) or (count == 2 and len(head.core | head.others) >= 6)
    is_change = count < 2 or (is_few and part.core <= head.core and not part.others)
    return _repeats(head, part) and (len(head.core) < 2 or not is_change)


def _is_same(head: Part, part: Part) -> bool:
    """`Nom : Aude` beside the heading `Aude`, under scores that have no name yet, or under `Prénom : …`."""
    if "label" not in (head.form, part.form) or head.core & part.core or is_section(part.says):
        return False
    if not head.name:
        return bool(head.is_scored or head.core) and not (
            head.is_scored and part.is_scored and part.opens_paragraph
        )
    shorter, longer = sorted((f" {fold(head.name)} ", f" {fold(part.name)} "), key=len)
    if head.form != part.form:
        return shorter in longer
    return not head.is_scored and (shorter in longer or label_of(head.tokens) != label_of(part.tokens))


def _rename(head: Part, part: Part) -> None:
    if part.form == "label":
        pair = (head.name, part.name)[:: -1 if label_of(part.tokens) == fields.FIRST_NAME else 1]
        is_half = head.form == "label" and fold(head.name) not in fold(part.name)
        head.name, head.form = " ".join(pair) if is_half else max(pair, key=len), "label"
    else:
        head.level, head.style = part.level, part.style
    head.absorb(part, [Piece(part.tokens, NOTHING)])


def _leave_unread(head: Part, branch: Sequence[Part]) -> None:
    """As one piece, with one warning. Its prose and its secrets go where they would have gone."""
    doubt = msg("These scores come again, with no name above them. Write “Name:” and the name there.")
    if name := shorten(branch[0].name):
        doubt = msg(
            "“{name}” may be a character or a section. Write “Name:” before it, or delete that heading.",
            name=name,
        )
    pieces = []
    for part in branch:
        pieces += [*(part.as_text if part.says == fields.SECRET else [Piece(part.tokens)]), *part.unread]
    head.pieces.append(Piece(_as_lines(each.tokens for each in pieces if not each.value), None, doubt))
    head.pieces += [each for each in pieces if each.value]


def _as_lines(lines: Iterable[Tokens]) -> Tokens:
    return [token for line in lines if line for token in (line[0]._replace(gap="\n"), *line[1:])]

"""Running text cut into stat blocks, one for each character."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ls_sheet.importing import fields
from ls_sheet.importing.asides import without_secrets
from ls_sheet.importing.block_body import Stated, is_section, read_body
from ls_sheet.importing.delimited import aligned_cells, barred_cells, has_bars, is_rule
from ls_sheet.importing.fields import Column
from ls_sheet.importing.headers import is_field_score, is_known, is_name_header, is_usual_skill, meaning_of
from ls_sheet.importing.markup_lines import BOLD, Line, is_kind_line
from ls_sheet.importing.phrases import BULLET, key_of, keys, number_in, without_last_brackets
from ls_sheet.importing.stat_lines import is_score, labelled, pairs_in, without_bullet
from ls_sheet.importing.tables import Row, Table, Title, attended, check_extent, left_out
from ls_sheet.messages import Message, located, msg
from ls_sheet.records import MAX_NAME
from ls_sheet.text import shorten

_MOST_WORDS = 8
_LONGEST_NAME, _LONGEST_LIST = 80, 2000
# How many lines back a score that comes again shows a new character.
_NEAR = 12
_DECORATION = " :=-–—*#~"
_OWN_NAME = keys("nom, name, prénom, first name, nom du pnj, nom du personnage")
_AFTER_NAME = re.compile(r"\s*(?::|\s[-–—|]\s|\(|[,;]|\.\s|\s(?=[A-ZÀ-Ý]))\s*")
_FIRST_SCORE = re.compile(r"([^\W\d][^\d:=,;()]{0,25}?)\s*+[:=]?\s*+[+−-]?\d")
_NUMBERED = re.compile(r"\D+\s(?:n°\s?|#|[x×]\s?)?\d{1,3}")
_SEVERAL = re.compile(r"\d{1,3} ([^\W\d]\D*)")
_COUNTED = re.compile(r"\D+\([x×]?\s?\d{1,3}\)")


class _Start(NamedTuple):
    """A line that may be a character's name. `rest` is what follows the name on it."""

    at: int
    name: str
    rest: str = ""
    is_sure: bool = False
    # It turned out to head a group of characters.
    is_title: bool = False


def find_blocks(
    lines: Sequence[Line], warnings: list[Message], nameless: str, waiting: Callable[[], None]
) -> list[Table]:
    """Empty when no line gives a score. Scores that come before any name go to a character called `nameless`."""
    lines = list(attended(_with_rows_paired(_without_repeated_name(lines)), waiting))
    scored = [
        bool(line.text) and any(map(is_score, pairs_in(line.text))) for line in attended(lines, waiting)
    ]
    starts = _settled(lines, list(_starts(lines, scored, waiting)), scored)
    first = starts[0].at if starts else len(lines)
    if any(scored[:first]) and _scores_in(lines[:first]):
        warnings.append(msg("A stat block has no name, so it is called “{name}”.", name=nameless))
        starts, first = [_Start(-1, nameless), *starts], 0
    check_extent(len(starts))
    for above, start in pairwise(starts):
        # Under a block of several lines, `Forme de loup : FOR 18` may well be part of it.
        if start.name and start.rest and not (above.is_title or (above.name and above.rest)):
            doubt = msg("“{name}” is read as another character.", name=shorten(start.name))
            warnings.append(located(msg("Line {line}", line=lines[start.at].number), doubt))
    blocks, outside = [], list(lines[:first] if starts else ())
    for start, end in zip(starts, [each.at for each in starts[1:]] + [len(lines)], strict=False):
        waiting()
        if start.is_title:
            outside += lines[start.at : end]
        else:
            blocks.append(_block(lines, start, end, waiting))
    for line in outside:
        if line.text and not is_rule(line.text):
            place = msg("Line {line}", line=line.number)
            warnings.append(located(place, left_out(Row(line.number, [line.text]))))
    return blocks


def _without_repeated_name(lines: Sequence[Line]) -> Sequence[Line]:
    """A note's front matter gives `name: Aude`, and the heading under it names the same character."""
    if not lines or lines[0].text != "---":
        return lines
    named = {line.text.partition(":")[2].strip(" \"'") for line in lines[:_NEAR] if _name_label(line.text)}
    heading = next((line for line in lines if line.level and line.text in named), None)
    return [line._replace(text="") if line is heading else line for line in lines]


def _with_rows_paired(lines: Sequence[Line]) -> Iterator[Line]:
    """`FOR CON` above `14 12`, or a label above its number, becomes `FOR : 14, CON : 12`."""
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        below = at + (at < len(lines) and has_bars(line.text) and is_rule(lines[at].text))
        if below < len(lines) and line.text and (paired := _paired(line.text, lines[below].text)):
            line, at = Line(line.number, paired), below + 1
        elif line.text.startswith("|") and len(cells := barred_cells(line.text)) == 2:
            line = line._replace(text="" if is_rule(line.text) else " : ".join(cells))
        while at < len(lines) and _is_wrapped(line.text, lines[at].text):
            line, at = line._replace(text=f"{line.text} {lines[at].text.strip()}"), at + 1
        yield line


def _is_wrapped(text: str, below: str) -> bool:
    """A list such as `Compétences : Chant 14,` that goes on in the next line."""
    if (
        not text.endswith(",")
        or len(text) > _LONGEST_LIST
        or ":" in below
        or not any(map(str.isdigit, below))
    ):
        return False
    pair = labelled(without_bullet(text))
    return pair is not None and is_score(pair)


def _paired(top: str, below: str) -> str:
    if any(map(str.isdigit, top)) or not re.match(r"[\s|]*[+−-]?\d", below):
        return ""
    if has_bars(top):
        labels, values = barred_cells(top), barred_cells(below)
    elif is_known(top.strip(" :")):
        labels, values = (
            [top.strip(" :")],
            [below.strip()] if number_in(below) and not is_section(top) else [],
        )
    else:
        labels = aligned_cells(top.replace("\t", "  "))
        labels = labels if len(labels) > 1 else top.split()
        values = re.findall(r"[^\s(]+(?:\s?%)?(?:\s*\([^()]*\))?", below)
    if len(labels) != len(values) or not any(map(is_known, labels)):
        return ""
    return " ; ".join(f"{label} : {value}" for label, value in zip(labels, values, strict=True))


def _is_posted(lines: Sequence[Line], at: int) -> bool:
    below = [line for line in lines[at + 1 : at + 4] if line.text and not line.is_underline]
    return bool(below) and is_kind_line(below[0].text)


def _starts(lines: Sequence[Line], scored: Sequence[bool], waiting: Callable[[], None]) -> Iterator[_Start]:
    is_in_post, last = False, None
    for at, line in enumerate(attended(lines, waiting)):
        if not line.text or line.is_underline or line.is_aside or is_rule(line.text):
            continue
        text, start = line.text.strip(), None
        opens = at == 0 or bool(line.level) or not lines[at - 1].text or is_rule(lines[at - 1].text)
        if opens and _is_posted(lines, at) and (line.level == 1 or not is_in_post) and len(text) <= MAX_NAME:
            is_in_post, start = True, _Start(at, text, is_sure=True)
        elif is_in_post and line.level != 1:
            continue
        elif label := _name_label(text):
            # Inside a block, `Ennemi : le duc` names someone else, and `Nom` goes with `Prénom`.
            if opens or (key_of(label) in _OWN_NAME and not _name_label(lines[at - 1].text)):
                start = _Start(at, "", text, is_sure=True)
        elif one_liner := _with_scores(at, text):
            # Under a name, `Secondaires : PV 12` goes on with that character.
            is_new = (
                opens
                or not last
                or (last.name and last.rest)
                or _scores_in(lines[max(last.at, at - _NEAR) : at]) & _scores_in([Line(0, one_liner.rest)])
            )
            start = one_liner if is_new else None
        elif _is_name(lines, at, scored, opens):
            start = _Start(at, without_bullet(text).strip(_DECORATION))
        if start:
            last = start
            yield start


def _name_label(text: str) -> str:
    pair = labelled(without_bullet(text))
    return pair.label if pair and pair.value and is_name_header(pair.label) else ""


def _with_scores(at: int, text: str) -> _Start | None:
    """`Gobelin : FOR 8, PV 7`, all on one line."""
    text = without_bullet(text)
    for cut in _AFTER_NAME.finditer(text[:_LONGEST_NAME]):
        name, rest = text[: cut.start()], text[cut.end() :]
        if not name or not _could_be_name(name) or name[0].islower():
            return None
        bare = without_last_brackets(name)[0]
        if any(map(str.isdigit, bare)) and not _is_numbered_name(bare, cut[0].strip()):
            return None
        first = _FIRST_SCORE.match(rest)
        if not first or not is_field_score(first[1]) or is_known(bare) or meaning_of(f"{name} {first[1]}"):
            continue
        # With only a space after the name, it takes several scores to tell this from a sentence.
        if cut[0].strip(" ") or len(_scores_in([Line(0, rest)])) > 1:
            return _Start(at, name, rest.removesuffix(")") if "(" in cut[0] else rest, is_sure=True)
    return None


def _is_numbered_name(name: str, sign_after: str) -> bool:
    """`Garde 2` or `3 gardes :`, as opposed to `Force 2` or `3 PV`."""
    if several := _SEVERAL.fullmatch(name):
        return sign_after in (":", "(") and not is_known(several[1])
    return bool(_NUMBERED.fullmatch(name)) and not is_known(name.rpartition(" ")[0])


def _scores_in(lines: Sequence[Line]) -> set[Column]:
    """The fields, other than skills, that these lines give a number."""
    found = (meaning_of(pair.label) for line in lines for pair in pairs_in(line.text) if is_score(pair))
    return {each.column for each in found if each and fields.is_numeric(each.column)}


def _could_be_name(text: str) -> bool:
    if len(text) > MAX_NAME:
        return False
    words = without_last_brackets(without_secrets(text).public)[0].split()
    return 0 < len(words) <= _MOST_WORDS and not is_section(text)


def _is_name(lines: Sequence[Line], at: int, scored: Sequence[bool], opens: bool) -> bool:
    line = lines[at]
    text = line.text.strip(_DECORATION)
    if not _could_be_name(text) or line.is_italic or not any(map(str.isalpha, text)):
        return False
    if scored[at]:
        # `Garde 2` or `Gardes (4)` reads like a skill, but stands above a character's scores.
        if not opens:
            return False
        label = pairs_in(text)[0].label
        is_numbered = (
            _NUMBERED.fullmatch(without_last_brackets(text)[0]) or _COUNTED.fullmatch(text)
        ) and not is_known(label)
        return bool(is_numbered and (line.level or _scores_in(lines[at + 1 : at + 2])))
    if line.level:
        return not (line.text.rstrip().endswith(":") and meaning_of(text))
    if ":" in text or text.rstrip('»"” \xa0').endswith(tuple(".!?…,;")) or text[0].islower():
        return False
    below = _scores_in(lines[at + 1 : at + 2])
    if is_usual_skill(text) and not below:
        return False
    if opens:
        return True
    # With no blank line above, a name shows by standing between two sets of scores.
    above = _scores_in(lines[max(0, at - _NEAR) : at])
    return (
        not BULLET.match(line.text.strip())
        and bool(below & above)
        and lines[at - 1].level == 0
        and (scored[at - 1] or lines[at - 1].text.endswith(".") or bool(labelled(lines[at - 1].text)))
    )


def _settled(lines: Sequence[Line], candidates: list[_Start], scored: Sequence[bool]) -> list[_Start]:
    """Those that have scores under them, or that are headed like those which have."""
    ends = [each.at for each in candidates[1:]] + [len(lines)]
    has_scores = [
        each.is_sure or any(scored[each.at + 1 : end]) for each, end in zip(candidates, ends, strict=False)
    ]
    if not any(each.is_sure for each in candidates) and not any(
        is_usual_skill(pair.label) or pair.column == fields.SKILLS or meaning_of(pair.label)
        for line, is_scored in zip(lines, scored, strict=True)
        if is_scored
        for pair in pairs_in(line.text)
    ):
        return []
    kept: list[_Start] = []
    for index, (start, end) in enumerate(zip(candidates, ends, strict=False)):
        level, above = lines[start.at].level, lines[kept[-1].at].level if kept else 0
        is_subheading = above and (level > above or not level) and not start.is_sure
        if is_subheading and not kept[-1].is_title and not _is_another(lines, kept[-1].at, start.at, end):
            continue
        following = lines[end].level if end < len(lines) else 0
        has_text = any(line.text and not line.is_underline for line in lines[start.at + 1 : end])
        # A heading, then a line such as `Humain, loyal`, then the scores.
        has_subtitle = level and not following and end < len(lines) and "," in lines[end].text
        is_paragraph = kept and not above and has_text and lines[start.at + 1].text
        is_like_others = level in (above, following) if level else is_paragraph
        if has_scores[index] or has_subtitle or (has_text and is_like_others):
            kept.append(start)
        elif kept and end < len(lines) and (not has_text or level):
            kept.append(start._replace(is_title=True))
    return kept


def _is_another(lines: Sequence[Line], first: int, second: int, end: int) -> bool:
    """Whether the lines under a lesser heading are another character's, as when they give a score again."""
    below = _scores_in(lines[second:end])
    above = _scores_in(lines[first : min(second, first + 5 * _NEAR)]) if below else set()
    # Only Markdown's levels say for sure that a heading is part of the one above.
    is_loose = lines[second].level in (0, BOLD) and not any(map(is_section, lines[second].text.split()))
    return bool(above & below or (is_loose and above and below))


def _block(lines: Sequence[Line], start: _Start, end: int, waiting: Callable[[], None]) -> Table:
    number = lines[max(start.at, 0)].number
    is_posted = start.is_sure and not start.rest
    body = [*([Line(number, start.rest)] if start.rest else []), *lines[start.at + 1 : end]]
    stated = [Stated(Title("", number, column=fields.NAME), start.name)] if start.name else []
    stated += read_body(body, waiting, posted=is_posted)
    cells = [each.text for each in stated]
    return Table(
        [each.title for each in stated], [Row(number, cells)], number, is_block=True, is_ours=is_posted
    )

"""One line of a stat block, cut into labels and their values."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ls_sheet.importing import fields
from ls_sheet.importing.fields import Column
from ls_sheet.importing.headers import declared_column, is_field_score, is_secret, is_usual_skill, meaning_of
from ls_sheet.importing.phrases import (
    BULLET,
    DICE,
    LIST_SEPARATOR,
    LONGEST_PHRASE,
    is_nothing,
    key_of,
    keys,
    number_in,
    split_outside_brackets,
    without_last_brackets,
)
from ls_sheet.importing.skill_lists import NEXT_SCORE, is_label
from ls_sheet.importing.vocabulary import SUBHEADINGS

_SEPARATOR = re.compile(rf"{LIST_SEPARATOR.pattern}|(?<=[\d)%])(?:\.\s|\s+(?:[-–—/]|et|and)\s+(?=[^\W\d]))")
_NEXT_LABEL = re.compile(r"(?:[.;,|·–—-]\s|\t|\s\s)\s*+(?=([^\W\d][^:.;,|\d]{0,30}):)")
_PAIR = re.compile(
    r"(?P<label>[^\W\d](?:[^\d:=]|[12] ?mains?)*?)(?:[\s:=.…_]|[-–—]\s)*(?P<value>\(?[+−-]?\d.*)"
)
_NUMBER_FIRST = re.compile(r"([+−-]?\d+(?:/\d+)?(?:\s?%)?)\s*(?:(?:de|en)\s|d['’])?(\D+)")
_ABSENT = re.compile(r"(\w{2,12})\s*:?\s[-–—][\s,;]+(?=[^\W\d])")
# Chats and forums put an emoji, or its code such as `:heart:`, beside a score.
_ICON = re.compile(r"(?<!\S):[a-z_]{2,30}:(?!\S)|[\u2600-\u27bf\U0001f300-\U0001faff][\ufe0f\u200d]*")
# A sentence may end in a number too: `Il habite au 12`.
_SMALL_WORDS = keys(
    "à, au, aux, de, du, des, en, le, la, les, a, est, et, depuis, vers, sur, in, at, of, is, has, to"
)
_MOST_WORDS = 4


class Pair(NamedTuple):
    """`column` is set where the line's form says more than its label."""

    label: str
    value: str
    column: Column | None = None


def without_bullet(text: str) -> str:
    text = text.strip()
    return text[bullet.end() :] if (bullet := BULLET.match(text)) else text


def without_icons(text: str) -> str:
    return _ICON.sub(" ", text).strip()


def labelled(text: str) -> Pair | None:
    """`Compétences : Épée 15`, for a known label whose value is more than a number."""
    label, colon, value = text.partition(":")
    label, meaning = label.strip(), meaning_of(label)
    if not colon:
        label, _, value = text.partition(" ")
        meaning = meaning_of(label)
        is_list = meaning and meaning.column in (fields.SKILLS, fields.NOTE) and any(map(str.isdigit, value))
        return Pair(label, value) if is_list and value[:1].isalpha() and text[0].isupper() else None
    if meaning is None:
        is_short = len(label.split()) <= _MOST_WORDS and is_label(label)
        return (
            Pair(label, value.strip(), fields.SECRET)
            if is_short and is_secret(label) and not number_in(value)
            else None
        )
    has_number = (
        fields.is_numeric(meaning.column)
        or meaning.column == fields.NOTE
        or meaning.column.kind == "identity"
    )
    if has_number and re.match(r"\s*[+−-]?\d", value):
        return None
    return Pair(label, value.strip())


@lru_cache(maxsize=1024)
def pairs_in(text: str) -> Sequence[Pair]:
    """All of a line. What is not understood comes as notes."""
    text = without_bullet(text)
    if _ICON.search(text) and any(map(is_score, bare := _pairs_in_line(without_icons(text)))):
        return bare
    return _pairs_in_line(text)


def _pairs_in_line(text: str) -> Sequence[Pair]:
    pairs, start = [], 0
    for match in _NEXT_LABEL.finditer(text[: 20 * LONGEST_PHRASE]):
        so_far = labelled(text[start : match.start()])
        is_text = so_far and (meaning := meaning_of(so_far.label)) and meaning.column == fields.NOTES
        if so_far and (so_far.column == fields.SECRET or is_secret(so_far.label)):
            break
        if is_text and not is_secret(match[1]):
            continue
        if meaning_of(match[1]) or is_secret(match[1]):
            pairs += _pairs_in_part(text[start : match.start() + (match[0][0] == ".")])
            start = match.end()
    return pairs + _pairs_in_part(text[start:])


def is_score(pair: Pair) -> bool:
    """Whether this shows its line to be part of a stat block."""
    if pair.column:
        return pair.column in (fields.SKILLS, fields.WEAPONS)
    meaning = meaning_of(pair.label)
    if meaning and not fields.is_numeric(meaning.column):
        return meaning.column in (fields.SKILLS, fields.STAT_LINE, fields.WEAPONS) and any(
            map(str.isdigit, pair.value)
        )
    return bool(re.match(r"[+−-]?\d", pair.value))


def _pairs_in_part(text: str) -> list[Pair]:
    if pair := labelled(text):
        return [pair]
    heading, _, rest = text.partition(":")
    if is_label(heading.strip()) and (first := _PAIR.match(rest.strip()[:LONGEST_PHRASE])):
        # `Combat : Épée 13, PV 20` groups scores under a heading of no consequence.
        is_heading = key_of(heading) in SUBHEADINGS and is_usual_skill(first["label"])
        text = rest.strip() if is_heading or is_field_score(first["label"]) else text
    prose = [Pair("", text, fields.NOTES)] if text.strip() else []
    # In `FOR - CON - POU 18`, a dash says that the creature has no such score.
    while (absent := _ABSENT.match(text)) and is_field_score(absent[1]) and len(text) <= LONGEST_PHRASE:
        text = text[absent.end() :]
    if len(text) > 10 * LONGEST_PHRASE or not any(map(str.isdigit, text)):
        return prose
    pieces = [
        piece
        for part in split_outside_brackets(text, _SEPARATOR)
        for piece in split_outside_brackets(part, NEXT_SCORE)
    ]
    found = [_pair(piece.rstrip(". ")) for piece in pieces]
    known = [pair for pair in found if pair and (meaning_of(pair.label) or is_usual_skill(pair.label))]
    is_sentence = not found[0] and 2 * len(known) < len(pieces)
    if is_sentence or not (known or (all(found) and text[0].isupper())):
        return prose
    pairs = []
    for piece, each in zip(pieces, found, strict=True):
        if each and (all(found) or each in known or each.label[:1].isupper()):
            pairs.append(each)
        elif pairs and pairs[-1].column == fields.NOTES:
            pairs[-1] = pairs[-1]._replace(value=f"{pairs[-1].value}, {piece}")
        else:
            pairs.append(Pair("", piece, fields.NOTES))
    return pairs


def _pair(piece: str) -> Pair | None:
    label, _, value = piece.partition(":")
    if value.strip() and meaning_of(label) and is_nothing(value):
        return Pair(label.strip(), value.strip())
    if declared_column(piece) and (last := re.fullmatch(r"(.*\D)\s(\S*\d\S*)", piece[:LONGEST_PHRASE])):
        return Pair(last[1].rstrip(" :"), last[2])
    if (first := _NUMBER_FIRST.fullmatch(piece[:LONGEST_PHRASE])) and is_field_score(first[2]):
        return Pair(first[2], first[1])
    match = _PAIR.fullmatch(piece) if len(piece) <= LONGEST_PHRASE else None
    if match is None:
        return None
    label, value = match["label"].strip(), match["value"]
    if value[0] == "(":
        value = value[1:].replace(")", "", 1)
    if meaning_of(label):
        return Pair(label, value)
    words = label.split()
    if len(words) > _MOST_WORDS + label.count("main") or key_of(words[-1]) in _SMALL_WORDS:
        return None
    if re.search(DICE, piece) and len(piece.split()) <= 2 * _MOST_WORDS:
        # Dice with a sign are added to something else, as in `Rage : +1D6`.
        is_added = value[0] in "+−-" and re.match(DICE, value[1:])
        return Pair("", piece, fields.NOTES if is_added else fields.WEAPONS)
    number = number_in(value)
    if number is None and is_usual_skill(label) and not any(map(str.isalpha, value)):
        return Pair("", piece, fields.SKILLS)
    if number is None or not is_label(label) or number.remark[:1].isalpha() or is_field_score(words[-1]):
        return None
    inside = "".join(without_last_brackets(value)[1])
    has_specialisations = inside[:1].isalpha() and any(map(str.isdigit, inside))
    return Pair("", piece, fields.SKILLS) if has_specialisations else Pair(label, value)

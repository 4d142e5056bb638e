"""What a header means by itself, and the header to write for a column."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ls_sheet.importing.lexicon import fields, vocabulary
from ls_sheet.importing.lexicon.fields import FIELDS, PARTS, PREFIXES, SKILL_KINDS, Column, Field, Kind
from ls_sheet.importing.lexicon.phrases import (
    join_list,
    key_of,
    keys,
    skill_path,
    split_list,
    without_last_brackets,
)
from ls_sheet.messages import Words
from ls_sheet.rules.sheet.character import MATERIALS
from ls_sheet.text import fold, tidy_name
from ls_sheet.wording.language import in_every_language, labelled, say

UNKNOWN = Column("part", ("unknown",))
_LONGEST_HEADER = 100
# A table may have several of these, often numbered: `Arme 1`, `Arme 2`.
REPEATABLE = (
    *(fields.WEAPONS, fields.DAMAGE, fields.SCORE, fields.SKILLS, fields.STAT_LINE, fields.PROTECTION),
    *(fields.ITEMS, fields.TAGS, fields.NOTES, fields.EQUIPMENT, fields.STATES, fields.SAVED_ROLLS),
    *(fields.PAGE, fields.NOTE, fields.SECRET, fields.IGNORED),
)
MEASURE = re.compile(
    rf"(?i)(?:en |in )?({'|'.join(vocabulary.UNITS)}|mètres?|/\s*(?:20|100)|sur (?:20|100))\.?"
)
# The key of `PV (act/max)` or `PV/PV max`.
_LEFT_AND_MOST = re.compile(
    r"(.+?)(?:act|actuels?|restants?|current|cur)?/\1?(?:max|maxi|maximum|total|totaux)"
)
_CRAFTED = re.compile(r"(?i)fabric(?:\.|ation(?! d[e'’])\b)[\s:]*+(.+)")
_MATERIALS: dict[str, tuple[str, ...]] = {key_of(family): (family,) for family in MATERIALS}
_MATERIALS |= {key_of(kind): (family, kind) for family, kinds in MATERIALS.items() for kind in kinds}


class Meaning(NamedTuple):
    """`exact` is for a field's own name, as opposed to a synonym. `unit` is that of `Taille (cm)`."""

    column: Column
    exact: bool = False
    unit: str = ""


def _own_keys(field: Field) -> Iterator[str]:
    yield from map(key_of, in_every_language(field.label))
    yield from keys(field.spellings)


@cache
def meanings() -> dict[str, Meaning]:
    """By the key of each label that we know."""
    found = {key_of(" ".join(column.path)): Meaning(column) for column in fields.SHAPES}
    found |= dict.fromkeys(vocabulary.FACTS, Meaning(fields.NOTE))
    for name, synonyms in (fields.CHARACTERISTIC_SYNONYMS | fields.OTHER_CHARACTERISTICS).items():
        column = Column("characteristic", (name,))
        found |= dict.fromkeys(keys(synonyms), Meaning(column))
        if name in fields.CHARACTERISTIC_SYNONYMS:
            found[key_of(name)] = Meaning(column, exact=True)
    for column, field in (PARTS | FIELDS).items():
        found |= dict.fromkeys(keys(field.synonyms), Meaning(column))
        found |= dict.fromkeys(_own_keys(field), Meaning(column, exact=column in FIELDS))
    return found


@cache
def _prefixes() -> dict[str, Kind]:
    return {key: kind for kind, field in PREFIXES.items() for key in _own_keys(field)}


@cache
def _groups() -> dict[str, Kind]:
    return _prefixes() | {key: kind for kind, field in PREFIXES.items() for key in keys(field.synonyms)}


def group_kind(heading: str) -> Kind | None:
    """What the names under a heading such as `Compétences` are."""
    return _groups().get(key_of(heading))


def named_column(kind: Kind, name: str) -> Column:
    """The score, counter or line of identity of this name. The game's own are found in any language."""
    if kind in SKILL_KINDS:
        return Column(kind, tuple(map(tidy_name, split_list(name, "/"))))
    known = meanings().get(key_of(name))
    if known and known.exact and known.column.kind == kind != "characteristic":
        return known.column
    return Column(kind, (tidy_name(name),))


def crafting_column(label: str) -> Column | None:
    """The rule page writes its crafting skills `Fabric. Métal` or `Fabric. Bijoux`."""
    match = _CRAFTED.fullmatch(label)
    if not match or not (path := skill_path(match[1])):
        return None
    material = _MATERIALS.get(key_of(path[0]))
    return Column("material", (*material, *path[1:])) if material else Column("object", path)


def declared_column(header: str) -> Column | None:
    prefix, _, name = header.partition(":")
    kind = _prefixes().get(key_of(prefix)) if name.strip() else None
    return named_column(kind, name) if kind else None


def meaning_of(header: str) -> Meaning | None:
    return _meaning_of(header.strip()) if len(header) <= _LONGEST_HEADER else None


def column_named(header: str) -> Column:
    """`UNKNOWN` unless the header has a meaning."""
    return meaning.column if (meaning := meaning_of(header)) else UNKNOWN


@lru_cache(maxsize=4096)
def _meaning_of(header: str) -> Meaning | None:
    known, key = meanings(), key_of(header)
    if key in known:
        return known[key]
    if key in vocabulary.COUNTERS:
        return Meaning(Column("counter", (tidy_name(header),)))
    numbered = known.get(re.sub(r"(?:n°|no|#)?\d", "", key)) if key else None
    if numbered and numbered.column in REPEATABLE and numbered.column != fields.NOTE:
        return Meaning(numbered.column)
    if (both := _LEFT_AND_MOST.fullmatch(key)) and (found := known.get(both[1])):
        return Meaning(found.column)
    outer, inner = without_last_brackets(header)
    if not inner and (match := re.fullmatch(r"(.*\w)\s*(%|/\s*20|/\s*100)", header)):
        outer, inner = match[1], [match[2]]
    if len(inner) == 1 and (found := meaning_of(outer) if outer else None):
        if measure := MEASURE.fullmatch(inner[0]):
            return Meaning(found.column, unit=fold(measure[1]))
        # `Force (FOR)`, `FOR (Strength)` or `Notes (libres)`.
        other = meaning_of(inner[0])
        if (other and other.column == found.column) or not (
            fields.is_numeric(found.column) or is_secret(header)
        ):
            return Meaning(found.column)
    return Meaning(fields.DAMAGE) if weapon_in(header) else None


def weapon_in(header: str) -> str:
    """The weapon that `Dégâts (épée)` or `Dégâts arc` names, if any."""
    first, _, rest = header.partition(" ")
    name, meaning = rest.strip("() "), meanings().get(key_of(first))
    is_named = meaning and meaning.column == fields.DAMAGE and key_of(name) in vocabulary.FIGHTING_SKILLS
    return name[:1].upper() + name[1:] if is_named else ""


def is_secret(header: str) -> bool:
    words = _words(header)
    is_private = words & vocabulary.PRIVATE_WORDS and says_only_secret(header)
    is_unknown = vocabulary.UNKNOWN_TO_PLAYERS.search(header[:_LONGEST_HEADER])
    return bool(words & vocabulary.SECRET_WORDS or is_private or is_unknown)


def says_only_secret(header: str) -> bool:
    """`Notes MJ` adds nothing to the secret under it, where `Vrai nom` does."""
    return _words(header) <= vocabulary.SECRET_WORDS | vocabulary.PRIVATE_WORDS | vocabulary.NOTE_WORDS


def _words(header: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", fold(header[:_LONGEST_HEADER])))


def is_name_header(text: str) -> bool:
    return column_named(text) in fields.NAMES


def is_field_score(text: str) -> bool:
    """Whether this names one of a character's numbers, other than a skill."""
    return (column := column_named(text)) != fields.SCORE and fields.is_numeric(column)


@lru_cache(maxsize=4096)
def is_own_score(text: str) -> bool:
    """Whether this names a characteristic or a number that every sheet has, unlike a counter or an action skill."""
    return is_field_score(text) and column_named(text).kind in ("characteristic", "field")


@lru_cache(maxsize=4096)
def is_usual_skill(text: str) -> bool:
    return len(text) <= _LONGEST_HEADER and key_of(re.split(r"[/(>]", text)[0]) in vocabulary.USUAL_SKILLS


def names_a_score(text: str) -> bool:
    return is_field_score(text) or is_usual_skill(text)


def is_known(text: str) -> bool:
    return bool(meaning_of(text) or is_usual_skill(text) or (":" in text and declared_column(text)))


def header_of(column: Column, worded: Callable[[Words], str]) -> str:
    """A header that is read back as this very column."""
    if own := FIELDS.get(column) or PARTS.get(column):
        return worded(own.label)
    if column.kind == "part":
        return f"{worded(PARTS[fields.PAGE].label)} {column.path[1]}"
    name = join_list(column.path, "/") if column.kind in SKILL_KINDS else column.path[0]
    if meaning := meaning_of(name):
        is_clear = meaning.column == column and (meaning.exact or column.kind == "counter")
    else:
        is_clear = column == Column("skill", skill_path(name)) and not declared_column(name)
    return name if is_clear else labelled(PREFIXES[column.kind].label, name)


def column_label(column: Column) -> str:
    """What a column stands for, in words."""
    if field := FIELDS.get(column) or PARTS.get(column):
        return say(field.label)
    if column.kind not in PREFIXES:
        return " ".join(column.path)
    return labelled(say(PREFIXES[column.kind].label), " › ".join(column.path))

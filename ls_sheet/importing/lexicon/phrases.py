"""Labels as they are compared, and the short lists that a label or a cell of tags may hold."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from ls_sheet.text import compose, fold, plain_signs, tidy_name

# Longer text is prose.
LONGEST_PHRASE = 300
_PUNCTUATION = re.compile(r"[\s_.:()\[\]*'\u200b\ufeff-]+")
_LAST_BRACKETS = re.compile(r"(.*?)\s*[(\[]([^()\[\]]*)[)\]]\s*", re.DOTALL)
_NOTHING = {"", "-", "--", "---", "?", "??", "???", "/", ".", "...", "ø"}
_NOTHING |= {"n/a", "#n/a", "na", "n.a.", "n/d", "nd", "nc", "n.c."}
_NOTHING |= {"aucun", "aucune", "none", "null", "neant", "rien", "inconnu", "inconnue", "unknown"}
# One skill each, though written like a skill and its specialisation.
_SLASHED = ["lire/ecrire", "lecture/ecriture", "read/write", "reading/writing", "att/par", "attaque/parade"]

T = TypeVar("T")


def key_of(label: str) -> str:
    """The form in which labels are compared: no case, accents, spaces or punctuation."""
    return _key_of(label[:LONGEST_PHRASE])


@lru_cache(maxsize=8192)
def _key_of(label: str) -> str:
    return _PUNCTUATION.sub("", fold(label))


def keys(labels: str) -> frozenset[str]:
    """The keys of labels that are listed with commas."""
    return frozenset(filter(None, map(key_of, labels.split(","))))


def by_key(labels: Mapping[T, str]) -> dict[str, T]:
    """Each meaning under the keys of its labels, which are listed with commas."""
    return {key: meaning for meaning, listed in labels.items() for key in keys(listed)}


def is_nothing(text: str) -> bool:
    """Whether this is one of the ways to write that there is no value."""
    if text[:1].isdigit():
        return False
    text = text.strip()
    return len(text) < 10 and plain_signs(fold(text)) in _NOTHING


def without_last_brackets(label: str) -> tuple[str, list[str]]:
    """`Taille (cm)` gives `Taille` and `["cm"]`."""
    match = _LAST_BRACKETS.fullmatch(label) if len(label) <= LONGEST_PHRASE else None
    return (match[1].strip(), [match[2].strip()]) if match else (label.strip(), [])


@lru_cache(maxsize=4096)
def skill_path(label: str) -> tuple[str, ...]:
    """`Musique/Flûte` or `Musique > Flûte`."""
    if key_of(label) in _SLASHED:
        return (tidy_name(label),)
    return tuple(filter(None, map(tidy_name, split_list(re.sub("-?>|→|›", "/", label), "/"))))


def join_list(items: Iterable[str], separators: str, gap: str = "") -> str:
    """A backslash keeps a separator inside an item."""
    escaped = (re.sub(rf"[\\{separators}]", r"\\\g<0>", item) for item in items)
    return (separators[0] + gap).join(escaped)


def split_list(text: str, separators: str) -> tuple[str, ...]:
    parts = re.findall(rf"(?:\\[\\{separators}]|[^{separators}])+", compose(text))
    items = (re.sub(rf"\\([\\{separators}])", r"\1", part).strip() for part in parts)
    return tuple(filter(None, items))


def tags_text(tags: Iterable[str]) -> str:
    return join_list(tags, ",;", " ")


def read_tags(text: str) -> tuple[str, ...]:
    return split_list(text, ",;")

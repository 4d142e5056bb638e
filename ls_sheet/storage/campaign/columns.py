"""The columns of a roster's CSV: which field each header stands for, and back."""

import re
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from ls_sheet.messages import Message, Words, msg
from ls_sheet.rules.character import ACTION_SKILLS, BONUSES, CHARACTERISTICS, CRITERIA
from ls_sheet.text import compose, fold

Kind = Literal["field", "characteristic", "skill", "material", "object", "action", "armour"]
SKILL_KINDS = ("skill", "material", "object")


class Column(Struct, frozen=True):
    """`path` leads to a field in the character's JSON, or holds the names of a score."""

    kind: Kind
    path: tuple[str, ...]


def _field(*path: str) -> Column:
    return Column("field", path)


NAME, KIND, TAGS, WATER = _field("name"), _field("kind"), _field("tags"), _field("water_breathing")
TEXTS = (_field("equipment"), _field("notes"))
_CRITERIA = {
    "health": ("sante", "health", "blessures", "wounds"),
    "fatigue": ("fatigue",),
    "load": ("portees", "portee", "load"),
    "armour": ("armures", "armure", "armour", "armor"),
}
_ACTION_SKILLS = {
    "acrobatics": ("acrobatie", "acrobaties"),
    "climbing": ("escalade",),
    "lockpicking": ("crochetage",),
    "hacking": ("piratage",),
}
# Column → its header, and the spellings that are read whatever the language in force.
FIXED: dict[Column, tuple[Message, tuple[str, ...]]] = {
    NAME: (msg("Name"), ("nom", "name", "nom du pnj", "nom du personnage", "npc name", "character name")),
    KIND: (msg("Kind"), ("type", "kind")),
    TAGS: (msg("Tags"), ("etiquettes", "etiquette", "tags", "tag")),
    _field("moral"): (msg("Moral"), ("moral", "morale")),
    **{_field("bonuses", key): (label, (label.template,)) for key, label in BONUSES.items()},
    _field("athletics_level"): (
        msg("Athletics"),
        ("athletisme", "niveau d'athletisme", "athletics", "athletics level"),
    ),
    **{
        Column("action", (key,)): (label, (key, *_ACTION_SKILLS[key])) for key, label in ACTION_SKILLS.items()
    },
    **{_field("difficulty", key, "value"): (label, _CRITERIA[key]) for key, label in CRITERIA.items()},
    **{
        _field("difficulty", key, "step"): (
            msg("{criterion} (step)", criterion=label),
            tuple(f"{name} {step}" for name in _CRITERIA[key] for step in ("pas", "step")),
        )
        for key, label in CRITERIA.items()
    },
    _field("armour", "run_modifier"): (msg("Run modifier"), ("modificateur de course", "run modifier")),
    WATER: (msg("Water breathing"), ("respiration aquatique", "respire sous l'eau", "water breathing")),
    TEXTS[0]: (msg("Equipment"), ("equipement", "equipment")),
    TEXTS[1]: (msg("Notes"), ("notes", "note")),
}
# `Caractéristique : Charisme` says what a name is, where the name alone would be read as something else.
_PREFIXES: dict[Kind, tuple[Message, tuple[str, ...]]] = {
    "characteristic": (msg("Characteristic"), ("caracteristique", "characteristic")),
    "skill": (msg("Skill"), ("competence", "skill")),
    "material": (msg("Material"), ("materiau", "matiere", "material")),
    "object": (msg("Object"), ("objet", "object")),
    "action": (msg("Action skill"), ("competence d'action", "action skill")),
    "armour": (msg("Armour class"), ("classe d'armure", "armour class", "armor class")),
}
_PUNCTUATION = re.compile(r"[\s_.:()*\u200b\ufeff-]+")


def _plain(header: str) -> str:
    return _PUNCTUATION.sub("", fold(header))


KNOWN: dict[str, Column] = {
    **{_plain(name): Column("characteristic", (name,)) for name in CHARACTERISTICS},
    **{_plain(spelling): column for column, (_, spellings) in FIXED.items() for spelling in spellings},
}
_KINDS = {_plain(spelling): kind for kind, (_, spellings) in _PREFIXES.items() for spelling in spellings}


def known_column(header: str) -> Column | None:
    return KNOWN.get(_plain(header[:100]))


def declared_kind(header: str) -> Kind | None:
    prefix, _, name = header.partition(":")
    return _KINDS.get(_plain(prefix)) if name.strip() else None


def column_of(header: str) -> Column:
    """Anything that is not known, or declared by a prefix, is a skill."""
    if kind := declared_kind(header):
        name = compose(header.partition(":")[2].strip())
        return Column(kind, split_list(name, "/") if kind in SKILL_KINDS else (name,))
    return known_column(header) or Column("skill", split_list(header, "/"))


def header_of(column: Column, say: Callable[[Words], str]) -> str:
    if column in FIXED:
        return say(FIXED[column][0])
    name = join_list(column.path, "/") if column.kind in SKILL_KINDS else column.path[0]
    if column_of(name) == column:
        return name
    return say(msg("{place}: {problem}", place=_PREFIXES[column.kind][0], problem=name))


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

"""The one table of fields: all that a column can stand for, with its header and the other names it goes by."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ls_sheet.messages import Message, msg
from ls_sheet.records import Record
from ls_sheet.rules.sheet.character import (
    ACTION_SKILLS,
    BONUSES,
    CHARACTERISTICS,
    CRITERIA,
    IDENTITY,
    Character,
    Craft,
)
from ls_sheet.storage.json.shapes import Shape, fields_of

Kind = Literal[
    "field",
    "part",
    "characteristic",
    "skill",
    "material",
    "object",
    "action",
    "armour",
    "counter",
    "identity",
]
SKILL_KINDS = ("skill", "material", "object")
SCORE_KINDS = ("characteristic", *SKILL_KINDS, "action", "armour")
TABLES: dict[Kind, tuple[str, ...]] = {
    "characteristic": ("characteristics",),
    "action": ("action_skills",),
    "armour": ("armour", "classes"),
    "identity": ("identity",),
}


class Column(NamedTuple):
    """For a `field`, `path` leads to it in the character's JSON. For a score, it holds the score's names.

    A `part` fills no single field: it is a piece of one, a list, or text to put aside.
    """

    kind: Kind
    path: tuple[str, ...]

    @property
    def craft(self) -> Craft | None:
        return "material" if self.kind == "material" else "object" if self.kind == "object" else None

    @property
    def json_path(self) -> tuple[str, ...]:
        """Where a value stands in the character's JSON, unless it is a skill or a counter."""
        return (*TABLES.get(self.kind, ()), *self.path)


class Field(NamedTuple):
    """The label in every language is a header, like the `spellings`. `synonyms` are less sure signs."""

    label: Message
    spellings: str = ""
    synonyms: str = ""


def field(*path: str) -> Column:
    return Column("field", path)


def _part(name: str) -> Column:
    return Column("part", (name,))


NAME, KIND, GAME, TAGS = field("name"), field("kind"), field("game"), field("tags")
MORAL, HIT_POINTS, ATHLETICS = field("moral"), field("hit_points"), field("athletics_level")
ITEMS, STATES, SAVED_ROLLS = field("items"), field("states"), field("saved_rolls")
EQUIPMENT, NOTES, WATER = field("equipment"), field("notes"), field("water_breathing")
VALUES = tuple(field("difficulty", key, "value") for key in CRITERIA)
WOUNDS, FATIGUE, LOAD = (field("difficulty", key, "value") for key in ("health", "fatigue", "load"))
STEPS = tuple(field("difficulty", key, "step") for key in CRITERIA)
FIRST_NAME, HIT_POINTS_LEFT, SKILLS = _part("first_name"), _part("hit_points_left"), _part("skills")
WEAPONS, DAMAGE, PROTECTION, SCORE = _part("weapons"), _part("damage"), _part("protection"), _part("score")
STAT_LINE, NOTE, SECRET, IGNORED = _part("stat_line"), _part("note"), _part("secret"), _part("ignored")
PUBLIC_NAME, DEFENCE, TERRIFYING = field("public_name"), field("defence"), field("terrifying")
RUN_MODIFIER, FAINT_THRESHOLD = field("armour", "run_modifier"), field("faint_threshold")
DESCRIPTIONS, PAGE = _part("descriptions"), _part("page")
NAMES = (NAME, FIRST_NAME)
SWITCHES = (WATER, TERRIFYING)

CHARACTERISTIC_SYNONYMS = dict.fromkeys(CHARACTERISTICS, "") | {
    "Force": "for, fo, str, strength",
    "Constitution": "con, const, cons, cst",
    "Taille": "tai, siz, size",
    "Pouvoir": "pou, pouv, pow, power",
    "Vivacité": "viv, quickness",
    "Agilité": "agi, ag, agil, agility",
    "Intelligence": "int, intel, intell",
    "Vue": "sight",
    "Ouïe": "hearing",
    "Vitesse": "vit, speed, spd, mouvement, mvt, déplacement",
    "Initiative": "init, ini",
}
# Those of other games, which a sheet takes as its own characteristics.
OTHER_CHARACTERISTICS = {
    "Dextérité": "dex, dexterity",
    "Sagesse": "sag, wis, wisdom",
    "Charisme": "cha, charisma",
    "Apparence": "app",
    "Éducation": "edu",
}
_BONUSES = {
    "speed": "vitesse, vit, speed",
    "agility": "agilité, agi, agility",
    "strength": "force, for, f, strength, str",
    "intelligence": "intelligence, intel, int",
    "endurance": "endurance, endu, end",
}
_CRITERIA = {
    "health": ("health, blessures, wounds", "blessure, dégâts subis, dégâts reçus"),
    "fatigue": ("", ""),
    "load": ("portée, load", "charge portée, poids porté"),
    "armour": ("armure, armour, armor", "encombrement, encumbrance, enc"),
}
_ACTION_SKILLS = {"acrobatics": "acrobaties"}
_IDENTITY = {
    "player": "joueur, joueuse, nom du joueur, player name",
    "people": "race, espèce, ethnie, species, ancestry",
    "age": "",
}
_HIT_POINTS = "pv, pdv, hp, points de vie, point de vie, pts de vie, pts vie, vie, hit points"


def _each(names: str, *patterns: str) -> str:
    return ",".join(pattern.format(name) for name in names.split(",") if name for pattern in patterns)


# Every character has these, in the order of an export.
FIELDS: dict[Column, Field] = {
    NAME: Field(
        msg("Name"),
        "nom du pnj, nom du personnage, npc name, character name",
        "noms, nom pnj, nom complet, full name, nom de famille, last name, surname, nom et prénom, prénom nom, "
        "nom prénom, pnj, pnjs, npc, npcs, pj, personnage, personnages, perso, character, créature, créatures, "
        "monstre, monstres, monster, monster name, creature name, nom du monstre, nom de la créature, "
        "adversaire, ennemi, enemy, figurant",
    ),
    PUBLIC_NAME: Field(msg("Name for the players"), synonyms="nom public, public name, nom connu"),
    KIND: Field(msg("Kind"), synonyms="pj/pnj, pnj/pj"),
    GAME: Field(msg("Game")),
    TAGS: Field(
        msg("Tags"), "étiquette, tag", "mots-clés, keywords, groupe, group, faction, catégorie, category"
    ),
    **{Column("identity", (key,)): Field(label, synonyms=_IDENTITY[key]) for key, label in IDENTITY.items()},
    HIT_POINTS: Field(
        msg("Hit points"),
        synonyms=_each(_HIT_POINTS, "{}", "{} max", "max {}", "{} maximum", "{} total", "{} totaux")
        + ", santé max, vitalité, average hp, avg hp, hp avg",
    ),
    FAINT_THRESHOLD: Field(msg("Fainting threshold"), synonyms="se, seuil d'évan, évanouissement"),
    DEFENCE: Field(msg("Defence"), "defense", "se défend avec, defends with"),
    TERRIFYING: Field(msg("Terrifying"), "terrifiante", "terrifiants, effrayant, effrayante"),
    MORAL: Field(msg("Moral"), "morale"),
    **{
        field("bonuses", key): Field(
            label, synonyms=_each(_BONUSES[key], "b {}", "bonus {}", "bonus de {}", "bonus d'{}", "{} bonus")
        )
        for key, label in BONUSES.items()
    },
    ATHLETICS: Field(msg("Athletics"), "niveau d'athlétisme, athletics level", "athlé, niv athlétisme"),
    **{
        Column("action", (key,)): Field(label, _ACTION_SKILLS.get(key, ""))
        for key, label in ACTION_SKILLS.items()
    },
    **{field("difficulty", key, "value"): Field(label, *_CRITERIA[key]) for key, label in CRITERIA.items()},
    **{
        field("difficulty", key, "step"): Field(
            msg("{criterion} (step)", criterion=label), _each(_CRITERIA[key][0], "{} pas", "{} step")
        )
        for key, label in CRITERIA.items()
    },
    RUN_MODIFIER: Field(msg("Run modifier"), synonyms="mod course, modif course"),
    WATER: Field(msg("Water breathing"), "respire sous l'eau", "amphibie, amphibious"),
    STATES: Field(msg("States"), synonyms="conditions"),
    SAVED_ROLLS: Field(msg("Saved rolls")),
    ITEMS: Field(
        msg("Inventory"),
        synonyms="items, gear, objets, possessions, matériel, matos, barda, sac, besace, affaires",
    ),
    EQUIPMENT: Field(msg("Equipment"), synonyms="équipements, équip"),
    NOTES: Field(
        msg("Notes"),
        "note",
        "description, desc, commentaire, commentaires, comment, comments, remarque, remarques",
    ),
}
PARTS: dict[Column, Field] = {
    FIRST_NAME: Field(msg("First name"), synonyms="given name"),
    HIT_POINTS_LEFT: Field(
        msg("Hit points left"),
        synonyms=_each(_HIT_POINTS, "{} actuels", "{} actuel", "{} restants", "current {}", "{} left"),
    ),
    STAT_LINE: Field(
        msg("List of characteristics"),
        synonyms="caractéristiques, caractéristique, carac, caracs, characteristics, stats, statistiques, "
        "attributs, attributes, ability scores",
    ),
    SKILLS: Field(msg("List of skills"), synonyms="compétences, compétence, comp, skills, skill, talents"),
    WEAPONS: Field(
        msg("Weapons"),
        synonyms="arme, weapon, armement, attaques, attaque, attacks, attack, arme nom, nom de l'arme, "
        "arme principale, arme secondaire, arme de mêlée, arme à distance, weapon name",
    ),
    DAMAGE: Field(
        msg("Damage"),
        synonyms="dégât, dég, dgt, dgts, dommages, dom, dmg, dégâts arme, arme dégâts, weapon damage",
    ),
    SCORE: Field(msg("Score of the column before"), synonyms="score, valeur, value, toucher, to hit, %"),
    PROTECTION: Field(
        msg("Protection"),
        synonyms="prot, blindage, points d'armure, armure protection, armure portée, valeur d'armure, "
        "armour value, armor value",
    ),
    DESCRIPTIONS: Field(msg("Descriptions of skills and items")),
    PAGE: Field(msg("Page of the notebook")),
    NOTE: Field(msg("A line in the notes")),
    SECRET: Field(
        msg("MJ's notes"),
        synonyms="secret, secrets, mj, gm, dm, confidentiel, spoiler, spoilers, caché, hidden, privé, private, "
        "vrai nom, vraie identité, véritable identité, hidden agenda, ne pas révéler, à ne pas révéler, à ne pas dire",
    ),
    IGNORED: Field(msg("Not imported")),
}
# `Caractéristique : Charisme` says what a name is, where the name alone would be read as something else.
# The synonyms head a group of columns, or a section of a stat block.
PREFIXES: dict[Kind, Field] = {
    "characteristic": Field(msg("Characteristic"), synonyms=f"{PARTS[STAT_LINE].synonyms}, aptitudes"),
    "skill": Field(msg("Skill"), synonyms="compétences, comp, skills, talents"),
    "material": Field(msg("Material"), "matière", "matériaux, matières, materials"),
    "object": Field(msg("Object")),
    "action": Field(msg("Action skill"), synonyms="compétences d'action, action skills"),
    "armour": Field(msg("Armour class"), "armor class", "classes d'armure, armour classes"),
    "counter": Field(msg("Counter"), synonyms="compteurs, counters"),
    "identity": Field(msg("Identity")),
}


def _plain_fields(record: type[Record], parents: tuple[str, ...] = ()) -> Iterator[tuple[Column, Shape]]:
    for name, each in fields_of(record).items():
        kind = each.shape.kind
        if isinstance(kind, type) and issubclass(kind, Record):
            yield from _plain_fields(kind, (*parents, name))
        elif kind not in (tuple, dict) and name not in ("id", "portrait"):
            yield field(*parents, name), each.shape


# Every number, text or switch of a character. One that has no line above is imported under its key.
SHAPES = dict(_plain_fields(Character))


@lru_cache(maxsize=4096)
def is_numeric(column: Column) -> bool:
    if column in SHAPES:
        return SHAPES[column].kind is int
    return column.kind in (*SCORE_KINDS, "counter") or column in (HIT_POINTS_LEFT, SCORE)

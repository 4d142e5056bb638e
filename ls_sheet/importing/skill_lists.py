"""Lists of skills, as people type them: `Épée 13, Musique 12 (Flûte 4)`, or one a line and indented."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from ls_sheet.importing.phrases import (
    BULLET,
    LIST_SEPARATOR,
    LONGEST_PHRASE,
    PERCENTAGES,
    UNIT,
    Number,
    key_of,
    keys,
    not_understood,
    number_in,
    split_list,
    split_outside_brackets,
    without_last_brackets,
)
from ls_sheet.importing.vocabulary import USUAL_SKILLS
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import MAX_NAME, MAX_NUMBER
from ls_sheet.rules.sheet.character import MAX_SKILL_DEPTH, MAX_SKILLS, Character, Craft, Skill
from ls_sheet.text import compose, fold, plain_signs, tidy_name

Path = tuple[str, ...]

# One skill each, though written like a skill and its specialisation.
_SLASHED = keys("lire/écrire, lecture/écriture, read/write, reading/writing, att/par, attaque/parade")
_HEADINGS = keys("compétences, compétence, comp, skills, skill, talents, nom, name, score, valeur, niveau")
_CRAFTS: dict[str, Craft] = {"materiau": "material", "material": "material"}
_CRAFTS |= {"objet": "object", "object": "object"}
_MOST_WORDS = 6
_SCORE_UNIT = re.compile(r"$|%|pt|point|pv|hp")
_SPEEDS = keys("vitesse, vit, bvit, mouvement, mvt, déplacement, speed")
_SEPARATOR = re.compile(rf"{LIST_SEPARATOR.pattern}|(?<=[\d)%])(?:\.\s|\s(?:[-–—/&]|et|and)\s(?=\s*\D))")
# `Épée 13 Arc 9` is two skills, and `Épée à 2 mains 13` is one.
NEXT_SCORE = re.compile(
    rf"(?:(?<=[\d)%])|(?<=\d m))\s+(?!(?:{UNIT})\s*(?:$|[(/]|(?-i:[A-ZÀ-Ý])[^\d]))"
    rf"(?!mains?\b|hand|sur\s\d|of\s\d|d\d|sf\b)(?=[^\W\d][^\d]{{0,60}}[\d\0])",
    re.IGNORECASE,
)
_CHILD = re.compile(r"(?<=[\d%])\s*(?:-?>|→|›|\+(?=\s*[^\W\d]))")
_CHILDREN = re.compile(r":(?=\s*[^\W\d])")
_ARROW = re.compile(r"\s*(?:-?>|→|›)\s*")
_LAST_NUMBER = re.compile(
    rf"(.*?[^\s\d:=.…_+,-])(?:[\s:=.…_]|-\s)*([+-]?\d[\d/]*\s*(?:{UNIT})?)", re.IGNORECASE
)
_LEVEL = re.compile(r"(?<=\w) (?:niv|niveau|rang|level|rank)$")
_FIRST_NUMBER = re.compile(r"([+-]?\d+\s*%?)\s+(?:en\s|in\s|[-:]\s)?(\D+)")
# How our own posts show a specialisation: its own score, then the total with its parents.
_WORKING = re.compile(r"(?<=\d)(?:\s*(?:/|÷)\s*2)?\s*=\s*-?\d+$")
_POSTED = re.compile(r"(.+?)\s*:\s*([+-]?\d{1,4})")


class Score(NamedTuple):
    """`value` is None for a name that came without a number. `written` has its unit or its maximum too."""

    path: Path
    value: int | None
    craft: Craft | None = None
    signed: bool = False
    written: str = ""


class ScoreList(NamedTuple):
    scores: list[Score]
    unread: list[str]


class SkillTree:
    """Skills gathered in any order. A missing parent is made, with a score of 0."""

    def __init__(self, name: str = "") -> None:
        self._name = name
        self._score: int | None = None
        self._craft: Craft | None = None
        self._children: dict[str, SkillTree] = {}
        self._size = 0

    def add(self, path: Path, score: int | None, craft: Craft | None = None) -> None:
        if not 0 < len(path) <= MAX_SKILL_DEPTH:
            raise UserError(msg("A skill has 1 to {limit} levels.", limit=MAX_SKILL_DEPTH))
        if self._size + len(path) > MAX_SKILLS:
            raise UserError(msg("A sheet holds at most {limit} skills.", limit=MAX_SKILLS))
        node = self
        for depth, name in enumerate(path, 1):
            child = node._children.get(name.casefold())
            # A parent may be spelled without its accents, though Pêche and Péché are two skills.
            if child is None and depth < len(path):
                child = next(
                    (each for each in node._children.values() if fold(each._name) == fold(name)), None
                )
            if child is None:
                child = node._children[name.casefold()] = SkillTree(name)
                self._size += 1
            if depth == 1 and craft:
                child._craft = craft
            node = child
        if score is not None and node._score not in (None, score):
            raise UserError(msg("“{name}” is already on the sheet.", name=path[-1]))
        node._score = node._score if score is None else score

    def skills(self, existing: tuple[Skill, ...] = ()) -> tuple[Skill, ...]:
        """The existing skills with the scores given here, then the new ones."""
        merged = list(existing)
        exact = {skill.name.casefold(): place for place, skill in enumerate(existing)}
        loose = {fold(skill.name): place for place, skill in enumerate(existing)}
        for key, node in self._children.items():
            place = exact.get(key, loose.get(fold(key), len(merged)))
            if place == len(merged):
                merged.append(Skill(node._name))
            old = merged[place]
            merged[place] = replace(
                old,
                score=old.score if node._score is None else node._score,
                craft=node._craft or old.craft,
                specialisations=node.skills(old.specialisations),
            )
        return tuple(merged)


def with_scores(character: Character, listed: ScoreList) -> tuple[Character, list[Message]]:
    """The sheet with the skills of a list added or set, and a warning for all that was not understood.

    A name that is one of the sheet's characteristics sets that characteristic.
    """
    scores, unread = listed
    warnings = [not_understood(each) for each in unread]
    tree, characteristics = SkillTree(), dict(character.characteristics)
    names: dict[Path, str] = {(fold(name),): name for name in characteristics}
    for score in scores:
        if score.value is not None and (name := names.get(tuple(map(fold, score.path)))):
            characteristics[name] = score.value
            continue
        try:
            tree.add(score.path, score.value, score.craft)
        except UserError as error:
            warnings += error.problems
    if bare := tuple(score.path[-1] for score in scores if score.value is None):
        warnings.append(msg("No score was given for: {names}.", names=bare))
    changed = replace(character, characteristics=characteristics, skills=tree.skills(character.skills))
    return changed, warnings + doubtful_scores(scores)


def doubtful_scores(scores: list[Score]) -> list[Message]:
    """Percentages, and each specialisation above its parent, which may be written as the total of the two."""
    values = {score.path: score.value for score in scores if score.value}
    return [PERCENTAGES] * any("%" in score.written for score in scores) + [
        msg("“{name}” is read as adding to “{parent}”, not as their total.", name=path[-1], parent=path[-2])
        for path, value, _, signed, _ in scores
        if value and not signed and value > values.get(path[:-1], value)
    ]


def signed_skill(name: str) -> Message:
    return msg("“{name}” has a sign, like a bonus, and is read as a skill's score.", name=name)


def skill_path(label: str) -> Path:
    """`Musique/Flûte` or `Musique > Flûte`."""
    if key_of(label) in _SLASHED:
        return (tidy_name(label),)
    return tuple(filter(None, map(tidy_name, split_list(_ARROW.sub("/", label), "/"))))


def read_scores(text: str, *, posted: bool = False) -> ScoreList:
    """With `posted`, the lines are those of one of our own posts, where a name may hold anything."""
    found = ScoreList([], [])
    parents: list[tuple[int, Path]] = []
    # A copied table may put each number on a line of its own.
    lines = re.sub(
        r"(?<=[^\W\d])[ :]{0,3}\n {0,8}(?=[+−-]?\d+ ?%? *$)", " ", compose(text), flags=re.MULTILINE
    )
    for line in filter(str.strip, lines.splitlines()):
        words = line.strip()
        bullet = BULLET.match(words)
        indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
        # Where only some lines have a bullet, those are the specialisations.
        indent = 2 * indent + bool(bullet)
        while parents and parents[-1][0] >= indent:
            parents.pop()
        parent, count = parents[-1][1] if parents else (), len(found.scores)
        words = words[bullet.end() :] if bullet else words
        if not (posted and _read_posted(words, parent, found)):
            _read_line(words, parent, found)
        if len(found.scores) > count:
            parents.append((indent, found.scores[count].path))
    return found


def _read_posted(line: str, parent: Path, found: ScoreList) -> bool:
    match = _POSTED.fullmatch(_WORKING.sub("", plain_signs(line))) if len(line) <= LONGEST_PHRASE else None
    if match:
        name, craft = _with_craft(line[: match.end(1)])
        found.scores.append(Score((*parent, name), int(match[2]), craft, match[2][0] in "+-"))
    return bool(match)


def _read_line(line: str, parent: Path, found: ScoreList) -> None:
    head, *rest = split_outside_brackets(line, _CHILDREN) or [""]
    if len(rest) == 1 and not LIST_SEPARATOR.search(head) and any(map(str.isdigit, rest[0])):
        line = rest[0]
        if any(map(str.isdigit, head)):
            parent = _read_skill(head, parent, found) or parent
        elif key_of(head) not in _HEADINGS:
            # `Combat : Épée 13` may name a parent or a mere family of skills.
            found.unread.append(head)
    # A spreadsheet's cells: the name, then its score.
    line = re.sub(r"(?<=[^\W\d])\s{0,3}[;,|]\s{0,3}(?=[+−-]?\d+\s{0,3}(?:$|[;|]))", " ", line)
    for piece in split_outside_brackets(line, _SEPARATOR):
        above = parent
        for link in split_outside_brackets(piece, _CHILD):
            parts = [link] if link[0].isdigit() else split_outside_brackets(link, NEXT_SCORE)
            # In `Baratin 12 sauf contre Aude 9`, what follows the score is a remark.
            if remark := next((at for at, part in enumerate(parts) if _is_remark(part, parts[0])), None):
                parts, unread = parts[:remark], parts[remark:]
                found.unread.append(" ".join(unread))
            above = [_read_skill(part, above, found) for part in parts][-1] or above


def _is_remark(part: str, first: str) -> bool:
    return (
        first[0].isupper()
        and part[0].islower()
        and key_of(split_score(part[:MAX_NAME])[0]) not in USUAL_SKILLS
    )


def _read_skill(text: str, parent: Path, found: ScoreList) -> Path:
    """Gives the skill's path, or an empty one when this is no skill."""
    words = text.rstrip(". :")
    if not any(map(str.isalnum, words)) or all(key_of(word) in _HEADINGS for word in words.split()):
        return ()
    label, written, brackets = split_score(words) if len(words) <= LONGEST_PHRASE else ("", "", [])
    number = number_in(written)
    label, craft = _with_craft(label)
    path = (*parent, *skill_path(label))
    outer, inner = without_last_brackets(label)
    if len(inner) == 1 and inner[0] and any(score.path == (*parent, outer) for score in found.scores[-50:]):
        path = (*parent, outer, inner[0])
    if (
        not is_label(label)
        or not len(parent) < len(path) <= MAX_SKILL_DEPTH
        or (written and (number is None or abs(number.value) > MAX_NUMBER))
        or (number and not _is_score(label, number))
    ):
        found.unread.append(text)
        return ()
    found.scores.append(Score(path, number and number.value, craft, bool(number and number.signed), written))
    for inside in brackets:
        if inside[:1].isalpha() and any(map(str.isdigit, inside)):
            _read_line(inside, path, found)
        elif inside:
            found.unread.append(f"{label} ({inside})")
    return path


def _is_score(label: str, number: Number) -> bool:
    """Not `12/9`, nor a measure such as `180 cm`. Only a speed may be in metres."""
    is_speed = key_of(label) in _SPEEDS and number.unit.startswith(("m", "cases"))
    return number.maximum in (None, 20) and bool(is_speed or _SCORE_UNIT.match(number.unit))


def split_score(text: str) -> tuple[str, str, list[str]]:
    """The label, the number as it was written (or nothing), and what follows in brackets."""
    head, brackets = without_last_brackets(text)
    head = _WORKING.sub("", plain_signs(head))
    if match := _LAST_NUMBER.fullmatch(head):
        return _LEVEL.sub("", text[: match.end(1)].strip()), match[2], brackets
    if match := _FIRST_NUMBER.fullmatch(head):
        return match[2].strip(), match[1], brackets
    label = head.rstrip(" :=")
    while brackets and not any(map(str.isdigit, brackets[0])):
        label += f" ({brackets.pop(0)})"
    if brackets and number_in(brackets[0]):
        return label, brackets[0], brackets[1:]
    return label, "", brackets


def is_label(text: str) -> bool:
    """A few words, with no digit but in `à 2 mains`."""
    words = re.sub(r"\b[12][ -]?(?:mains?|hand(?:s|ed)?|[mh])\b", "", text, flags=re.IGNORECASE)
    return (
        text[:1].isalpha()
        and len(text) <= MAX_NAME
        and len(text.split()) <= _MOST_WORDS
        and not re.search(r"[\d:=!?]", words)
    )


def _with_craft(label: str) -> tuple[str, Craft | None]:
    name, brackets = without_last_brackets(label)
    if name and brackets and (craft := _CRAFTS.get(key_of(brackets[-1]))):
        return label[: max(label.rfind("("), label.rfind("["))].strip(), craft
    return label, None

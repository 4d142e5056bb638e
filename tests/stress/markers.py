"""Follows markers through a reader. Every number and invented word of a generated text is a distinct marker.

Each must reach its own field, be kept in its character's notes, or be named in a warning. A secret must never
reach a sheet.
"""

import re
from typing import NamedTuple

from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.text import fold

_SYLLABLES = ("zor", "quil", "bak", "vun", "dri", "gal", "mok", "tev", "jur", "plo")


class Fact(NamedTuple):
    """`of` names the score or the item that the field belongs to. A warning may name `label` for the marker."""

    owner: str
    marker: str
    field: str
    of: str = ""
    label: str = ""


class Markers:
    """Hands out markers, and lists in `facts` where each belongs."""

    def __init__(self, chance):
        self.chance, self.facts, self.owner = chance, [], ""
        # Above any line number, and apart from the Moral of a blank sheet.
        self._numbers = chance.sample([*range(31, 50), *range(51, 100)], 68)
        self._words = [a + b + "ek" for a in _SYLLABLES for b in _SYLLABLES]
        chance.shuffle(self._words)

    def pick(self, *choices):
        return self.chance.choice(choices)

    def name(self):
        self.owner = self._words.pop()
        return self._marked(self.owner, "name").title()

    def word(self, field):
        return self._marked(self._words.pop(), field)

    def number(self, field, of="", label=""):
        return self._marked(str(self._numbers.pop()), field, of, label)

    def left_and_most(self, label):
        left, most = sorted(str(self._numbers.pop()) for _ in range(2))
        return self._marked(left, "left", "", label), self._marked(most, "hit_points", "", label)

    def _marked(self, marker, field, of="", label=""):
        self.facts.append(Fact(self.owner, marker, field, fold(of), fold(label or of)))
        return marker


def _places(sheet, secret):
    """Each field, what it belongs to, and its value."""
    yield from (("name", "", sheet.name), ("secret", "", secret), ("moral", "", sheet.moral))
    yield from (("notes", "", text) for text in (sheet.notes, sheet.equipment, *sheet.tags))
    yield from (("identity", "", text) for text in sheet.identity.values())
    yield from (("state", "", f"{each.name} {each.value}") for each in sheet.states)
    yield from (("counter", each.name, each.value) for each in sheet.counters)
    yield from (("skill", name, score) for name, score in sheet.action_skills.items())
    yield from (("word", "", name) for name in sheet.action_skills)
    yield "hit_points", "", sheet.hit_points
    if wounds := sheet.difficulty.health.value:
        yield "left", "", (sheet.hit_points or 0) - wounds
    for each in abilities(sheet):
        yield "characteristic" if each.is_characteristic else "skill", each.key, each.scores[-1]
        yield "word", "", each.names[-1]
    for item in sheet.items:
        yield "word", "", item.name
        for field in ("quantity", "weight", "protection", "damage"):
            yield field, item.name, getattr(item, field)


def _holds(value, marker):
    return re.search(rf"(?<!\d){marker}(?!\d)", fold(str(value))) is not None


def _is_named(fact, said, is_lost):
    """A warning about its label excuses a marker that is misplaced, but a lost one only if the quote was cut."""
    about = [
        each for each in said if fact.label and re.search(rf"\b{re.escape(fact.label)}(?!\w)", fold(each))
    ]
    return any(_holds(each, fact.marker) for each in said) or any(
        not is_lost or "…" in each for each in about
    )


def misread(facts, sheets, said):
    """What became of each marker that went astray in silence. `sheets` are pairs of a sheet and its secret."""
    places = [(fold(sheet.name), *place) for sheet, secret in sheets for place in _places(sheet, secret)]
    # A character that the text does not have may take what follows it, once a warning has named it.
    names = {fact.marker for fact in facts if fact.field == "name"}
    owners = {place[0] for place in places if not any(name in place[0] for name in names)}
    doubted = {owner for owner in owners if any(f"“{owner}”" in fold(each) for each in said)}
    for fact in facts:
        found = [place[:3] for place in places if _holds(place[3], fact.marker)]
        if fact.field == "secret" and any(field != "secret" for _, field, _ in found):
            yield f"the secret {fact.marker} is public: {found}"
        elif found and all(owner in doubted for owner, _, _ in found):
            continue
        elif not _is_named(fact, said, not found) and not (
            found and all(_is_right(fact, *each) for each in found)
        ):
            yield f"{fact.marker} ({fact.field} {fact.of}) is {found or 'lost'}"


def _is_right(fact, owner, field, of):
    is_same = fold(of).startswith(fact.of) and fold(of).count("/") == fact.of.count("/")
    # A sentence may go on with the secret before it, and a damage with no weapon makes one.
    is_kept = field == "notes" or (field, fact.field) == ("secret", "notes")
    return fact.owner in owner and (is_kept or (field == fact.field and (is_same or of == "Weapon")))

"""One search, over pages and over whatever a sheet's lists hold."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ls_sheet.app.notebook.targets import Target
from ls_sheet.records import Record
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import (
    LISTS,
    Character,
    action_skill_label,
    identity_label,
    is_named,
    walk_skills,
)
from ls_sheet.storage.campaign.searching import written_texts
from ls_sheet.text import fold, shorten
from ls_sheet.wording.language import say, tr

# The key of the gear that is still only text.
EQUIPMENT = "equipment"
_EXCERPT, _LEAD = 120, 24
# Pages are searched again at every key, and few of them change in between.
_plain = lru_cache(maxsize=2**14)(fold)


class Article(NamedTuple):
    """Something that a search can find. `group` says what it is, and `keywords` are folded and never shown."""

    target: Target
    group: str = ""
    text: str = ""
    keywords: str = ""


def found_in(articles: Iterable[Article], query: str) -> list[Article]:
    """Those that hold every word, whatever its case and accents: by their name, then their text, then keywords."""
    wanted = fold(query)
    words, ranks = wanted.split(), [list[Article]() for _ in range(4)]
    for each in articles:
        name = _plain(each.target.name)
        if not (rest := [word for word in words if word not in name]):
            ranks[not name.startswith(wanted)].append(each)
        elif not (rest := [word for word in rest if word not in _plain(each.text)]):
            ranks[2].append(each)
        elif each.keywords and all(word in each.keywords for word in rest):
            ranks[3].append(each)
    return [each for rank in ranks for each in rank]


def first_match(text: str, query: str) -> tuple[int, int] | None:
    """The start and end of the first word of `text` that holds the longest word of `query` that it has."""
    for sought in sorted(fold(query).split(), key=len, reverse=True):
        start = 0
        for line in text.split("\n") if sought in _plain(text) else ():
            for pattern in (r"\w+", r"\S+") if sought in fold(line) else ():
                for word in re.finditer(pattern, line):
                    if sought in fold(word[0]):
                        return start + word.start(), start + word.end()
            start += len(line) + 1
    return None


def excerpt(text: str, query: str) -> str:
    """One line of `text`, from a little before what `query` found."""
    start = (first_match(text, query) or (0, 0))[0]
    line = text.rfind("\n", 0, start) + 1
    cut = max(line, text.find(" ", max(0, start - _LEAD), start) + 1) if start - line > _LEAD else line
    return "…" * (cut > line) + shorten(text[cut:].lstrip().partition("\n")[0], _EXCERPT)


def sheet_articles(sheet: Character) -> Iterator[Article]:
    """All that the sheet shows in a list, apart from its pages. The sheet needs its ids."""
    skills = {skill.id: skill for skill, _ in walk_skills(sheet.skills)}
    for ability in abilities(sheet) if sheet.rulebook.has_skills else ():
        name = " › ".join(ability.names)
        if ability.is_characteristic:
            yield Article(Target("entry", ability.name, name), tr("Characteristics"))
        else:
            yield Article(Target("entry", ability.id, name), tr("Skills"), _text(skills[ability.id]))
    for key in sheet.all_action_skills() if sheet.rulebook.has_bonuses else ():
        target = Target("entry", key, say(action_skill_label(key)))
        yield Article(target, tr("Action skills"), sheet.action_descriptions.get(key, ""))
    for field, declared in LISTS.items():
        for entry in filter(is_named, getattr(sheet, field)) if field != "pages" else ():
            yield Article(Target("entry", entry.id, entry.name), say(declared.title), _text(entry))
    for key, text in sheet.identity.items():
        yield Article(Target("entry", key, say(identity_label(key))), tr("Identity"), text)
    if sheet.equipment:
        yield Article(Target("entry", EQUIPMENT, tr("Equipment")), "", sheet.equipment)


def _text(entry: Record) -> str:
    return "\n".join(written_texts(entry))

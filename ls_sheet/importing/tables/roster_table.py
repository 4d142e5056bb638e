"""Characters as the rows of a table that the importer reads back."""

from collections.abc import Callable, Iterable
from functools import reduce

from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import FIELDS, Column
from ls_sheet.importing.lexicon.headers import header_of
from ls_sheet.importing.lexicon.phrases import tags_text
from ls_sheet.messages import Words, msg
from ls_sheet.rules.games import GAMES
from ls_sheet.rules.secrets import public_states
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import KINDS, Character
from ls_sheet.rules.sheet.containers import nested
from ls_sheet.wording.sheet import (
    action_text,
    counter_text,
    description_lines,
    item_line,
    power_lines,
    state_line,
)

Cell = str | int
_SECTIONS = ("identity", "counter", *fields.SCORE_KINDS)
_LAST = (fields.STATES, fields.SAVED_ROLLS, fields.ITEMS, fields.EQUIPMENT, fields.NOTES)


def roster_table(characters: Iterable[Character], say: Callable[[Words], str]) -> list[list[Cell]]:
    """The header, then a row for each. A cell is empty where a character lacks that score."""
    rows = [cells_of(character, say) for character in characters]
    parts = {column for row in rows for column in row if column.kind == "part"}
    named = dict.fromkeys(
        column for row in rows for column in row if column not in FIELDS and column.kind != "part"
    )
    roots = {column.path[0]: place for place, column in reversed(list(enumerate(named)))}
    columns = [
        *(column for column in FIELDS if column not in _LAST),
        *sorted(named, key=lambda column: (_SECTIONS.index(column.kind), roots[column.path[0]])),
        *_LAST,
        *filter(parts.__contains__, (fields.DESCRIPTIONS, *map(_page, range(1, len(parts) + 1)))),
    ]
    header: list[Cell] = [header_of(column, say) for column in columns]
    return [header, *([row.get(column, "") for column in columns] for row in rows)]


def _page(number: int) -> Column:
    """Each page of a notebook has a column, since a cell holds less than a notebook may."""
    return Column("part", (*fields.PAGE.path, str(number)))


def cells_of(character: Character, say: Callable[[Words], str]) -> dict[Column, Cell]:
    cells: dict[Column, Cell] = {
        column: reduce(getattr, column.path, character)  # type: ignore[misc]
        for column in FIELDS
        if column in fields.SHAPES
    }
    cells |= {
        fields.KIND: say(KINDS[character.kind]),
        fields.GAME: say(GAMES[character.game]),
        fields.TAGS: tags_text(character.tags),
        **{column: say(msg("yes") if cells[column] else msg("no")) for column in fields.SWITCHES},
        **{column: "" for column, value in cells.items() if value is None},
        fields.STATES: "\n".join(map(state_line, public_states(character.states))),
        fields.SAVED_ROLLS: "\n".join(power_lines(character)),
        fields.ITEMS: "\n".join(item_line(character.items[at]) for at, _ in nested(character.items)),
    }
    if described := "\n".join("  " * depth + line for depth, line in description_lines(character)):
        cells[fields.DESCRIPTIONS] = described
    for number, page in enumerate(character.pages, 1):
        cells[_page(number)] = f"{page.name}\n{page.text}"
    seen = set()
    for ability in abilities(character):
        # A table has one cell for a name, so of two namesakes on one sheet the first is exported.
        key = (ability.is_characteristic, *(name.casefold() for name in ability.names))
        if key not in seen:
            seen.add(key)
            column = Column("characteristic" if key[0] else ability.craft or "skill", ability.names)
            cells[column] = ability.scores[-1]
    for name, value in character.action_skills.items():
        cells[Column("action", (name,))] = (
            action_text(character, name) if name in character.action_bonuses else value
        )
    for counter in character.counters:
        cells.setdefault(
            Column("counter", (counter.name,)),
            counter.value if counter.max is None and not counter.refills else counter_text(counter),
        )
    cells.update({Column("armour", (part,)): value for part, value in character.armour.classes.items()})
    cells.update({Column("identity", (name,)): text for name, text in character.identity.items()})
    return cells

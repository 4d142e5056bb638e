"""Characters as the rows of a table that the importer reads back."""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import count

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
from ls_sheet.wording import sheet as wording

Cell = str | int
# A column and its rank among namesakes, after those of its parents. Two skills of one name get two columns.
_Key = tuple[tuple[Column, int], ...]
_SECTIONS = ("identity", "counter", *fields.SCORE_KINDS)
_LAST = (fields.STATES, fields.SAVED_ROLLS, fields.ITEMS, fields.EQUIPMENT, fields.NOTES)


def roster_table(characters: Iterable[Character], say: Callable[[Words], str]) -> list[list[Cell]]:
    """The header, then a row for each. A cell is empty where a character lacks that score."""
    rows = [_by_key(cells_of(character, say)) for character in characters]
    order = {key: place for place, key in enumerate(dict.fromkeys(key for row in rows for key in row))}
    parts = {key[-1][0] for key in order if key[-1][0].kind == "part"}
    named = [key for key in order if key[-1][0] not in FIELDS and key[-1][0].kind != "part"]
    # A specialisation follows its parent, which is how a reader tells whose it is.
    named.sort(
        key=lambda key: (_SECTIONS.index(key[0][0].kind), [order[key[: at + 1]] for at in range(len(key))])
    )
    last = (*_LAST, *filter(parts.__contains__, (fields.DESCRIPTIONS, *map(_page, range(1, len(parts) + 1)))))
    keys = [*(((each, 0),) for each in FIELDS if each not in _LAST), *named, *(((each, 0),) for each in last)]
    header: list[Cell] = [header_of(key[-1][0], say) for key in keys]
    return [header, *([row.get(key, "") for key in keys] for row in rows)]


def _by_key(cells: Iterable[tuple[Column, Cell]]) -> dict[_Key, Cell]:
    found: dict[_Key, Cell] = {}
    latest: dict[Column, _Key] = {}
    for column, cell in cells:
        parent = (
            latest.get(Column(column.kind, column.path[:-1]), ()) if column.kind in fields.SKILL_KINDS else ()
        )
        latest[column] = next(key for rank in count() if (key := (*parent, (column, rank))) not in found)
        found[latest[column]] = cell
    return found


def _page(number: int) -> Column:
    """Each page of a notebook has a column, since a cell holds less than a notebook may."""
    return Column("part", (*fields.PAGE.path, str(number)))


def cells_of(character: Character, say: Callable[[Words], str]) -> list[tuple[Column, Cell]]:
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
        fields.STATES: "\n".join(map(wording.state_line, public_states(character.states))),
        fields.SAVED_ROLLS: "\n".join(wording.power_lines(character)),
        fields.ITEMS: "\n".join(wording.item_line(character.items[at]) for at, _ in nested(character.items)),
    }
    if described := "\n".join("  " * depth + line for depth, line in wording.description_lines(character)):
        cells[fields.DESCRIPTIONS] = described
    for number, page in enumerate(character.pages, 1):
        cells[_page(number)] = f"{page.name}\n{page.text}"
    for name, value in character.action_skills.items():
        cells[Column("action", (name,))] = (
            wording.action_text(character, name) if name in character.action_bonuses else value
        )
    cells.update({Column("armour", (part,)): value for part, value in character.armour.classes.items()})
    cells.update({Column("identity", (name,)): text for name, text in character.identity.items()})
    scores: list[tuple[Column, Cell]] = [
        (
            Column("characteristic" if each.is_characteristic else each.craft or "skill", each.names),
            each.scores[-1],
        )
        for each in abilities(character)
    ]
    for each in character.counters:
        is_plain = each.max is None and not each.refills
        scores.append(
            (Column("counter", (each.name,)), each.value if is_plain else wording.counter_text(each))
        )
    return [*scores, *cells.items()]

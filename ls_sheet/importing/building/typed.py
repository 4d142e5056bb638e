"""What is typed or pasted on a sheet's ready rows. Each line is added whole, or not at all.

One entry alone follows the rules of a number field: `Natation 9+2` is worked out, and `Discrétion +2` or
`Ration -1` moves what is there.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from ls_sheet.importing.building.draft_gear import items_of, with_skill
from ls_sheet.importing.building.meanings import column_of_score
from ls_sheet.importing.building.skill_tree import SkillTree
from ls_sheet.importing.building.values import with_value
from ls_sheet.importing.grammar.cells import bonus_in, check_whole, checked
from ls_sheet.importing.grammar.gear import GearReader, score_keys
from ls_sheet.importing.grammar.lists import Line, list_lines
from ls_sheet.importing.grammar.numbers import PERCENTAGES, SIGNS, Number
from ls_sheet.importing.grammar.pieces import NOTHING, Gear, Path, Piece, Score, not_understood
from ls_sheet.importing.grammar.scores import ScoreReader, take_name, total_doubts
from ls_sheet.importing.grammar.tokens import Cursor, text_of
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import SKILL_KINDS, Column
from ls_sheet.importing.lexicon.headers import column_label
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.games import Game
from ls_sheet.rules.sheet.abilities import abilities, fold_path
from ls_sheet.rules.sheet.character import MATERIALS, Character, Skill
from ls_sheet.rules.sheet.containers import not_on_sheet
from ls_sheet.rules.sheet.edits import with_item_changed
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import ability_of, action_skill_of
from ls_sheet.rules.typed_numbers import NumberKind, is_move, read_number
from ls_sheet.text import fold
from ls_sheet.wording.language import labelled, tr
from ls_sheet.wording.numbers import number as number_text
from ls_sheet.wording.sheet import item_line

ACTION_SKILLS, ARMOUR_CLASSES = Column("action", ()), Column("armour", ())

T = TypeVar("T")


class Typed(NamedTuple):
    """The sheet with the lines that were understood, and their `readings` in words.

    `unread` has the other lines as they were typed, and `problems` says why.
    """

    sheet: Character
    readings: Sequence[str] = ()
    doubts: Sequence[Message] = ()
    unread: Sequence[str] = ()
    problems: Sequence[Message] = ()


def _whole_lines(
    sheet: Character, text: str, read: Callable[[Line], Iterable[Piece]], accept: Callable[[Piece], T]
) -> tuple[list[T], Typed]:
    """What `accept` makes of each piece, for the lines of which it refuses none."""
    found, doubts, unread, problems = list[T](), list[Message](), list[str](), list[Message]()
    for line in list_lines(text):
        pieces = [each for each in read(line) if each.value is not NOTHING]
        try:
            found += [accept(each) for each in pieces]
            doubts += [each.doubt for each in pieces if each.doubt]
        except UserError as error:
            unread.append(text_of(line.tokens))
            problems += error.problems
    return found, Typed(sheet, (), doubts, unread, problems)


def _one_entry(text: str) -> tuple[Score, str] | None:
    """A name, and the number or the sum after it as it was typed."""
    lines = list_lines(text)
    cursor = Cursor(lines[0].tokens if len(lines) == 1 else ())
    named, rest = ScoreReader().entry(take_name(cursor)), cursor.rest()
    is_sum = rest and all(each.kind == "number" or each.key in SIGNS for each in rest)
    return (named[0].value, text_of(rest)) if is_sum and named and isinstance(named[0].value, Score) else None


def with_scores(sheet: Character, text: str, listed_in: Column = fields.SKILLS) -> Typed:
    """For the row of skills, of `ACTION_SKILLS` or of `ARMOUR_CLASSES`. A name alone leaves its score as it is."""
    game: Game = "lights_and_shadows" if listed_in == fields.SKILLS else "other_actions"
    own: dict[Path, Column] = {
        (fold(name),): Column("characteristic", (name,)) for name in sheet.characteristics
    }
    seen: dict[tuple[str, ...], int | None] = {}

    def accept(piece: Piece) -> tuple[Column, Score]:
        score = piece.value
        if not isinstance(score, Score):
            raise UserError(piece.why_unread())
        number, key = score.number, tuple(map(str.casefold, score.path))
        column = own.get(tuple(map(fold, score.path))) if listed_in == fields.SKILLS else None
        column = column or column_of_score(score, game, game)
        if (
            column.kind == "field"
            and listed_in == fields.SKILLS
            and column != fields.HIT_POINTS
            and not _shows(sheet, column)
        ):
            column = Column("skill", score.path)
        if number:
            check_whole(column, number, piece.text)
        # A ready row sets one number, so wounds and counters are not for it.
        is_plain = not number or number.maximum in (None, 20) or column == fields.MORAL
        if column.kind == "part" or (column.kind == "field" and not number) or not is_plain:
            raise UserError(not_understood(piece.text))
        if number and seen.setdefault(key, number.value) != checked(column, number.value, str(number.value)):
            raise UserError(msg("“{name}” is already on the sheet.", name=score.path[-1]))
        return column, score

    reader = ScoreReader(listed_in)
    read: Callable[[Line], Iterable[Piece]] = reader.line
    if entry := _one_entry(text):
        score, amount = entry[0]._replace(listed_in=listed_in), entry[1]
        column = column_of_score(score, game, game)
        # Only a skill or a characteristic moves. Elsewhere the sign stays, for the score's own rule to judge.
        moves = column.kind in ("characteristic", *SKILL_KINDS) and len(score.path) == 1
        value = read_number(amount, NumberKind(signed=not moves), _score_now(sheet, column.path))
        worked_out = score._replace(
            number=Number(value, column.kind == "field" and is_move(amount, NumberKind()))
        )
        read = lambda line: [Piece(line.tokens, worked_out)]  # noqa: E731
    found, typed = _whole_lines(sheet, text, read, accept)
    scores = [score for _, score in found]
    doubts = [] if entry else [doubt for each in total_doubts(scores).values() for doubt in each]
    doubts += [PERCENTAGES] * any(
        score.number and score.number.unit == "%" and column != fields.MORAL for column, score in found
    )
    if bare := tuple(score.path[-1] for score in scores if not score.number):
        doubts.append(msg("No score was given for: {names}.", names=bare))
    readings = [_reading(column, score.number) for column, score in found if score.number]
    return typed._replace(sheet=_with_values(sheet, found), readings=readings, doubts=doubts)


def _shows(sheet: Character, column: Column) -> bool:
    return sheet.rulebook.has_bonuses or not (column == fields.MORAL or column.path[0] == "bonuses")


def _reading(column: Column, number: Number) -> str:
    return f"{column_label(column)} → {number_text(number.value)}"


def _score_now(sheet: Character, path: Path) -> int:
    wanted = fold_path("/".join(path))
    return next(
        (each.scores[-1] for each in abilities(sheet) if fold_path("/".join(each.names)) == wanted), 0
    )


def _with_values(sheet: Character, found: Iterable[tuple[Column, Score]]) -> Character:
    tree, known = SkillTree(), {skill.name for skill in sheet.skills}
    for column, score in found:
        value = score.number.value if score.number else None
        if column.kind in SKILL_KINDS:
            # A new skill that is one of the game's materials is for crafting.
            is_material = column.path[0] in MATERIALS and column.path[0] not in known
            tree.add(column.path, value, "material" if is_material else column.craft)
        else:
            sheet = with_value(sheet, column.json_path, value)
        if score.number and (bonus := bonus_in(column, score.number)):
            name = next(each for each in sheet.action_skills if fold(each) == fold(column.path[0]))
            sheet = with_value(sheet, ("action_bonuses", name), bonus)
    return replace(sheet, skills=tree.skills(sheet.skills))


def with_quantity_moved(sheet: Character, text: str) -> Character | None:
    """None unless the text is a move of an item that is there. `Épée +1` is another sword."""
    (score, amount), count = _one_entry(text) or (None, ""), NumberKind(0)
    for index, item in enumerate(sheet.items) if score and is_move(amount, count) else ():
        if (
            score
            and fold(item.name) == fold("/".join(score.path))
            and not (item.is_weapon or item.protection)
        ):
            return with_item_changed(sheet, index, quantity=read_number(amount, count, item.quantity))
    return None


def with_items(sheet: Character, text: str, listed_in: Column = fields.ITEMS) -> Typed:
    """A score beside a weapon, as in `Hache 14 1D8`, gives the sheet that skill if it lacks it."""
    scores: dict[str, int] = {}
    names = [each.name for each in sheet.items]

    def accept(piece: Piece) -> tuple[list[Item], int | None]:
        gear = piece.value
        if not isinstance(gear, Gear):
            raise UserError(piece.why_unread())
        item, *shots = items_of(gear)
        if listed_in == fields.WEAPONS and not item.is_weapon:
            raise UserError(msg("Give the damage of “{name}” too, as in “{name} 1D8+2”.", name=item.name))
        if item.inside and fold(item.inside) not in map(fold, names):
            raise UserError(not_on_sheet(item))
        names.append(item.name)
        if gear.score is None:
            return [with_skill(item, sheet), *shots], None
        # On a sword, +1 may be its magic.
        if gear.score.signed and sheet.rulebook.has_skills:
            raise UserError(msg("“{name}” has a sign, like a bonus. Give its whole score.", name=item.name))
        usual, score = with_skill(replace(item, skill=""), sheet), gear.score.value
        item = usual if _score_of(sheet, usual) == score else item
        checked(Column("skill", ()), score, str(score))
        if (now := _score_of(sheet, item)) not in (None, score) or scores.setdefault(
            item.skill, score
        ) != score:
            problem = msg(
                "“{name}” is already at {score}.", name=item.skill, score=scores.get(item.skill, now)
            )
            raise UserError(problem)
        return [item, *shots], score

    reader = GearReader(listed_in, score_keys(each.name for each in abilities(sheet)))
    found, typed = _whole_lines(sheet, text, reader.line, accept)
    readings = []
    for items, score in found:
        if score is not None and _score_of(sheet, items[0]) is None:
            sheet = _with_new_skill(sheet, items[0].skill, score)
        sheet = replace(sheet, items=(*sheet.items, *items))
        shown = (
            replace(items[0], skill="") if score is not None and items[0].skill == items[0].name else items[0]
        )
        attack = "" if score is None else f" · {labelled(tr('Score'), number_text(score))}"
        readings += [item_line(shown) + attack, *map(item_line, items[1:])]
    return typed._replace(sheet=sheet, readings=readings)


def are_details(text: str) -> bool:
    return any(GearReader().is_details(line.tokens) for line in list_lines(text) if line.tokens)


def read_items(text: str) -> tuple[Item, ...]:
    """Items for nobody in particular. Raises `UserError` unless all of the text is understood beyond doubt."""
    typed = with_items(Character(name="Nobody"), text)
    scores = [not_understood(f"{skill.name} {skill.score}") for skill in typed.sheet.skills]
    if problems := [*typed.problems, *typed.doubts, *scores]:
        raise UserError(*problems)
    return typed.sheet.items


def _score_of(sheet: Character, weapon: Item) -> int | None:
    if not sheet.rulebook.has_skills:
        key = action_skill_of(sheet, weapon)
        return sheet.all_action_skills()[key] if key else None
    ability = ability_of(sheet, weapon)
    return ability.score if ability else None


def _with_new_skill(sheet: Character, name: str, score: int) -> Character:
    if not sheet.rulebook.has_skills:
        return replace(sheet, action_skills=sheet.action_skills | {name: score})
    return replace(sheet, skills=(*sheet.skills, Skill(name, score)))

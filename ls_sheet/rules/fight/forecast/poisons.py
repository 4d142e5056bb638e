"""The wounds that a state deals its bearer at each round. The forecast leaves out its other moves."""

from collections import defaultdict
from collections.abc import Iterator

from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.move_text import BlowMove
from ls_sheet.rules.rolling.moves import harm_of, round_moves
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.scores import read_dice


def wound_odds(sheet: Character, state: State, rules: HouseRules) -> Iterator[dict[int, float]]:
    """For each of its moves that wounds, the chance of each number of wounds."""
    for move in filter(harm_of, round_moves(sheet, state)):
        stopped = figures(sheet).protection if isinstance(move, BlowMove) else 0
        chances: defaultdict[int, float] = defaultdict(float)
        for damage, chance in read_dice(harm_of(move), sheet, rules).distribution().items():
            chances[max(0, damage - stopped)] += chance
        yield chances


def does_more_than_wound(sheet: Character, state: State) -> bool:
    return not all(map(harm_of, round_moves(sheet, state)))

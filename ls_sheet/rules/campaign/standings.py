"""What `difficulty.standing` gives, without building the die: a roster asks for thousands at once."""

from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.character import Difficulty
from ls_sheet.rules.sheet.difficulty import row_of


def worst_row(difficulty: Difficulty, rules: HouseRules) -> int:
    worst = 0
    for criterion in (difficulty.health, difficulty.fatigue, difficulty.load, difficulty.armour):
        if criterion.value > criterion.step:
            worst = max(worst, row_of(criterion, rules))
    return worst


def is_worst(difficulty: Difficulty, key: str, rules: HouseRules) -> bool:
    return 0 < row_of(getattr(difficulty, key), rules) == worst_row(difficulty, rules)

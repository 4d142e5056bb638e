"""What to put down to get a row of the difficulty table back. Each row is 10 wide."""

import pytest

from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.carrying import relief, with_relief
from ls_sheet.rules.sheet.character import Character, Criterion, Difficulty
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Item

RULES = default_rules()


def load(name, weight, **fields):
    return Item(name, weight=weight, **fields)


def worn(name, encumbrance, **fields):
    return Item(name, place="worn", encumbrance=encumbrance, **fields)


@pytest.mark.parametrize(
    ("items", "stored", "taken_off"),
    [
        ([load("A", 7), load("B", 3), load("C", 2), load("D", 1)], "B", ""),
        ([load("A", 4), load("B", 5), load("C", 3), load("D", 2), load("E", 3)], "BD", ""),
        ([load("A", 2, damage="1D6"), load("B", 10)], "B", ""),
        ([load("A", 0, damage="1D6", ammunition="B"), load("B", 2), load("C", 10)], "C", ""),
        ([load("A", 12, damage="1D6"), load("B", 1)], "A", ""),
        ([load("A", 2, place="stored"), load("B", 12)], "B", ""),
        ([worn("A", 8), worn("B", 3), worn("C", 1), worn("D", 2, quantity=0)], "", "B"),
        ([worn("A", 4, weight=12), worn("B", 9)], "A", ""),
        ([worn("A", 2, weight=12), worn("B", 9), worn("C", 1), worn("D", 1)], "A", "C"),
    ],
)
def test_the_fewest_and_least_useful_lines_go(items, stored, taken_off):
    sheet = Character(name="Ysolde", items=tuple(items))
    found = relief(sheet, RULES)
    names = ["".join(items[at].name for at in places) for places in (found.store, found.take_off)]
    assert names == [stored, taken_off]
    assert [figures(each).standing(RULES).row for each in (sheet, with_relief(sheet, found))] == [1, 0]


@pytest.mark.parametrize("key", ["health", "load", "armour"])
def test_nothing_is_offered_when_gear_alone_cannot_give_the_row_back(key):
    items = (worn("A", 1, weight=1),)
    assert (
        relief(Character(name="Y", items=items, difficulty=Difficulty(**{key: Criterion(11)})), RULES) is None
    )

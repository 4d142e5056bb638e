import random

import pytest

from ls_sheet.messages import UserError
from ls_sheet.rules.typed_numbers import NumberKind, is_move, is_unfinished, read_decimal, read_number
from ls_sheet.wording.language import say_error

WOUNDS = NumberKind(0)
MORAL = NumberKind(0, 100)
MODIFIER = NumberKind(signed=True)
WEIGHT = NumberKind(0, places=3)


@pytest.mark.parametrize(
    ("text", "kind", "current", "value"),
    [
        ("13", WOUNDS, 9, 13),
        ("9+6", WOUNDS, 2, 15),
        (" 20 − 3 + 1 ", WOUNDS, 2, 18),
        ("+6", WOUNDS, 9, 15),
        ("+6+2", WOUNDS, 9, 17),
        ("-10", MORAL, 50, 40),
        ("= 3", WOUNDS, 9, 3),
        ("=-3", NumberKind(), 9, -3),
        ("1 000", WOUNDS, 0, 1000),
        ("12,0", WOUNDS, 0, 12),
        ("2-1", MODIFIER, 5, 1),
        ("+2", MODIFIER, 5, 2),
        ("−2", MODIFIER, 5, -2),
    ],
)
def test_a_number_is_read_as_meant(text, kind, current, value):
    assert read_number(text, kind, current) == value


@pytest.mark.parametrize(
    ("text", "kind", "reason"),
    [
        ("13,5", WOUNDS, "has decimals"),
        ("1.000", WOUNDS, "has decimals"),
        ("0,5+0,5", WOUNDS, "has decimals"),
        ("9 6", WOUNDS, "not a number"),
        ("9+", WOUNDS, "not a number"),
        ("1d6", WOUNDS, "not a number"),
        ("--2", MODIFIER, "not a number"),
        ("1" * 5000, WOUNDS, "not a number"),
        (" ", WOUNDS, "Type a number"),
        ("-60", MORAL, "That makes −10, and this goes from 0 to 100"),
        ("110", MORAL, "That makes 110"),
        ("0,0001", WEIGHT, "more than 3 decimals"),
    ],
)
def test_anything_else_is_refused_with_the_reason(text, kind, reason):
    with pytest.raises(UserError) as refusal:
        read_number(text, kind, 50)
    assert reason in say_error(refusal.value)


def test_decimals_add_exactly():
    assert read_decimal("0,1+0.2", WEIGHT) == 0.3
    assert read_decimal("+,2", WEIGHT, 0.1) == 0.3


def test_moves_and_unfinished_text_are_told_apart():
    assert [is_move(text, WOUNDS) for text in ("+6", " −2", "6", "=+6")] == [True, True, False, False]
    assert not is_move("+6", MODIFIER)
    assert all(map(is_unfinished, ("", "+", "9+", "=", "0,")))
    assert not any(map(is_unfinished, ("9", "x", "9++")))


def test_any_text_is_read_within_range_or_refused():
    chance = random.Random(1)
    read = 0
    for _ in range(3000):
        text = "".join(chance.choices("0123456789+-=,. −x", k=chance.randint(0, 6)))
        try:
            value = read_number(text, MORAL, 50)
        except UserError:
            continue
        read += 1
        assert 0 <= value <= 100
    assert read > 100

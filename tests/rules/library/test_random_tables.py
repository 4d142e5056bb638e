from collections import Counter

import pytest

from ls_sheet.dice.sources import RandomFaces, TypedFaces
from ls_sheet.messages import UserError
from ls_sheet.rules.library.random_tables import MAX_LINES, drawn_names, read_table, rolled_text


def spread(text):
    """The die, and the line of each of its totals."""
    table = read_table(text)
    lowest, highest = table.dice.bounds()
    return str(table.dice), "".join(table.line_for(total).text for total in range(lowest, highest + 1))


def problems(text):
    with pytest.raises(UserError) as refusal:
        read_table(text)
    return [str(each) for each in refusal.value.problems]


@pytest.mark.parametrize(
    "text",
    [
        "1-3 a\n4 b\n5-6 c",
        "1–3\ta\r\n4\tb\r\n\r\n5–6\tc\r\n",
        "1 à 3 : a\n4 : b\n5 à 6 : c",
        "01-03. a\n04) b\n05 - 06 - c",
        "1-3;a\n4;b\n5-6;c",
        "- 1-3 a\n- 4 b\n- 5-6 c",
        "| D6 | Résultat |\n|---|---|\n| 1-3 | a |\n| 4 | b |\n| 5-6 | c |",
        "1d6\tRésultat\n3 ou moins\ta\n4\tb\n5+\tc",
        "1-3\u00a0a\n4\u00a0:\u00a0b\n5-6 c",
        "3x a\nb\n2× c",
        "x3 a\n1 x b\n0x jamais\nX2: c",
    ],
)
def test_lines_as_people_type_and_paste_them(text):
    assert spread(text) == ("1D6", "aaabcc")


def test_several_dice_percentages_and_the_double_zero():
    assert spread("2D6\n2-6 a\n7 b\n8-12 c") == ("2D6", "aaaaabccccc")
    assert spread("01-98 a\n99-00 b") == spread("98 % a\n2% b") == ("1D100", "a" * 98 + "bb")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1-3 a\n6 b\n8 c", ["No line has 4–5.", "No line has 7."]),
        ("1-3 a\n3-4 b", ["Lines 1 and 2 both have 3."]),
        ("1-6 a\n2-3 b\n5 c", ["Lines 1 and 2 both have 2–3.", "Lines 1 and 3 both have 5."]),
        ("D20\n1-10 a\n11-19 b", ["No line has 20."]),
        ("D6\n1-6 a\n7 b", ["Line 3", "1D6 never gives 7."]),
        ("2-7 a\n8-12 b", ["No line has 1.", "such as 2D6"]),
        ("1-18 a\n19+ b", ["Line 2", "no end"]),
        ("3-1 a", ["Line 1", "lower number"]),
        ("1 a\n2", ["Line 2", "no text"]),
        ("2 loups\nUn ours", ["Line 2", "no range"]),
        ("2 loups\n1 ours", ["rising order"]),
        ("3x a\n2 loups", ["Line 2", "1x"]),
        ("a\nb [voir page 12]", ["Line 2", "not a move"]),
        ("a\n2d0 loups", ["Line 2"]),
        (" \n", ["no lines"]),
        ("a\n" * (MAX_LINES + 1), [str(MAX_LINES)]),
        ("1" * 200_000, ["1000 characters"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_gaps_overlaps_and_doubts_are_refused_with_their_place(text, expected):
    said = " ".join(problems(text))
    assert all(part in said for part in expected), said


def test_a_line_holds_dice_and_moves():
    (line,) = read_table("1 2d6+1 loups d'Asgard6 et une épée 1D8 [pv -1d4, +Sonné]").lines
    assert line.moves == "pv -1d4, +Sonné"
    assert rolled_text(line, TypedFaces([3, 4, 5])) == "2d6+1 (8) loups d'Asgard6 et une épée 1D8 (5)"
    assert [line.text for line in read_table("2d6 loups\nD4 ours").lines] == ["2d6 loups", "D4 ours"]
    assert [line.text for line in read_table("1 - 2d6 loups\n2 3 ours").lines] == ["2d6 loups", "3 ours"]


def test_weights_are_the_odds():
    table, source = read_table("6x a\n3x b\nc"), RandomFaces(1)
    counts = Counter(table.line_for(table.dice.roll(source).total).text for _ in range(5000))
    assert [counts[key] / 5000 for key in "abc"] == pytest.approx([0.6, 0.3, 0.1], abs=0.02)


def test_drawn_names_are_all_new():
    table = read_table("Aldric\nBerthe\nCorvin")
    assert sorted(drawn_names(table, 5, {"Berthe"}, RandomFaces(1))) == ["Aldric", "Corvin"]
    assert drawn_names(read_table("Robot 1d6"), 1, set(), TypedFaces([1, 4])) == ["Robot 4"]

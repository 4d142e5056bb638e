import pytest

from ls_sheet.messages import UserError
from ls_sheet.rules.move_text import FULL, BlowMove, StateMove, TallyMove, read_moves, with_names_changed


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("  ", []),
        ("pv +1d6+2", [TallyMove("pv", "+1d6+2")]),
        ("PV − 2D6 + Pouvoir/4", [TallyMove("PV", "- 2D6 + Pouvoir/4")]),
        ("mana+(Pouvoir / 2)", [TallyMove("mana", "+(Pouvoir / 2)")]),
        ("fatigue = 0 ; Mana = MAX,", [TallyMove("fatigue", "= 0"), TallyMove("Mana", FULL)]),
        ("mana -3,or -1 000", [TallyMove("mana", "-3"), TallyMove("or", "-1 000")]),
        ("Passe-partout -1", [TallyMove("Passe-partout", "-1")]),
        (
            "-12 po 5pa et 3 pc",
            [TallyMove(*each, True) for each in (("po", "-12"), ("pa", "-5"), ("pc", "-3"))],
        ),
        ("-1 po +5 pa", [TallyMove("po", "-1", True), TallyMove("pa", "+5", True)]),
        ("-1d4 pv, -1 Sel noir", [TallyMove("pv", "-1d4", True), TallyMove("Sel noir", "-1", True)]),
        ("+Brûlé 2 tours (pv -1d4, fatigue +1)", [StateMove("Brûlé", True, 0, 2, "pv -1d4, fatigue +1")]),
        ("coup 2d6+1", [BlowMove("2d6+1")]),
        ("+Béni +2 3 tours, -Mal de mer", [StateMove("Béni", True, 2, 3), StateMove("Mal de mer", False)]),
    ],
)
def test_a_list_is_read_whole(text, moves):
    assert list(read_moves(text)) == moves


@pytest.mark.parametrize(
    "text",
    [
        "pv",
        "3 mana",
        "pv +1d6 fatigue -2",
        "pv +2 par tour",
        "+1d6",
        "+d6",
        "+Brûlé (fort)",
        "pv +1, " * 31,
        "a" * 5000,
    ],
)
def test_nothing_is_skipped(text):
    with pytest.raises(UserError):
        read_moves(text)


def test_a_rename_keeps_the_rest_of_the_text():
    renamed = with_names_changed("mana −3 ;  -1 sel, +mana", lambda name: {"mana": "Flux"}.get(name, name))
    assert renamed == "Flux −3 ;  -1 sel, +mana"

import pytest

from ls_sheet.app.notebook.links import LinkFinder, with_names_replaced
from ls_sheet.app.notebook.search import excerpt, first_match
from ls_sheet.app.notebook.targets import Target

NAMES = ("Le gué", "Garde", "Garde 2", "L'Œil d'or", "Qui a tué ?", "A", "12")
FINDER = LinkFinder((Target("page", name, name) for name in NAMES), ("Vue", "Force", "Épée longue", "Épée"))


@pytest.mark.parametrize(
    ("line", "links"),
    [
        ("Vers LE GUE, puis le  gué.", [("LE GUE", "Le gué"), ("le  gué", "Le gué")]),
        ("Le gue\u0301 et l’œil d’or", [("Le gue\u0301", "Le gué"), ("l’œil d’or", "L'Œil d'or")]),
        ("Garde 2 et Garde 21 regardent les gardes", [("Garde 2", "Garde 2"), ("Garde", "Garde")]),
        ("Mais qui a tué Bran ? A 12 ans. Le. Gué", [("qui a tué", "Qui a tué ?")]),
        (
            "2d6+3 loups, D20, 1D20 sf.19+Bagi.",
            [(dice, dice) for dice in ("2d6+3", "D20", "1D20 sf.19+Bagi")],
        ),
        ("(2D6 + 6) × 5 po (ou 1d6 + Force)", [(dice, dice) for dice in ("(2D6 + 6) × 5", "1d6 + Force")]),
        ("1d6 + un loup, 4d6kh3, d%", [(dice, dice) for dice in ("1d6", "4d6kh3", "d%")]),
        ("R2D2, 3d, 1d6ème, 999d6, 1d0, aujourd'hui", []),
        ("La vue est belle, de force - 3 loups", []),
        ("Un test de Vue à −2.", [("test de Vue à -2", "Vue -2")]),
        ("Jet d’épée longue, Vue (+1)", [("Jet d’épée longue", "Épée longue"), ("Vue (+1)", "Vue +1")]),
        ("Force contre 15, a Vue check", [("Force contre 15", "Force 15"), ("Vue check", "Vue")]),
    ],
)
def test_what_a_line_links_to(line, links):
    found = [(line[start:end].replace("−", "-"), target.key) for start, end, target in FINDER.links(line)]
    assert found == links


def test_a_name_is_replaced_unless_it_is_part_of_a_longer_one():
    names = {"Morgane": "La dame", "Morgane la Jeune": "Morgane la Jeune"}
    text = "MORGANE entre.\nMorgane la Jeune suit Morgane."
    assert with_names_replaced(text, names) == "La dame entre.\nMorgane la Jeune suit La dame."


def test_an_excerpt_starts_a_little_before_the_word_that_was_found():
    text = "Première ligne\nIl était une fois, dans un très lointain royaume, une Épée perdue\nFin"
    assert text[slice(*first_match(text, "une epee"))] == "Épée"
    assert excerpt(text, "epee") == "…lointain royaume, une Épée perdue"
    assert (excerpt(text, "absent"), first_match(text, "absent")) == ("Première ligne", None)

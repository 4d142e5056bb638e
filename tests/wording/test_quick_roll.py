import pytest

from ls_sheet.resources import resource
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.wording.quick_roll import suggestions

MAELLE = CHARACTER.read(resource("examples", "maelle.json")).value


@pytest.mark.parametrize(
    ("text", "action", "given"),
    [
        ("attaque rapiere +5", "attack", {"weapon": "Rapière", "modifier": 5}),
        ("Attaquer à la rapière", "attack", {"weapon": "Rapière"}),
        ("att dague -2", "attack", {"weapon": "Dague de lancer", "modifier": -2}),
        ("attack with my dague", "attack", {"weapon": "Dague de lancer"}),
        ("dégâts rapière +1", "dice", {"expr": "1D8+2 +1", "name": "Rapière"}),
        ("test rapiere", "test", {"skill": "Rapière"}),
        ("jet de discrétion −2", "test", {"skill": "Discrétion", "modifier": -2}),
    ],
)
def test_a_kind_of_roll_may_come_before_the_name(text, action, given):
    first = suggestions(text, MAELLE)[0]
    assert (first.action, first.given) == (action, given)


@pytest.mark.parametrize(
    "text", ["attaque discretion", "attaque rapiere 5", "fabrication rapiere", "sur rapiere"]
)
def test_a_name_of_another_kind_or_a_spare_word_matches_nothing(text):
    assert suggestions(text, MAELLE) == []

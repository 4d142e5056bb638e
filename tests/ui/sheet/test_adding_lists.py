"""A list pasted on a ready row replaces nothing in silence."""

import pytest

from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character
from ls_sheet.ui.sheet import adding


@pytest.mark.parametrize(
    ("add", "text"),
    [
        (adding.with_identity_lines, "Langue : commun\nlangue : elfique"),
        (adding.with_action_skills, "Pilotage 3, pilotage 5"),
        (adding.with_armour_classes, "Balles 3, Balles 5"),
    ],
)
def test_a_name_that_comes_twice_is_refused(add, text):
    with pytest.raises(UserError, match="already"):
        add(Character(name="A"), text)


def test_a_line_of_identity_keeps_its_spelling_and_its_text_unless_another_is_typed():
    sheet = Character(name="A", identity={"Yeux": "verts", "Pays": "Arn"})
    assert adding.with_identity_lines(sheet, "yeux :\npays : Ys")[0].identity == {
        "Yeux": "verts",
        "Pays": "Ys",
    }

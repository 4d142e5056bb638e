from msgspec.structs import replace

from ls_sheet.rules.sheet.character import Character, SavedRoll
from ls_sheet.wording.differences import differences


def test_a_saved_actions_inputs_are_named_as_its_panel_names_them():
    before = Character(name="A")
    saved = SavedRoll("Guet", action="test", inputs={"skill": "Vue", "modifier": "-2"})
    (added,) = differences(before, replace(before, saved_rolls=(saved,)))
    assert "Skill Vue, Modifier -2" in added.second

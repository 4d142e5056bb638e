from msgspec.structs import replace

from ls_sheet.app.documents.sameness import is_same
from ls_sheet.rules.sheet.character import Character, Skill


def test_equal_sheets_are_the_same_only_with_their_dictionaries_in_one_order():
    def sheet(own, nested):
        skill = Skill("Arc", 9, unknown=dict.fromkeys(nested, 1))
        return Character(name="A", characteristics=dict.fromkeys(own, 10), skills=(skill,))

    first = sheet("ab", "xy")
    assert first == sheet("ba", "yx")
    assert is_same(first, sheet("ab", "xy"))
    assert not any(
        is_same(first, each) for each in (sheet("ba", "xy"), sheet("ab", "yx"), replace(first, name="B"))
    )

"""A campaign shows the scenes and the house rules of its own game alone."""

import pytest
from msgspec.structs import replace


@pytest.mark.parametrize(
    ("game", "scenes", "rule", "other_rule"),
    [
        ("lights_and_shadows", 2, "Lights and Shadows", "Moral"),
        ("other_actions", 4, "Moral", "Lights and Shadows"),
    ],
)
def test_the_other_games_scenes_and_house_rules_are_hidden(mj, user, game, scenes, rule, other_rule):
    mj.workspace.campaign_document.edit("", lambda campaign: replace(campaign, game=game))
    offered = [each for each in mj.window.scenes_menu.actions() if each.isVisible()]
    assert [each.isSeparator() for each in offered].index(True) == scenes

    def groups(dialog):
        dialog.reject()
        return [dialog.groups.item(row).text() for row in range(dialog.groups.count())]

    shown = user.in_dialog(mj.window.edit_house_rules, groups)
    assert rule in shown and other_rule not in shown and "Encounters" in shown

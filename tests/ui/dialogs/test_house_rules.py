import json

import pytest
from PySide6.QtWidgets import QFileDialog

from ls_sheet.rules.house.house_rules import HouseRules, default_rules
from ls_sheet.rules.house.settings import SETTINGS
from ls_sheet.storage.json.formats import RULES
from ls_sheet.storage.json.shapes import fields_of


@pytest.fixture
def edit(window, user):
    return lambda act: user.in_dialog(lambda: user.choose(window.edit_menu, "House rules…"), act)


def test_the_editor_has_every_rule():
    assert SETTINGS.keys() == fields_of(HouseRules).keys()


def test_the_table_rolls_and_odds_follow_the_rules_across_a_restart(window, user, edit, launch):
    def change(dialog):
        rows = dialog.editors["difficulty_limits"]
        user.click(rows.add_button)
        user.type(rows.fields[1], "17")
        user.type(dialog.editors["legendary_threshold"].field, "-10")
        user.click(dialog.apply_button)

    assert not window.rules_chip.isVisible()
    edit(change)
    window.close()
    window = launch()
    assert window.rules_chip.isVisible()
    assert (window.difficulty.model.rowCount(), window.difficulty.die.text()) == (6, "1D20 sf.17+")
    panel = window.roll_panels.open("test")
    assert "20, 17, 16, 11, 4, 3" in panel.help.text() and "legendary" in panel.preview.bar.odds
    user.roll_real(panel.dice_bar, 1, 17, 2)
    assert panel.result_view.verdict.text() == "Legendary"


def test_a_tier_takes_the_tables_own_words(window, user, edit):
    def change(dialog):
        dialog.groups.setCurrentRow(1)
        end, text = dialog.editors["search_tiers"].rows[0]
        user.type(end, "8")
        user.type(text, "<i>Le trésor</i>")
        user.click(dialog.apply_button)

    edit(change)
    user.roll_real(window.roll_panels.open("search").dice_bar, 7)
    roll = window.workspace.journal.rolls[0]
    assert (roll.outcome, roll.finding) == ("tier_8", {"en": "<i>Le trésor</i>"})


def test_an_impossible_value_is_refused_with_its_cause(window, user, edit):
    def change(dialog):
        user.type(dialog.editors["difficulty_limits"].fields[4], "1")
        assert dialog.problem.text().startswith("Rows of the difficulty table: An upper limit under 2")
        user.click(dialog.resets["difficulty_limits"])
        dialog.groups.setCurrentRow(1)
        user.type(dialog.editors["search_tiers"].rows[0][0], "12")
        assert dialog.problem.text() == "Search tiers: The figures are out of order: 10 must be above 12."
        assert not dialog.apply_button.isEnabled()
        user.click(dialog.defaults_button)
        user.click(dialog.apply_button)

    edit(change)
    assert window.workspace.rules == default_rules()


def test_the_mj_hands_a_file_to_a_player(window, user, edit, tmp_path, monkeypatch):
    path = tmp_path / "règles.json"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))

    def export(dialog):
        user.click(dialog.editors["difficulty_limits"].remove_button)
        user.choose(dialog.file_button.menu(), "Save a copy for the players…")
        user.press(dialog, "Cancel")

    edit(export)
    assert RULES.read(path).value.difficulty_limits == (20, 19, 16, 11)
    assert not window.rules_chip.isVisible()

    def accept(dialog):
        assert dialog.view.rows.item(0, 2).text() == "20, 19, 16, 11"
        user.press(dialog, "Use these rules")

    user.in_dialog(lambda: window.open_paths([path]), accept)
    assert window.difficulty.model.rowCount() == 4


def test_rules_from_the_command_line_are_in_force(launch, copy_of, tmp_path):
    path = tmp_path / "rules.json"
    path.write_text(json.dumps({"difficulty_limits": [18, 12]}))
    window = launch(copy_of("maelle"), rules_file=path)
    assert window.difficulty.die.text() == "1D20 sf.12+" and window.rules_chip.isVisible()


def test_tiers_and_rests_are_added_and_removed(window, user, edit):
    def change(dialog):
        for position in range(dialog.groups.count()):
            dialog.groups.setCurrentRow(position)
        tiers, rests = dialog.editors["search_tiers"], dialog.editors["rests"]
        dialog.groups.setCurrentRow(1)
        user.press(tiers, "Add a tier after this one")
        user.type(tiers.rows[1][1], "Une clé")
        user.press(tiers, "Remove this tier")
        rests.add_button.click()
        user.type(rests.rows[1][1], "fatigue -5")
        user.click(dialog.apply_button)

    edit(change)
    rules, usual = window.workspace.rules, default_rules()
    assert (rules.search_tiers[0].text, rules.search_tiers[1:]) == ({"en": "Une clé"}, usual.search_tiers[1:])
    assert [(each.name, each.moves) for each in rules.rests[1:]] == [("Short rest", "fatigue -5")]

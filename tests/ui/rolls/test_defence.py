import pytest
from msgspec.structs import replace

from ls_sheet.app.rolling.roller import Request
from ls_sheet.rules.actions.attack import ATTACK
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.sheet.dialogs import ItemDialog
from ls_sheet.ui.sheet.fight_dialog import FightDialog
from tests.rules.fight.cast import sheet


def duel(launch, tmp_path):
    paths = [tmp_path / f"{name}.json" for name in ("spadassin", "guenievre")]
    for path in paths:
        CHARACTER.write(path, sheet(path.stem))
    window = launch(*paths)
    foe = next(each for each in window.workspace.characters.documents if each.value.name == "Spadassin")
    window.roll_panels.open("attack", {"weapon": "Épée large"}, [foe])
    return window, window.roll_panels.panel, foe


def test_the_panel_rolls_the_targets_own_defence_and_a_legendary_blow_may_feint(launch, user, tmp_path):
    window, panel, foe = duel(launch, tmp_path)
    window.workspace.set_rules(replace(window.workspace.rules, legendary_threshold=0))
    assert "Spadassin, defence" in panel.preview.formula.text()
    window.workspace.roller.set_real_dice(True)
    user.click(panel.dice_bar.button)
    user.type(panel.dice_bar.entry, "1 4 5", enter=True)
    assert window.blow.choices.texts == ["Damage × 3: 20", "Gap in the armour: 7", "Feint: 6"]
    user.press(window.blow, "Feint: 6")
    assert window.blow.choices.texts[0].startswith("Esquive") and window.blow.choices.texts[-1] == "Take it"
    user.click(window.blow.choices.buttons[0])
    user.type(window.blow.dice_bar.entry, "9", enter=True)
    assert panel.result_view.verdict.text() == "Legendary, 6 damage"
    assert [replace(each, id="") for each in foe.value.states] == [State("defended", 1, -3)]


def test_a_player_parries_from_her_own_sheet(launch, user, tmp_path):
    window, _, _ = duel(launch, tmp_path)
    panel = window.roll_panels.open("defend")
    user.roll_real(panel.dice_bar, 12)
    (roll,) = window.workspace.journal.rolls
    assert (roll.subject, roll.own.goal, roll.outcome) == ("Écu", 13, "success")
    assert [(each.kind, each.value) for each in window.document.value.states] == [("defended", -3)]


def test_the_sheet_sets_its_defence_its_threshold_and_a_shields_points(launch, user, tmp_path):
    window, _, _ = duel(launch, tmp_path)
    document = window.document
    dialog = FightDialog(window, document)
    dialog.open()
    user.pick(dialog.defence, "Esquive")
    user.type(dialog.threshold, "9")
    user.click(dialog.go)
    assert (document.value.defence, document.value.faint_threshold) == ("Esquive", 9)
    dialog = ItemDialog(window, document, document.identified.items[1])
    dialog.open()
    user.type(dialog.blocks, "6")
    user.click(dialog.go)
    assert document.value.items[1].blocks == 6


def test_a_sheet_says_that_it_is_terrifying_only_when_it_is(launch, user, tmp_path):
    window, _, _ = duel(launch, tmp_path)
    chip = window.sheet.header.terrifying
    assert not chip.isVisible()
    window.document.edit("", lambda sheet: replace(sheet, terrifying=True))
    user.click(chip)
    dialog = window.findChild(FightDialog)
    user.click(dialog.terrifying)
    user.click(dialog.go)
    assert not chip.isVisible() and not window.document.value.terrifying


@pytest.mark.parametrize(("face", "chances"), [(10, ["50", "100"]), (11, ["45", "0"])])
def test_no_defence_shows_its_chance_beside_the_others(launch, tmp_path, face, chances):
    paths = [tmp_path / f"{name}.json" for name in "AB"]
    club = Item("Gourdin", skill="Mêlée", damage="1D6")
    for path in paths:
        skills = {"Mêlée": 0, "Esquive": -1}
        CHARACTER.write(path, Character(name=path.stem, action_skills=skills, items=(club,)))
    window = launch(*paths)
    sides = tuple(window.workspace.characters.documents)
    window.workspace.roller.roll([Request(ATTACK, sides, {"weapon": "Gourdin"})], [face])
    dodge, _, nothing = window.blow.choices.texts
    assert [dodge, nothing] == [f"Esquive {chances[0]}\u00a0%", f"No defence {chances[1]}\u00a0%"]

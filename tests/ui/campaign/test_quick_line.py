"""The quick line in the MJ's window."""

from msgspec.structs import replace

from ls_sheet.rules.sheet.character import SavedRoll, State
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.gear import Counter
from tests.ui.sheet.gestures import open_dialog


def wounds(mj):
    return [mj.saved(f"Garde {number}.json").difficulty.health.value for number in (1, 2, 10)]


def test_a_move_goes_to_the_whole_selection_in_one_step(mj, user):
    mj.select("Garde 1", "Garde 2")
    user.type(mj.window.quick_line, "sante +6 éboulis")
    assert mj.window.quick_line.completions.stringList()[0] == "Wound of 6  ·  2 characters  ·  éboulis"
    user.type(mj.window.quick_line, "sante +6 éboulis", enter=True)
    assert wounds(mj) == [27, 6, 0]
    assert [entry.comment for entry in mj.workspace.journal.entries] == ["éboulis"] * 2
    mj.undo()
    assert wounds(mj) == [21, 0, 0]


def test_a_state_whose_moves_have_dice_is_not_taken_for_bad_dice(mj, user):
    user.type(mj.window.quick_line, "garde 2 +Brûlé 3 tours (pv -1d4)", enter=True)
    assert [each.each_round for each in mj.saved("Garde 2.json").states] == ["pv -1d4"]


def test_a_move_with_nobody_selected_asks_for_someone(mj, user):
    user.type(mj.window.quick_line, "sante +3", enter=True)
    assert mj.window.banners.texts() == ["Select characters first."]


def test_a_move_that_one_sheet_cannot_take_changes_none(mj, user):
    rich = mj.workspace.characters.get("Garde 1.json")
    rich.edit("", lambda sheet: replace(sheet, counters=(Counter("Écus", 5),)))
    mj.select("Garde 1", "Garde 2")
    user.type(mj.window.quick_line, "ecus +3", enter=True)
    assert mj.window.banners.texts() == ["Garde 2: The sheet has no “Écus”."]
    assert rich.value.counters[0].value == 5


def test_a_leading_name_wins_over_the_selection(mj, user):
    mj.select("Garde 1")
    user.type(mj.window.quick_line, "garde 10 sante +2", enter=True)
    user.type(mj.window.quick_line, "maelle discr -2", enter=True)
    roll = mj.workspace.journal.rolls[0]
    assert (wounds(mj), roll.who, roll.throws[0].goal) == ([21, 0, 2], "Maëlle d'Orvède", 14)


def test_an_aimed_power_waits_for_its_target_before_it_is_paid_for(mj, user):
    witch, victim = mj.workspace.characters.get_all(["Garde 1.json", "Garde 2.json"])
    curse = SavedRoll("Maléfice", cost="fatigue +1", effect="+Maudit", aimed=True)
    witch.edit("", lambda sheet: replace(sheet, saved_rolls=(curse,)))
    mj.select("Garde 1")
    user.type(mj.window.quick_line, "malefice", enter=True)
    assert mj.workspace.journal.rolls == []
    user.pick(mj.window.roll_panels.panel.company.adder, "Garde 2")
    user.type(mj.window.quick_line, "malefice", enter=True)
    assert [each.name for each in victim.value.states] == ["Maudit"]


def test_a_rest_from_the_party_table_wakes_whoever_had_fainted(mj, user):
    sleeper = mj.workspace.characters.get(mj.workspace.characters.party()[0])
    sleeper.edit("", lambda sheet: replace(sheet, states=(State("unconscious"), State("paralysed"))))
    mj.window.set_playing(True)
    user.click(mj.window.party.rest_button)
    user.click(open_dialog().go)
    assert [each.kind for each in sleeper.value.states] == ["paralysed"]


def test_whoever_keeps_watch_is_left_out_of_the_partys_rest(mj, user):
    characters = mj.workspace.characters
    characters.get("Garde 1.json").edit("", lambda sheet: replace(sheet, kind="player"))
    party = characters.get_all(characters.party())
    for each in party:
        each.edit("", lambda sheet: with_criterion(sheet, "fatigue", value=5))
    user.choose(mj.window.edit_menu, "Rest the party…")
    dialog = open_dialog()
    user.click(dialog.ticks[0])
    user.click(dialog.go)
    assert [each.value.difficulty.fatigue.value for each in party[:2]] == [5, 0]

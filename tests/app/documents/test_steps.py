"""Each command is one undo step with a name, and no step reaches further than its command did."""

import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign.giving import Giving
from ls_sheet.app.campaign.reused_npcs import add_npcs
from ls_sheet.app.rolling.roller import Request
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.library.entries import npc_entry
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.scenes.scene import Moment
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.json.formats import CHARACTER
from tests.app.campaign.test_fight import BRAN, CELIA, FIRST, SECOND, at_the_bridge

POISONED = State("custom", name="Poison", value=-2, turns=3)


@pytest.fixture
def table(opened, tmp_path):
    """It is Célia's turn. The first guard is poisoned and hurt, and Bran is one round into a terror."""
    table = at_the_bridge(opened, tmp_path)
    table.fight.move([SECOND], BRAN)
    (table.stranger,) = table.workspace.files.add("Add", [Character(name="Passant", kind="npc")])
    table.fight.next_turn()
    table.fight.give_state([FIRST], POISONED)
    table.scene = table.workspace.scenes.start(SCENES["terror"], [member_of(table.sheet(BRAN), BRAN)], {}).id
    table.workspace.scenes.play_round(table.scene, [1])
    table.workspace.characters.edit_each(
        "Wound", [FIRST], lambda each: with_criterion_moved(each, "health", 2)
    )
    return table


def stored(workspace):
    """All that the campaign's files hold, apart from the numbers given to NPCs, which no undo takes back."""
    assert workspace.flush()
    sheets = {link: with_ids(CHARACTER.read(workspace.folder / link).value) for link in workspace.roster.rows}
    standing = [each.id for each in workspace.journal.file.reader() if not each.withdrawn]
    return sheets, standing, workspace.campaign.encounters, workspace.scenes.runs


def withdraw_the_wound(table):
    wound = next(each for each in table.workspace.journal.entries if not each.withdrawn)
    table.workspace.chronicle.set_withdrawn([wound.id], True)


def give_loot(table):
    giving = Giving(table.workspace, "", table.workspace.characters.get_all([CELIA, BRAN]))
    giving.add("torche", for_each=True)
    giving.carry_out()


def correct(table):
    table.workspace.scenes.correct(table.scene, Moment(1, {"bonus.0": 20, "terrified.0": 0}))


COMMANDS = {
    "New encounter": lambda table: table.fight.create("Le gué", [BRAN]),
    "Delete the encounter": lambda table: table.fight.delete(),
    "Add to the encounter": lambda table: table.fight.add([table.stranger]),
    "Remove from the encounter": lambda table: table.fight.remove([CELIA]),
    "Put aside": lambda table: table.fight.set_aside([CELIA], True),
    "Poison": lambda table: table.fight.end_state([FIRST, SECOND], replace(POISONED, turns=1)),
    "Order of play": lambda table: table.fight.move([BRAN], CELIA),
    "Sort by Initiative": lambda table: table.fight.sort(),
    "Initiative": lambda table: table.fight.set_initiative(BRAN, 30),
    "Next turn": lambda table: table.fight.next_turn(),
    "Play now": lambda table: table.fight.give_turn(BRAN),
    "End the fight": lambda table: table.fight.end(),
    "New NPCs": lambda table: add_npcs(
        table.workspace, [npc_entry(table.sheet(SECOND), "Garde")] * 2, ["Garde 3", "Garde 4"]
    ),
    "Delete": lambda table: table.workspace.delete_characters([CELIA, FIRST]),
    "Gains and costs": give_loot,
    "Narration": lambda table: table.workspace.chronicle.narrate("Le pont craque."),
    "Withdraw from the journal": withdraw_the_wound,
    "Terror: Round 2": lambda table: table.workspace.scenes.play_round(table.scene, [100]),
    "Correct": correct,
    "Step back": lambda table: table.workspace.scenes.step_back(table.scene),
    "End the scene": lambda table: table.workspace.scenes.end(table.scene),
}


def test_each_command_is_undone_and_redone_whole_under_its_name(table):
    workspace, stack = table.workspace, table.workspace.undo_stack
    before, earlier = stored(workspace), stack.next_undo()
    for name, command in COMMANDS.items():
        command(table)
        after = stored(workspace)
        assert after != before and stack.next_undo().label.startswith(name), name
        for move, wanted in ((stack.undo, before), (stack.redo, after), (stack.undo, before)):
            move()
            assert stored(workspace) == wanted, name
        assert (stack.next_undo(), table.refusals) == (earlier, []), name


def set_moral(document, moral, *join):
    document.apply("Moral", lambda sheet: replace(sheet, moral=moral), *join)


@pytest.mark.parametrize("joins", [((), ()), (("a",), ("b",)), (("a",), ())])
def test_quick_edits_stay_apart_unless_they_share_a_key(player, joins):
    maelle = player.characters.documents[0]
    for moral, join in enumerate(joins, 1):
        set_moral(maelle, moral, *join)
    player.undo_stack.undo()
    assert maelle.value.moral == 1


def test_one_field_of_two_sheets_is_two_steps(player):
    maelle, guard = player.characters.documents
    set_moral(maelle, 1, "moral")
    set_moral(guard, 2, "moral")
    player.undo_stack.undo()
    assert (maelle.value.moral, guard.value.moral) == (1, 50)


def test_an_edit_after_an_undo_or_a_redo_is_a_new_step_and_ends_redo(player):
    maelle, stack = player.characters.documents[0], player.undo_stack
    set_moral(maelle, 1, "moral")
    set_moral(maelle, 2)
    stack.undo()
    set_moral(maelle, 3, "moral")
    assert stack.next_redo() is None
    stack.undo()
    assert maelle.value.moral == 1
    stack.redo()
    set_moral(maelle, 4, "moral")
    stack.undo()
    assert maelle.value.moral == 3


def test_closing_one_sheet_leaves_the_others_part_of_a_step(player):
    maelle, guard = player.characters.documents
    player.characters.edit_all(
        "Both", [(each, lambda sheet: replace(sheet, moral=1)) for each in (maelle, guard)]
    )
    player.characters.close(guard)
    player.undo_stack.undo()
    assert (maelle.value.moral, guard.value.moral) == (60, 1)


def test_a_failed_moral_test_ends_only_its_own_rollers_streak(player):
    maelle = player.characters.documents[0]
    bare = [member_of(Character(name=name)) for name in ("Passant", "Autre", maelle.name)]
    members = [member_of(maelle.value, player.characters.link(maelle)), *bare]
    key = player.scenes.start(SCENES["terror"], members, {}).id
    player.scenes.play_round(key, [1] * 4)

    def streaks_once_failed(document):
        player.roller.roll([Request(ACTIONS["moral"], (document,))], [100])
        return [player.scenes.run(key).moment.counters[f"bonus.{place}"] for place in range(4)]

    assert streaks_once_failed(maelle) == [0, 5, 5, 5]
    stand_in = player.characters.stand_in(player.scenes.run(key).members[1].sheet)
    assert streaks_once_failed(stand_in) == [0, 0, 5, 5]


def test_copies_have_their_models_scores_unless_a_spread_is_asked(table):
    model = table.sheet(SECOND)
    copies = map(table.sheet, add_npcs(table.workspace, [npc_entry(model, "Garde")] * 3, ["A", "B", "C"]))
    assert {(each.moral, *(skill.score for skill in each.skills)) for each in copies} == {(50, 14, 10, 12)}


def test_an_undo_that_cannot_bring_a_file_back_says_so(table):
    table.workspace.delete_characters([SECOND])
    (trashed,) = (table.workspace.folder / "trash").rglob("*.json")
    trashed.unlink()
    table.undo()
    assert len(table.refusals) == 1 and SECOND not in table.workspace.roster.rows
    table.workspace.undo_stack.redo()
    assert len(table.refusals) == 1 and len(table.workspace.roster.rows) == 4


def test_a_sheet_that_does_not_fit_the_initiative_keeps_nobody_else_from_rolling(table):
    table.fight.add([table.stranger])
    table.fight.move([table.stranger], CELIA)
    table.set_formula("1D6+Initiative")
    table.fight.roll_initiative()
    rolled = {each.link for each in table.fight.encounter.participants if each.initiative is not None}
    assert rolled == {CELIA, BRAN, FIRST, SECOND} and "Passant" in table.refusals[0]

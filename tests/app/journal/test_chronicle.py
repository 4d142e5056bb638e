import shutil
from functools import partial

import pytest
from msgspec.structs import replace

from ls_sheet.app.documents.journal_writer import RETRY_POLLS
from ls_sheet.app.rolling.roller import Request
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.journal.events import Move, SceneEnded
from ls_sheet.rules.journal.progress import evening_progress
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.sheet.edits import (
    with_criterion_moved,
    with_entry_changed,
    with_item_changed,
    with_skill_changed,
)
from ls_sheet.rules.sheet.experience import raisable_scores, with_experience_spent
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.storage.campaign.folder import add_characters
from ls_sheet.storage.journal.file import Journal
from ls_sheet.wording.entries import entry_words, headline
from tests.public_forms import public

ARROWS, BOW, GOLD, XP = 2, 1, 0, 1


def stored(workspace):
    return list(Journal(workspace.journal.file.path).reader())[::-1]


def lines(workspace):
    """The entries that stand, as the file has them."""
    assert stored(workspace)[::-1] == workspace.journal.entries
    return [headline("", entry_words(each)) for each in stored(workspace) if not each.withdrawn]


def wound(by):
    return partial(with_criterion_moved, key="health", by=by)


def roll(workspace, document, action, *faces, **given):
    return workspace.roller.roll([Request(ACTIONS[action], (document,), given)], faces)[0].roll


@pytest.fixture
def aldric(player, data, tmp_path):
    return player.characters.open(tmp_path / shutil.copy(data / "gear/aldric.json", tmp_path))


def test_each_kind_of_move_is_a_line_with_its_reason(player, aldric):
    aldric.edit("", wound(17), reason="arrow")
    aldric.edit("", partial(with_criterion_moved, key="fatigue", by=3))
    aldric.edit("", lambda sheet: replace(sheet, hit_points=26))
    aldric.edit("", lambda sheet: with_entry_changed(sheet, "counters", GOLD, value=19))
    aldric.edit("", lambda sheet: with_item_changed(sheet, ARROWS, quantity=28))
    aldric.edit("", lambda sheet: replace(sheet, items=(*sheet.items[:-1], Item("Torche", 2))))
    aldric.edit("", lambda sheet: with_skill_changed(replace(sheet, notes="a"), (0,), score=6))
    aldric.edit("", lambda sheet: with_item_changed(sheet, ARROWS, name="Traits"))
    assert lines(player) == [
        *("Santé: +17 wounds, down", "Fatigue: +3", "Hit points: +2", "Or: −12", "Flèches: −2"),
        *("Tente: −1", "Torche: +2"),
    ]
    first = stored(player)[0]
    assert (first.comment, first.who, first.who_id, first.npcs) == ("arrow", aldric.name, aldric.value.id, ())


def test_the_clicks_of_one_undo_step_are_one_line_that_undo_withdraws(player, aldric):
    for _ in range(3):
        aldric.edit("", wound(1), "health")
    assert lines(player) == ["Santé: +3 wounds"]
    player.undo_stack.undo()
    assert lines(player) == []
    player.undo_stack.redo()
    aldric.edit("", wound(1), "health")
    assert lines(player) == ["Santé: +3 wounds", "Santé: +1 wound"]
    aldric.edit("", wound(-1), "health")
    assert (lines(player), len(stored(player))) == (["Santé: +3 wounds"], 1)
    player.undo_stack.undo()
    assert aldric.value.difficulty.health.value == 7


def test_a_change_that_arrives_in_the_file_is_no_line_here(player, aldric):
    aldric.path.write_text(aldric.path.read_text("utf-8").replace('"value": 31', '"value": 5'), "utf-8")
    player.watched.poll()
    assert (aldric.value.counters[GOLD].value, lines(player)) == (5, [])


def test_a_withdrawn_attack_gives_its_arrow_back(player, aldric):
    aldric.edit("", lambda sheet: with_item_changed(sheet, BOW, ammunition="Flèches"))
    shot = roll(player, aldric, "attack", 17, weapon="Arc court")
    aldric.edit("", lambda sheet: with_item_changed(sheet, ARROWS, quantity=39))
    player.chronicle.set_withdrawn([shot.id], True)
    assert (aldric.value.items[ARROWS].quantity, lines(player)) == (40, ["Flèches: +10"])
    player.undo_stack.undo()
    assert (aldric.value.items[ARROWS].quantity, len(lines(player))) == (39, 3)


def test_a_withdrawn_roll_takes_its_states_and_returns_those_that_it_spent(player, aldric):
    def kinds():
        return [state.kind for state in aldric.value.states]

    jump = roll(player, aldric, "jump", 12)
    run = roll(player, aldric, "run", 5)
    assert kinds() == []
    player.chronicle.set_withdrawn([run.id], True)
    assert kinds() == ["off_balance"]
    player.chronicle.set_withdrawn([jump.id], True)
    assert kinds() == []
    player.chronicle.set_withdrawn([jump.id], False)
    assert kinds() == ["off_balance"]
    roll(player, aldric, "jump", 14)
    player.chronicle.set_withdrawn([jump.id], True)
    assert kinds() == ["off_balance"]


def test_a_move_that_cannot_be_taken_back_says_so(player, aldric):
    refusals = []
    player.refused.connect(refusals.append)
    aldric.edit("", lambda sheet: replace(sheet, items=sheet.items[:-1]), reason="lost")
    aldric.edit("", wound(2))
    player.chronicle.set_withdrawn([stored(player)[0].id], True)
    player.characters.close(aldric)
    player.chronicle.set_withdrawn([stored(player)[1].id], True)
    assert lines(player) == []
    assert "“Tente” is no longer" in refusals[0] and "is not open" in refusals[1]


def test_progress_counts_experience_raises_and_ticks(player, aldric):
    def spend(label, cost):
        score = next(each for each in raisable_scores(aldric.value) if str(each.label) == label)
        aldric.edit("", lambda sheet: with_experience_spent(sheet, score, 1, cost))

    for position, ticked in (((1,), True), ((0,), True), ((0,), False)):
        aldric.edit("", partial(with_skill_changed, position=position, ticked=ticked))
    aldric.edit("", lambda sheet: with_entry_changed(sheet, "counters", XP, value=20))
    spend("Arc", 5)
    spend("Bagi", 2)
    found = evening_progress(stored(player))
    assert (found.gained, found.spent, found.ticked) == (8, 7, ("Arc",))
    assert [(words.title, words.figures) for words in map(entry_words, found.raised)] == [
        *(("Arc", "13 → 14"), ("Bagi", "0 → 1"))
    ]
    player.chronicle.set_withdrawn([each.id for each in found.raised], True)
    sheet = aldric.value
    assert (sheet.skills[1].score, sheet.bonuses.agility, sheet.counters[XP].value) == (13, 0, 20)


def test_one_edit_of_many_characters_is_one_write(open_campaign):
    campaign, writes = open_campaign(), []
    campaign.journal.added.connect(writes.append)
    campaign.characters.edit_each("", list(campaign.roster.rows), wound(4))
    assert [sorted((each.who, each.about_npc) for each in write) for write in writes] == [
        [("Garde 1", True), ("Garde 2", True), ("Maëlle d'Orvède", False)]
    ]
    campaign.undo_stack.undo()
    assert lines(campaign) == []


def test_an_edit_that_goes_on_between_events_is_journaled_whole_at_a_flush(open_campaign, folder, sheet):
    add_characters(folder, [replace(sheet("garde"), id=f"extra{number}") for number in range(40)])
    campaign = open_campaign()
    campaign.characters.edit_each("", list(campaign.roster.rows), wound(4))
    campaign.flush()
    assert len(lines(campaign)) == 43
    campaign.undo_stack.undo()
    campaign.flush()
    assert lines(campaign) == []


def test_a_move_is_taken_back_after_a_restart_and_a_rename(open_campaign):
    campaign = open_campaign()
    link = next(link for link, row in campaign.roster.rows.items() if row.id == "id1")
    guard = campaign.characters.get(link)
    before = guard.value.difficulty
    guard.edit("", wound(4))
    guard.edit("", lambda sheet: replace(sheet, name="Sergent"))
    campaign = open_campaign()
    campaign.chronicle.set_withdrawn([campaign.journal.entries[0].id], True)
    assert campaign.characters.sheet(link).difficulty == before


def test_the_secret_switch_holds_for_moves_and_narration(open_campaign):
    campaign = open_campaign()
    campaign.secrecy.set_rolling(True)
    campaign.characters.edit_each("", list(campaign.roster.rows), wound(4))
    campaign.chronicle.narrate("The guard is a spy.")
    assert [public(each) for each in stored(campaign)] == [None] * 4
    campaign.chronicle.set_secret([stored(campaign)[-1].id], False)
    assert public(stored(campaign)[-1]).text == "The guard is a spy."


def test_a_roll_that_is_hidden_afterwards_takes_its_moves_along_and_is_masked_everywhere(open_campaign):
    campaign = open_campaign()
    maelle = campaign.characters.get("players/Maëlle.json")
    held_by_a_panel = roll(campaign, maelle, "run", 5)
    with campaign.chronicle.caused_by(held_by_a_panel.id):
        maelle.edit("", wound(1))
    campaign.chronicle.set_secret([held_by_a_panel.id], True)
    campaign.secrecy.set_masked(True)
    assert [each.secret for each in stored(campaign)] == [True, True]
    assert campaign.secrecy.shown_entry(held_by_a_panel) is None
    campaign.posting.copy_entries([held_by_a_panel])
    assert campaign.posting.parts == []


def test_how_a_scene_ended_follows_its_steps(open_campaign):
    def endings():
        return [
            each.outcome for each in stored(campaign) if isinstance(each, SceneEnded) and not each.withdrawn
        ]

    campaign = open_campaign()
    links = sorted(campaign.roster.rows, reverse=True)[:2]
    members = [member_of(campaign.characters.sheet(link), link) for link in links]
    run = campaign.scenes.start(SCENES["pursuit"], members, {"lead": "9"})
    campaign.scenes.play_round(run.id, [10, 10])
    (shown,) = campaign.scenes.play_round(run.id, [15, 2])
    assert endings() == ["caught"]
    assert [thrown.who for thrown in public(shown).throws] == ["Maëlle d'Orvède"]
    campaign.scenes.step_back(run.id)
    assert endings() == []
    campaign.scenes.end(run.id)
    assert endings() == ["ongoing"]


def test_an_attack_on_an_npc_keeps_its_protection_from_the_players(player, aldric, data, tmp_path):
    brigand = player.characters.open(tmp_path / shutil.copy(data / "gear/brigand.json", tmp_path))
    brigand.edit("", lambda sheet: replace(sheet, kind="npc"))
    request = Request(ACTIONS["attack"], (aldric, brigand), {"weapon": "Arc court", "protection": "4"})
    damage = public(player.roller.roll([request], [10, 6, 5])[0].roll).damage
    assert (damage.total, damage.faces, damage.plain_total, damage.protection) == (7, [], 7, 0)


def test_a_conflict_copy_and_an_older_journal_reach_the_open_workspace(player, aldric, qtbot):
    path = player.journal.file.path
    aldric.edit("", wound(1))
    older = path.read_bytes()
    copy = Journal(path.with_name("journal.sync-conflict-20261219-210000-ABCDEFG.jsonl"))
    copy.path.write_bytes(older)
    copy.observe(player.journal.entries[0].order)
    copy.append([copy.stamped(Move(tally="fatigue", after=9))])
    with qtbot.waitSignal(player.journal.reloaded):
        player.journal.poll()
    aldric.edit("", wound(2))
    path.write_bytes(older)
    player.journal.poll()
    assert (lines(player), copy.path.exists()) == (
        ["Santé: +1 wound", "Fatigue: +9", "Santé: +2 wounds"],
        False,
    )


def test_a_conflict_copy_that_could_not_be_read_is_tried_again(player, aldric, monkeypatch):
    aldric.edit("", wound(1))
    copy = Journal(player.journal.file.path.with_name("journal.sync-conflict-20261219-210000-ABCDEFG.jsonl"))
    copy.observe(player.journal.entries[0].order)
    copy.append([copy.stamped(Move(tally="fatigue", after=9))])

    def locked(path):
        raise PermissionError(13, "in use")

    with monkeypatch.context() as patch:
        patch.setattr("ls_sheet.storage.journal.sync.check_journal", locked)
        player.journal.poll()
    assert copy.path.exists()
    for _ in range(RETRY_POLLS + 1):
        player.journal.poll()
    assert (lines(player), copy.path.exists()) == (["Santé: +1 wound", "Fatigue: +9"], False)

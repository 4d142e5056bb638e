"""Undo takes back the user's own step, whole, and nothing else."""

import json

import pytest
from msgspec.structs import replace

from ls_sheet.app.documents import undo
from ls_sheet.app.documents.undo import UndoStack
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.sheet.edits import with_criterion_moved


def set_moral(document, moral, join=""):
    assert document.edit("Moral", lambda sheet: replace(sheet, moral=moral), join)


def arrives(document, **changes):
    """Someone else edits the file by hand."""
    assert document.file.flush()
    document.path.write_text(json.dumps(json.loads(document.path.read_bytes()) | changes), encoding="utf-8")
    document.file.poll()


def test_undo_keeps_what_arrived_since(player):
    maelle = player.characters.documents[0]
    wounds = maelle.value.difficulty.health.value
    maelle.edit("Wound", lambda sheet: with_criterion_moved(sheet, "health", 4))
    arrives(maelle, notes="Her notes")
    player.undo_stack.undo()
    assert (maelle.value.difficulty.health.value, maelle.value.notes) == (wounds, "Her notes")
    assert player.undo_stack.next_undo() is None
    player.undo_stack.redo()
    assert (maelle.value.difficulty.health.value, maelle.value.notes) == (wounds + 4, "Her notes")


def test_a_change_that_arrives_between_two_keystrokes_is_not_undone_with_them(player):
    maelle = player.characters.documents[0]
    set_moral(maelle, 1, "moral")
    arrives(maelle, notes="Between")
    set_moral(maelle, 18, "moral")
    player.undo_stack.undo()
    assert (maelle.value.moral, maelle.value.notes) == (60, "Between")


def test_undo_leaves_a_field_that_someone_has_changed_since_and_says_so(player):
    maelle, said = player.characters.documents[0], []
    player.refused.connect(said.append)
    maelle.edit("Athletics", lambda sheet: replace(sheet, athletics_level=10))
    arrives(maelle, athletics_level=20)
    player.undo_stack.undo()
    assert maelle.value.athletics_level == 20 and "someone else" in said[0]


def test_edits_of_one_field_join_only_while_they_are_close_in_time(player, monkeypatch):
    maelle, clock = player.characters.documents[0], [0.0]
    monkeypatch.setattr(undo.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(undo, "JOIN_SECONDS", 2)
    for moral, pause in ((1, 0), (2, 1.5), (3, 1.5), (4, 2.5)):
        clock[0] += pause
        set_moral(maelle, moral, "moral")
    seen = []
    while player.undo_stack.next_undo():
        player.undo_stack.undo()
        seen.append(maelle.value.moral)
    assert seen == [3, 60]


def test_typing_and_erasing_leaves_no_step(player):
    maelle = player.characters.documents[0]
    set_moral(maelle, 1, "moral")
    set_moral(maelle, 60, "moral")
    assert player.undo_stack.next_undo() is None


def test_undo_passes_over_other_sheets_and_forgets_closed_ones(player):
    maelle, guard = player.characters.documents
    set_moral(maelle, 1)
    set_moral(guard, 2)
    player.undo_stack.set_focus(maelle)
    player.undo_stack.undo()
    assert (maelle.value.moral, guard.value.moral) == (60, 2)
    player.undo_stack.set_focus(None)
    player.characters.close(guard)
    assert player.undo_stack.next_undo() is None


def test_a_scenes_round_is_undone_on_the_sheet_in_the_scene_and_in_the_journal(player):
    maelle = player.characters.documents[0]
    run = player.scenes.start(SCENES["terror"], [member_of(maelle.value, player.characters.link(maelle))], {})
    (roll,) = player.scenes.play_round(run.id, [3])

    def standing():
        streaks = [state.value for state in maelle.value.states]
        withdrawn = player.journal.find([roll.id])[roll.id].withdrawn
        return streaks, player.scenes.run(run.id).moment.counters["bonus.0"], withdrawn

    assert standing() == ([5], 5, False)
    player.undo_stack.undo()
    assert standing() == ([], 0, True)
    player.undo_stack.redo()
    assert standing() == ([5], 5, False)


def test_house_rules_are_validated_and_undone_like_a_sheet(player):
    said = []
    player.refused.connect(said.append)
    player.set_rules(replace(player.rules, difficulty_limits=(10, 20)))
    assert not player.has_house_rules() and "worse row" in said[0]
    player.set_rules(replace(player.rules, terror_bonus=9))
    player.undo_stack.undo()
    assert not player.has_house_rules()


def test_a_scene_that_has_gone_ignores_what_is_still_asked_of_it(player):
    run = player.scenes.start(SCENES["terror"], [member_of(player.characters.documents[0].value)], {})
    player.scenes.end(run.id)
    player.scenes.end(run.id)
    player.scenes.step_back(run.id)
    assert player.scenes.play_round(run.id) == [] and player.scenes.runs == ()
    player.undo_stack.undo()
    assert [each.id for each in player.scenes.runs] == [run.id]


def test_a_view_that_is_told_many_times_in_a_gesture_refreshes_once_at_its_end():
    stack, refreshes = UndoStack(), []

    def refresh():
        if not stack.gesture.puts_off(refresh):
            refreshes.append(stack.current)

    stack.changed.connect(refresh)
    with pytest.raises(KeyError), stack.gesture:
        for label in "ab":
            with stack.step(label):
                refresh()
        assert not refreshes
        raise KeyError
    assert refreshes == [None]
    refresh()
    assert len(refreshes) == 2

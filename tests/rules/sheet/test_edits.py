import pytest
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.ordering import reordered_table
from ls_sheet.storage.json.codec import validated

TREE = Character(
    name="A", skills=(Skill("a", 1, "object"), Skill("b", 2, None, (Skill("c", 3),)), Skill("d"))
)


def paths(character):
    return " ".join(ability.key for ability in abilities(character))


@pytest.mark.parametrize(
    ("source", "target", "landed", "expected"),
    [
        ((0,), (3,), (2,), "b b/c d a"),
        ((2,), (0,), (0,), "d a b b/c"),
        ((0,), (1, 0, 0), (0, 0, 0), "b b/c b/c/a d"),
        ((1, 0), (1,), (1,), "a c b d"),
        ((1,), (1,), (1,), "a b b/c d"),
    ],
)
def test_moving_a_skill(source, target, landed, expected):
    moved, position = edits.with_skill_moved(TREE, source, target)
    assert (paths(validated(moved)), position) == (expected, landed)


def test_adding_changing_and_removing_a_skill():
    added = edits.with_skill_added(TREE, (1, 1), Skill("e"))
    renamed = edits.with_skill_changed(added, (1,), name="B")
    assert paths(edits.without_skill(renamed, (1, 0))) == "a B B/e d"


def test_scores_keep_their_order():
    scores = {"a": 1, "b": 2, "c": 3}
    assert list(edits.renamed_score(scores, "b", "z").items()) == [("a", 1), ("z", 2), ("c", 3)]
    assert list(reordered_table(scores, "c", "before", "a")) == ["c", "a", "b"]
    assert edits.free_name("A", ["a", "A 2"]) == "A 3"


def test_a_criterion_stops_at_zero():
    assert edits.with_criterion_moved(edits.with_criterion(TREE, "load", value=2), "load", -5) == TREE


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: edits.with_skill_moved(TREE, (1,), (1, 0, 0)), "its own specialisation"),
        (lambda: edits.with_skill_changed(TREE, (0,), name="D"), "already on the sheet"),
        (lambda: edits.with_skill_added(TREE, (1, 0, 0), TREE.skills[1]), "too deep"),
        (lambda: edits.with_bonus(TREE, "speed", 10_000), "bonuses.speed"),
        (lambda: replace(TREE, name=" "), "blank"),
        (lambda: replace(TREE, tags=("\t",)), "blank"),
        (lambda: edits.with_skill_changed(TREE, (1, 0), name="\xa0"), "blank"),
        (lambda: replace(TREE, characteristics={"Vue": 1, "vue ": 2}), "already on the sheet"),
        (lambda: replace(TREE, action_skills={"hacking": 1, "Hácking": 2}), "already on the sheet"),
    ],
)
def test_an_edit_that_would_make_an_unreadable_file_is_refused(edit, cause):
    with pytest.raises(UserError, match=cause):
        validated(edit())

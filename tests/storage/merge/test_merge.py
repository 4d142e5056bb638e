import pytest
from msgspec.structs import replace

from ls_sheet.rules.campaign.campaign import Campaign, SecretNote, Series
from ls_sheet.rules.changes import ABSENT, ORDER, changes, with_value
from ls_sheet.rules.fight.encounters import Encounter
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.character import Character, Skill, State
from ls_sheet.storage.json.codec import validated
from ls_sheet.storage.merge.merge import merge, with_other
from ls_sheet.storage.merge.sequences import merge_text

HEALTH = ("difficulty", "health", "value")
BASE = with_value(
    Character(
        name="Maëlle",
        tags=("elfe", "barde"),
        characteristics={"Force": 10, "Vue": 11, "Ouïe": 12},
        skills=(Skill("Arc", 5), Skill("Musique", 7, specialisations=(Skill("Luth", 2),)), Skill("Nage", 1)),
    ),
    HEALTH,
    20,
)
ARC, MUSIC, SWIM = BASE.skills


def merged(mine, theirs, base=BASE):
    result = merge(base, replace(base, **mine), replace(base, **theirs))
    assert result.clashes == ()
    return result.value


@pytest.mark.parametrize(("mine", "theirs", "wanted"), [(24, 18, 22), (24, 24, 24), (5, 3, 0), (20, 3, 3)])
def test_both_moves_of_a_tally_count_within_its_range(mine, theirs, wanted):
    result = merge(BASE, with_value(BASE, HEALTH, mine), with_value(BASE, HEALTH, theirs))
    assert (result.value.difficulty.health.value, result.clashes) == (wanted, ())


def test_another_number_clashes_and_the_rest_is_merged():
    result = merge(BASE, replace(BASE, moral=60), replace(BASE, moral=40, notes="vu"))
    assert result.value == replace(BASE, moral=60, notes="vu")
    assert [(each.path, each.kept, each.other) for each in result.clashes] == [(("moral",), 60, 40)]
    assert with_other(result.value, result.clashes[0]) == replace(BASE, moral=40, notes="vu")


def test_a_reorder_survives_edits_and_additions():
    lute = replace(MUSIC, specialisations=(Skill("Luth", 3),))
    value = merged(
        {"skills": (ARC, Skill("Vol"), lute, SWIM), "characteristics": {"Force": 9, "Vue": 11, "Ouïe": 12}},
        {"skills": (SWIM, MUSIC, ARC), "characteristics": {"Ouïe": 12, "Force": 10, "Vue": 11}},
    )
    assert value.skills == (SWIM, lute, ARC, Skill("Vol"))
    assert list(value.characteristics.items()) == [("Ouïe", 12), ("Force", 9), ("Vue", 11)]


def test_two_reorders_clash():
    result = merge(BASE, replace(BASE, skills=(MUSIC, ARC, SWIM)), replace(BASE, skills=(ARC, SWIM, MUSIC)))
    assert [clash.path for clash in result.clashes] == [("skills", ORDER)]
    assert with_other(result.value, result.clashes[0]).skills == (ARC, SWIM, MUSIC)


def test_an_id_follows_a_rename_and_giving_one_is_no_change():
    base = replace(BASE, skills=(replace(ARC, id="a"), MUSIC, SWIM))
    value = merged(
        {"id": "1", "skills": (Skill("Tir", 5, id="a"), replace(MUSIC, id="m"), replace(SWIM, id="s"))},
        {"id": "2", "skills": (Skill("Arc", 6, id="a"), replace(MUSIC, id="n", score=8))},
        base,
    )
    assert (value.id, value.skills) == ("1", (Skill("Tir", 6, id="a"), replace(MUSIC, id="m", score=8)))


@pytest.mark.parametrize("swapped", [False, True])
def test_deleted_and_changed_is_a_clash_with_the_entry_kept(swapped):
    sides = [replace(BASE, skills=(MUSIC, SWIM)), replace(BASE, skills=(Skill("Arc", 6), MUSIC, SWIM))]
    result = merge(BASE, *(reversed(sides) if swapped else sides))
    assert result.value.skills == (Skill("Arc", 6), MUSIC, SWIM)
    assert [clash.other for clash in result.clashes] == [ABSENT]
    assert with_other(result.value, result.clashes[0]).skills == (MUSIC, SWIM)


def test_namesakes_are_told_apart():
    base = replace(BASE, skills=(Skill("Arc", 1), Skill("Arc", 2)))
    value = merged({"skills": (Skill("Arc", 2),)}, {"skills": (Skill("Arc", 1), Skill("Arc", 3))}, base)
    assert value.skills == (Skill("Arc", 3),)


def test_one_skill_added_twice_is_one_but_two_encounters_are_two():
    assert len(merged({"skills": (Skill("Vol", id="1"),)}, {"skills": (Skill("Vol", id="2"),)}).skills) == 1
    sides = [{"encounters": (Encounter(id=id, name="Pont"),)} for id in "12"]
    assert len(merged(*sides, Campaign()).encounters) == 2


def test_tags_states_and_notes_merge_as_sets():
    value = merged(
        {"tags": ("barde", "chef"), "states": (State("dazed"),)},
        {"tags": ("elfe", "barde", "chef", "blessé"), "states": (State("winded"), State("dazed"))},
    )
    assert (value.tags, value.states) == (("barde", "chef", "blessé"), (State("winded"), State("dazed")))
    sides = [{"notes": (SecretNote(link="a.json", text=text),)} for text in ("un", "deux")]
    assert merged(*sides, Campaign()).notes[0].text == "un\ndeux"


def test_a_number_that_either_side_gave_stays_given():
    base, mine, theirs = (Campaign(numbers=(Series("Garde", last),)) for last in (3, 4, 6))
    assert merge(base, mine, theirs) == merge(base, base, theirs)


def test_unknown_keys_merge_at_any_depth():
    def pet(**keys):
        return {"unknown": {"pets": [{"name": "Rex", "age": 1, "fed": 1} | keys], "at": [0, 0]}}

    value = merged(pet(age=2), pet(fed=True), replace(BASE, **pet()))
    assert repr(value.unknown) == repr(pet(age=2, fed=True)["unknown"])


def test_portraits_are_not_texts():
    result = merge(BASE, replace(BASE, portrait="AAAA"), replace(BASE, portrait="BBBB"))
    assert (result.value.portrait, len(result.clashes)) == ("AAAA", 1)


def test_bands_merge_by_place_unless_they_then_do_not_fit():
    base = replace(default_rules(), jump_bands=(5, 10, 15))
    assert merged({"jump_bands": (4, 10, 15)}, {"jump_bands": (5, 10, 16)}, base).jump_bands == (4, 10, 16)
    theirs = replace(base, jump_bands=(5, 7, 15), flee_margin=3)
    result = merge(base, replace(base, jump_bands=(9, 10, 15)), theirs)
    assert validated(result.value) == replace(theirs, jump_bands=(9, 10, 15))
    assert [(clash.kept, clash.other) for clash in result.clashes] == [((9, 10, 15), (5, 7, 15))]


def test_two_edits_that_spoil_an_entry_together_are_a_clash():
    base, mine, theirs = (
        replace(BASE, states=(State(kind, name=name, id="s"),))
        for kind, name in (("dazed", "Béni"), ("custom", "Béni"), ("dazed", ""))
    )
    result = merge(base, mine, theirs)
    assert (result.value, [clash.path[-1] for clash in result.clashes]) == (mine, ["name"])


def test_with_no_base_lists_add_up_and_numbers_clash():
    result = merge(None, replace(BASE, skills=(ARC,)), with_value(replace(BASE, skills=(SWIM,)), HEALTH, 3))
    assert (result.value.skills, [clash.path for clash in result.clashes]) == ((ARC, SWIM), [HEALTH])


def test_undo_takes_back_one_step_alone():
    wounded = with_value(replace(BASE, skills=(ARC, SWIM)), HEALTH, 24)
    now = with_value(replace(wounded, notes="à elle"), HEALTH, 25)
    assert (
        changes(merge(wounded, now, BASE).value, with_value(replace(BASE, notes="à elle"), HEALTH, 21)) == []
    )


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "kept", "other"),
    [
        ("a|b|c", "A|b|c", "a|B|c", "A|B|c", None),
        ("a", "a|x", "a|y", "a|x|y", None),
        ("a|", "a|x", "a|y", "a|x|y", None),
        ("a|", "a|x|", "a|y|", "a|x|y|", None),
        ("", "x", "y", "x|y", None),
        ("a", "a|c|x", "a|c|y", "a|c|x|y", None),
        ("a|b|c", "b|c", "a|b", "b", None),
        ("a|b|c", "b|c|a", "b|c", "b|c", None),
        ("corde|torche", "sac|torches", "corde|torche|pain", "sac|torches|pain", None),
        ("corde|torche", "torches", "torche", "torches", None),
        ("a|b", "x|b", "y|b|c", "x|b|c", "y|b|c"),
        ("a|b", "b", "y|b", "y|b", "b"),
    ],
)
def test_texts_merge_by_line(base, mine, theirs, kept, other):
    texts = merge_text(*(text.replace("|", "\n") for text in (base, mine, theirs)))
    assert [text.replace("\n", "|") for text in texts] == [kept, other or kept]


def test_settling_a_text_keeps_what_was_written_since():
    base = replace(BASE, notes="a\nb")
    result = merge(base, replace(base, notes="x\nb"), replace(base, notes="y\nb"))
    assert with_other(replace(result.value, notes="x\nb\nc"), result.clashes[0]).notes == "y\nb\nc"

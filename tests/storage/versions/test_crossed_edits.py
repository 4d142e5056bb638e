"""Two computers edit one sheet, and the one that merges has never seen the version that they began from."""

import pytest
from msgspec.structs import replace

from ls_sheet.rules.changes import ABSENT, ORDER
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.edits import with_criterion, with_criterion_moved
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.storage.json.lineage import Lineage, Stamp
from ls_sheet.storage.merge.merge import merge, with_other
from ls_sheet.storage.versions import recording
from ls_sheet.storage.versions.clash_file import read_clashes, write_clashes
from ls_sheet.storage.versions.intent import Intent, Shift
from ls_sheet.storage.versions.joining import join
from ls_sheet.storage.versions.news import news_between
from ls_sheet.storage.versions.recording import recorded
from ls_sheet.storage.versions.revisions import Revision, first_version

BOW, SWIM, FLY = Skill("Arc", 5, id="a"), Skill("Nage", 1, id="n"), Skill("Vol", 2, id="v")
SHEET = Character(
    id="m",
    name="Maëlle",
    characteristics={"Force": 10, "Vue": 11, "Ouïe": 12},
    skills=(BOW, SWIM, FLY),
    items=(Item("Flèches", 20, id="f"),),
    notes="one\ntwo",
    unknown={"later": [{"name": "Pet", "age": 1}]},
)
START = first_version(SHEET, "first")


def saved(parent, writer, value=None, intent=Intent(), **fields):  # noqa: B008
    """At a clash, the MJ's edit has the higher stamp."""
    stamp = Stamp(parent.lineage.latest.number + 1, writer, writer)
    return recorded(parent, replace(value or parent.value, **fields), stamp, intent)


def wounded(parent, writer, *amounts, **intent):
    for amount in amounts:
        parent = saved(parent, writer, with_criterion_moved(parent.value, "health", amount), Intent(**intent))
    return parent


def set_to(parent, writer, wounds):
    return saved(
        parent, writer, with_criterion(parent.value, "health", value=wounds), Intent(is_setting=True)
    )


def withdrawn(parent, writer, move, amount, tally="health"):
    return saved(parent, writer, intent=Intent(shifts=[Shift(tally, move, amount, 0)]))


def joined(first, second):
    result = join(first, second)
    assert join(second, first) == result
    assert all(result.revision.lineage.includes_all(each.lineage.clock) for each in (first, second))
    return result.revision.value, [(each.kept, each.other) for each in result.clashes]


def wounds(first, second):
    value, clashes = joined(first, second)
    return value.difficulty.health.value, clashes


def test_edits_of_different_things_are_all_kept():
    hers = saved(START, "Léa", moral=70, skills=(replace(BOW, name="Tir"), FLY), tags=("elfe",))
    his = saved(START, "MJ", hit_points=9, skills=(replace(BOW, score=6), SWIM, FLY))
    wanted = replace(hers.value, hit_points=9, skills=(Skill("Tir", 6, id="a"), FLY))
    assert joined(hers, his) == (wanted, [])


def test_the_higher_stamp_stays_at_a_clash():
    value, clashes = joined(saved(START, "MJ", hit_points=70), saved(START, "Léa", hit_points=30))
    assert (value.hit_points, clashes) == (70, [(70, 30)])


@pytest.mark.parametrize(
    ("intent", "his", "wanted"),
    [(Intent(), 45, (40, [])), (Intent(True), 45, (45, [])), (Intent(True), 70, (70, [(70, 45)]))],
)
def test_the_moral_is_a_tally(intent, his, wanted):
    value, clashes = joined(
        saved(START, "MJ", None, intent, moral=his), saved(START, "Léa", None, intent, moral=45)
    )
    assert (value.moral, clashes) == wanted


@pytest.mark.parametrize("people", [("Léa", "MJ"), ("MJ", "Léa")])
@pytest.mark.parametrize(
    ("field", "changed", "deleted"),
    [
        ("skills", (replace(BOW, score=6), SWIM, FLY), (SWIM, FLY)),
        ("items", (Item("Flèches", 19, id="f"),), ()),
        ("characteristics", {"Force": 14, "Vue": 11, "Ouïe": 12}, {"Vue": 11, "Ouïe": 12}),
        ("unknown", {"later": [{"name": "Pet", "age": 2}]}, {"later": []}),
    ],
)
def test_what_one_deleted_and_the_other_changed_is_kept_and_asked(people, field, changed, deleted):
    edits = zip(people, (changed, deleted), strict=True)
    value, clashes = joined(*(saved(START, who, **{field: part}) for who, part in edits))
    assert getattr(value, field) == changed
    assert [other for _, other in clashes] == [ABSENT]


@pytest.mark.parametrize(
    ("hers", "his", "merged"),
    [
        ("hers\none\ntwo", "one\nhis", "hers\none\nhis"),
        ("one\ntwo, hers", "one\ntwo\nhis", "one\ntwo, hers\nhis"),
        ("one\ntwo\n\nhers\nmore", "one\ntwo\n\nhis", "one\ntwo\n\nhis\n\nhers\nmore"),
        ("two\none", "one\ntwo, his", "two, his\none"),
        ("one\ntwo\nsame", "two\nsame", "two\nsame"),
    ],
)
def test_texts_merge_by_line(hers, his, merged):
    assert joined(saved(START, "Léa", notes=hers), saved(START, "MJ", notes=his)) == (
        replace(SHEET, notes=merged),
        [],
    )


def test_one_line_rewritten_by_both_is_asked_however_many_saves_it_took():
    hers = saved(saved(START, "Léa", notes="one\nher"), "Léa", notes="one\nhers")
    assert joined(hers, saved(START, "MJ", notes="his\none\nhis too"))[1] == [
        ("his\none\nhers", "his\none\nhis too")
    ]


def test_of_two_new_orders_one_stays_and_an_added_entry_is_no_new_order():
    hers, his = saved(START, "Léa", skills=(SWIM, BOW, FLY)), saved(START, "MJ", skills=(BOW, FLY, SWIM))
    assert joined(hers, his) == (his.value, [])
    his = saved(START, "MJ", skills=(BOW, SWIM, FLY, dive := Skill("Plongée", id="p")))
    assert joined(hers, his)[0].skills == (SWIM, BOW, FLY, dive)


def test_bands_merge_row_by_row():
    start = first_version(default_rules(), "rules")
    hers, his = saved(start, "Léa", jump_bands=(4, 10, 15)), saved(start, "MJ", jump_bands=(5, 10, 16))
    assert joined(hers, his) == (replace(start.value, jump_bands=(4, 10, 16)), [])
    assert joined(hers, saved(start, "MJ", jump_bands=(6, 10, 16)))[1] == [((6, 10, 16), (4, 10, 16))]


@pytest.mark.parametrize(("hers", "his"), [((4,), (3,)), ((4,), (4,)), ((1, 3), (2, 2)), ((4, -4, 2), (4,))])
def test_wounds_add_up_even_when_they_are_alike(hers, his):
    assert wounds(wounded(START, "Léa", *hers), wounded(START, "MJ", *his)) == (sum(hers + his), [])


def test_one_cause_counts_once_here_and_elsewhere():
    hers, his = (wounded(START, who, 4, 4, move="blow", has_cause=True) for who in ("Léa", "MJ"))
    assert wounds(hers, wounded(his, "MJ", 1)) == (5, [])


@pytest.mark.parametrize("people", [("Léa", "MJ"), ("MJ", "Léa")])
def test_a_move_may_be_withdrawn_from_the_journal_before_its_sheet_arrives(people):
    made = wounded(wounded(START, people[0], 1, 1), people[0], 4, move="blow")
    early = withdrawn(wounded(START, people[1], 10), people[1], "blow", 4)
    assert wounds(made, early) == (12, [])
    assert wounds(join(made, early).revision, wounded(made, people[0], 1)) == (13, [])


def test_two_people_who_each_add_torches_have_them_all():
    hers, his = (saved(START, who, items=(Item("Torche", 2),)) for who in ("Léa", "MJ"))
    assert [(item.name, item.quantity) for item in joined(hers, his)[0].items] == [("Torche", 4)]


def test_equal_settings_agree_and_different_ones_clash():
    hers = set_to(wounded(START, "Léa", 5), "Léa", 30)
    assert wounds(hers, set_to(wounded(START, "MJ", 2), "MJ", 30)) == (30, [])
    assert wounds(hers, wounded(set_to(START, "MJ", 20), "MJ", 1)) == (31, [(31, 21)])


def test_a_move_that_a_setting_did_not_see_still_counts():
    common = wounded(START, "MJ", 5, move="seen")
    his = set_to(wounded(common, "MJ", 1, 1), "MJ", 30)
    assert wounds(withdrawn(wounded(common, "Léa", 7), "Léa", "seen", 5), his) == (37, [])


def test_a_reserve_never_passes_its_maximum_when_a_move_is_withdrawn():
    version = first_version(replace(SHEET, counters=(mana := Counter("Mana", 10, 10, id="c"),)), "first")
    for value in (5, 10):
        version = saved(
            version, "MJ", intent=Intent(move=f"to {value}"), counters=(replace(mana, value=value),)
        )
    assert withdrawn(version, "MJ", "to 5", -5, "c").value.counters == (mana,)


@pytest.fixture
def short_lists(monkeypatch):
    monkeypatch.setattr(recording, "MOVES_KEPT", 2)


def test_a_move_that_is_in_a_checkpoint_is_withdrawn_once(short_lists):
    common = wounded(wounded(START, "MJ", 100, move="old"), "MJ", *[1] * 5)
    assert "old" not in [move.id for move in common.lineage.tallies["health"].moves]
    assert wounds(*(withdrawn(common, who, "old", 100) for who in ("Léa", "MJ"))) == (5, [])


def test_a_side_that_is_far_ahead_still_gets_the_others_moves(short_lists):
    assert wounds(wounded(START, "MJ", *[1] * 20), wounded(START, "Léa", 100)) == (120, [])


@pytest.mark.parametrize("hers", [1, 2])
def test_two_sides_that_have_both_left_the_common_checkpoint_are_asked(short_lists, hers):
    assert wounds(wounded(START, "MJ", *[1] * 20), wounded(START, "Léa", *[hers] * 20))[1]


def test_the_clock_is_bounded_and_a_version_from_before_it_is_asked_about(monkeypatch):
    monkeypatch.setattr(recording, "MAX_WRITERS", 5)
    versions = [START]
    for run in range(20):
        versions.append(wounded(versions[-1], f"run {run}", 1))
    assert len(versions[-1].lineage.clock) == 5
    assert wounds(versions[-1], wounded(versions[-3], "Léa", 100)) == (120, [])
    result = join(versions[-1], wounded(versions[2], "Léa", 100))
    assert {(each.kept, each.other) for each in result.clashes} == {(20, 102)}


def test_versions_of_release_2_merge_by_their_clocks():
    old, new = (
        Revision(with_criterion(SHEET, "health", value=wounds), Lineage(clock={"2.0.0": time}))
        for wounds, time in ((3, 1798215151825), (8, 1798215151851))
    )
    assert joined(old, new) == (new.value, [])
    assert wounds(wounded(old, "Léa", 2), wounded(new, "MJ", 2)) == (12, [])


def test_news_names_who_made_each_change():
    hers = saved(saved(START, "Bran", hit_points=60), "Léa", hit_points=70, notes="one\ntwo\nthree")
    after = saved(hers, "MJ", items=(Item("Flèches", 17, id="f"),))
    assert [(each.who, each.change.path[0], each.moved_by) for each in news_between(START, after)] == [
        ("MJ", "items", -3),
        ("Léa", "hit_points", 0),
        ("Léa", "notes", 0),
    ]


def test_every_kind_of_clash_is_settled_the_same_after_a_restart(tmp_path):
    mine = replace(
        SHEET,
        skills=(SWIM, BOW, FLY),
        characteristics={"Vue": 11, "Force": 10, "Ouïe": 12},
        items=(Item("Traits", 20, id="f"),),
        hit_points=None,
        unknown={"later": "mine"},
    )
    theirs = replace(
        SHEET,
        skills=(BOW, FLY, SWIM),
        characteristics={"Force": 10, "Ouïe": 12, "Vue": 11},
        items=(),
        hit_points=9,
        unknown={"later": "theirs"},
    )
    result, file = merge(replace(SHEET, hit_points=5), mine, theirs), tmp_path / "new" / "clashes"
    write_clashes(file, result.clashes)
    value, clashes = result.value, read_clashes(file, Character)
    assert (clashes, sum(ORDER in each.path for each in clashes)) == (list(result.clashes), 2)
    for clash in clashes:
        value = with_other(value, clash)
    assert repr(value) == repr(theirs)
    write_clashes(file, [])
    write_clashes(file, [])
    assert read_clashes(file, Character) == []


def test_a_clash_of_orders_is_settled_even_after_a_rename():
    result = merge(SHEET, replace(SHEET, skills=(SWIM, BOW, FLY)), replace(SHEET, skills=(BOW, FLY, SWIM)))
    renamed = replace(result.value, skills=(replace(SWIM, name="Plongée"), BOW, FLY))
    assert [each.name for each in with_other(renamed, result.clashes[0]).skills] == ["Arc", "Vol", "Plongée"]


def test_news_names_who_only_deleted_even_through_a_merge():
    hers, his = (
        saved(START, "Léa", skills=(BOW, FLY)),
        saved(saved(START, "MJ", notes=""), "MJ", hit_points=9),
    )
    assert [each.who for each in news_between(START, hers)] == ["Léa"]
    merged = join(his, hers).revision
    assert [each.who for each in news_between(his, merged)] == ["Léa"]
    assert all(marks for _, marks in join(merged, saved(hers, "Bran", name="M")).revision.lineage.stamps)

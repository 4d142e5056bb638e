"""Two computers edit one sheet, and the one that merges has never seen the version that they began from."""

from itertools import count

import pytest
from msgspec.structs import replace

from ls_sheet.rules.changes import ABSENT, ORDER
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.storage.json.lineage import Lineage, Save
from ls_sheet.storage.merge.merge import merge, with_other
from ls_sheet.storage.versions.clash_file import read_clashes, write_clashes
from ls_sheet.storage.versions.marks import describe_save
from ls_sheet.storage.versions.news import news_between
from ls_sheet.storage.versions.reconcile import reconcile
from ls_sheet.storage.versions.revisions import Revision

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
START = Revision(SHEET, Lineage().then(Save("first", 1), set()))
_clock = count(2)


def saved(parent, writer, value=None, **fields):
    value = replace(value or parent.value, **fields)
    marks, moves, removed = describe_save(parent.value, value)
    save = Save(writer, next(_clock), " ".join(sorted(marks)), tuple(moves), who=writer, why=f"for {writer}")
    return Revision(value, parent.lineage.then(save, marks | removed))


def wounded(parent, writer, *amounts):
    for amount in amounts:
        parent = saved(parent, writer, with_criterion_moved(parent.value, "health", amount))
    return parent


def unlisted(revision, writer):
    """As after so many saves that the lineage no longer lists this one."""
    return Revision(revision.value, START.lineage.then_by_hand(writer, next(_clock)))


def joined(first, second, known=()):
    result, clashes = reconcile(first, second, lambda: known)
    assert reconcile(second, first, lambda: known) == (result, clashes)
    assert result.lineage.covers(first.lineage) and result.lineage.covers(second.lineage)
    return result.value, [(each.kept, each.other) for each in clashes]


with_or_without_the_start = pytest.mark.parametrize("known", [(), (START,)], ids=["unknown", "known"])


@with_or_without_the_start
def test_edits_of_different_things_are_all_kept(known):
    hers = saved(START, "Léa", moral=70, skills=(replace(BOW, name="Tir"), FLY), tags=("elfe",))
    his = saved(START, "MJ", hit_points=9, skills=(replace(BOW, score=6), SWIM, FLY))
    wanted = replace(hers.value, hit_points=9, skills=(Skill("Tir", 6, id="a"), FLY))
    assert joined(hers, his, known) == (wanted, [])


@with_or_without_the_start
def test_the_later_save_stays_at_a_clash(known):
    value, clashes = joined(saved(START, "MJ", moral=70), saved(START, "Léa", moral=30), known)
    assert (value.moral, clashes) == (30, [(30, 70)])


@with_or_without_the_start
@pytest.mark.parametrize("step", [1, -1], ids=["deleted last", "changed last"])
@pytest.mark.parametrize(
    ("field", "changed", "deleted"),
    [
        ("skills", (replace(BOW, score=6), SWIM, FLY), (SWIM, FLY)),
        ("characteristics", {"Force": 14, "Vue": 11, "Ouïe": 12}, {"Vue": 11, "Ouïe": 12}),
        ("unknown", {"later": [{"name": "Pet", "age": 2}]}, {"later": []}),
    ],
)
def test_what_one_deleted_and_the_other_changed_is_kept_and_asked(known, step, field, changed, deleted):
    edits = [("Léa", changed), ("MJ", deleted)][::step]
    value, clashes = joined(*(saved(START, who, **{field: part}) for who, part in edits), known)
    assert getattr(value, field) == changed
    assert [other for _, other in clashes] == [ABSENT]


@with_or_without_the_start
def test_lines_that_either_added_stay_and_one_that_either_removed_goes(known):
    hers, his = saved(START, "Léa", notes="hers\none\ntwo"), saved(START, "MJ", notes="one\nhis")
    assert joined(hers, his, known) == (replace(SHEET, notes="hers\none\nhis"), [])


@with_or_without_the_start
def test_of_two_new_orders_the_later_stays(known):
    hers, his = saved(START, "Léa", skills=(SWIM, BOW, FLY)), saved(START, "MJ", skills=(BOW, FLY, SWIM))
    assert joined(hers, his, known) == (his.value, [])


@pytest.mark.parametrize(
    ("hers", "his", "total"),
    [
        ((4,), (3,), 7),
        ((4,), (4,), 4),
        ((4, 4), (4,), 8),
        ((1, 3), (4,), 4),
        ((1, 3), (2, 2), 4),
        ((4, -4, 2), (4,), 6),
        ((4, 1), (4, 2), 7),
    ],
)
def test_wounds_add_up_but_the_same_wound_counts_once(hers, his, total):
    value, clashes = joined(wounded(START, "Léa", *hers), wounded(START, "MJ", *his))
    assert (value.difficulty.health.value, clashes) == (total, [])


@with_or_without_the_start
def test_an_edit_that_no_lineage_lists_is_told_from_the_old_value(known):
    hers = saved(wounded(START, "Léa", 4), "Léa", moral=70)
    his = unlisted(wounded(saved(START, "MJ", hit_points=9, skills=(BOW, FLY)), "MJ", 3), "MJ")
    wanted = with_criterion_moved(replace(his.value, moral=70), "health", 4)
    assert joined(hers, his, known) == (wanted, [])


def test_two_unlisted_edits_merge_from_the_version_that_both_include():
    hers = unlisted(saved(START, "Léa", moral=70, skills=(SWIM, BOW, FLY)), "Léa")
    his = unlisted(saved(START, "MJ", hit_points=9, items=()), "MJ")
    stranger = saved(START, "Bran", moral=70, hit_points=9)
    assert joined(hers, his, (stranger, START)) == (replace(hers.value, hit_points=9, items=()), [])


def test_two_unlisted_edits_with_nothing_to_compare_lose_nothing():
    hers = unlisted(saved(START, "Léa", moral=70, notes="one\nhers"), "Léa")
    his = unlisted(saved(START, "MJ", items=(), notes="his\none"), "MJ")
    value, clashes = joined(hers, his)
    assert (value.items, value.notes, clashes) == (SHEET.items, "his\none\nhers", [(50, 70)])


def test_a_line_that_one_removed_stays_removed_though_the_others_saves_are_unlisted():
    common = saved(START, "Léa", notes="one\ntwo\nthree")
    hers = saved(common, "Léa", notes="one\ntwo\nhers")
    his = saved(common, "MJ", notes="his\none\ntwo\nthree")
    his = Revision(his.value, common.lineage.then_by_hand("MJ", next(_clock)))
    assert joined(hers, his) == (replace(SHEET, notes="his\none\ntwo\nhers"), [])


def test_one_line_rewritten_by_both_is_asked_if_the_old_text_is_known_and_else_kept_twice():
    hers, his = saved(START, "Léa", notes="one\nhers"), saved(START, "MJ", notes="one\nhis")
    assert joined(hers, his, (START,)) == (his.value, [("one\nhis", "one\nhers")])
    value, clashes = joined(hers, his)
    assert (sorted(value.notes.split()), clashes) == (["hers", "his", "one"], [])


def test_news_names_who_made_each_change_and_why():
    hers = saved(saved(START, "Bran", moral=60), "Léa", moral=70, notes="one\ntwo\nthree")
    after = saved(hers, "MJ", items=(Item("Flèches", 17, id="f"),))
    news = news_between(START, after)
    assert [(each.who, each.why, each.change.before, each.change.after, each.moved_by) for each in news] == [
        ("MJ", "for MJ", 20, 17, -3),
        ("Léa", "for Léa", 50, 70, 0),
        ("Léa", "for Léa", SHEET.notes, hers.value.notes, 0),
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

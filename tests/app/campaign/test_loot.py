"""Nothing is made or lost between the fallen, the pile and the players."""

import shutil
from collections import Counter as Sum
from itertools import permutations

import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign.giving import Giving, read_loot
from ls_sheet.app.campaign.reused_npcs import entries_of
from ls_sheet.messages import UserError
from ls_sheet.rules.campaign.campaign import piles
from ls_sheet.rules.fight.loot import amount_of, lots
from ls_sheet.rules.journal.events import LOOT, Deed
from ls_sheet.rules.sheet.containers import nested
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.storage.json.formats import CHARACTER
from tests.public_forms import public
from tests.stress.computers import Computer, guard, make_campaign

PLAYERS, FOES = ("Maëlle", "Bran"), ("Garde", "Garde 2")
GEAR = (
    Item("Hallebarde", skill="Hallebarde", damage="1D8"),
    Item("Morsure", damage="1D4", sure_hit=True),
    Item("Sac", weight=1),
    Item("Potion", 2, inside="Sac", description="Rouge"),
    Item("Tente", place="stored"),
)


@pytest.fixture
def mj(qapp, tmp_path):
    """Two guards have fallen at the ford. Each has 7 gold."""
    make_campaign(folder := tmp_path / "a" / "campaign", PLAYERS)
    for name in FOES:
        foe = replace(guard(name), items=GEAR, counters=(Counter("Or", 7), Counter("Mana", 3, 9)))
        CHARACTER.write(folder / f"{name}.json", with_criterion(foe, "health", value=9999))
    computer = Computer(tmp_path / "a", "MJ").start()
    with computer:
        computer.workspace.fight.create("Le gué SECRET", list(computer.workspace.roster.rows))
        computer.workspace.flush()
    yield computer
    computer.stop()


@pytest.fixture
def other(mj, tmp_path):
    shutil.copytree(tmp_path / "a" / "campaign", tmp_path / "b" / "campaign")
    computer = Computer(tmp_path / "b", "MJ").start()
    yield computer
    computer.stop()


def hand_out(computer, typed="", **takers):
    """Searches the fallen, and gives the first lot of each name to a player, or shares it out."""
    with computer:
        workspace = computer.workspace
        giving = Giving(workspace, workspace.campaign.encounters[0].id, list(map(computer.sheet, PLAYERS)))
        giving.search_the_fallen()
        giving.add(typed)
        for name, taker in takers.items():
            lot = next(each for each in giving.lots if each.what.name == name)
            giving.toggle(lot, computer.sheet(taker)) if taker else giving.share_out(lot)
        giving.carry_out()


def owned(computer, name):
    sheet = computer.sheet(name).value
    return +Sum({**total((*sheet.items, *sheet.counters))})


def total(things):
    found = Sum()
    for each in things:
        found[each.name] += amount_of(each)
    return found


def in_piles(computer):
    found = Sum()
    for lot in (each for pile in piles(computer.workspace.campaign).values() for each in lots(pile)):
        found[lot.what.name] += lot.left
    return found


def world(computer):
    with computer:
        return sum((owned(computer, name) for name in (*PLAYERS, *FOES)), in_piles(computer))


def lines(computer):
    return [each for each in computer.journal() if not each.withdrawn]


@pytest.mark.parametrize("restarted", [False, True])
def test_a_looted_foe_goes_to_the_library_with_all_that_he_had(mj, restarted):
    def move(sheet, by):
        items = (replace(each, quantity=each.quantity + by * (each.name == "Potion")) for each in sheet.items)
        return replace(sheet, items=tuple(items))

    with mj:
        mj.sheet("Garde").edit("A slip", lambda sheet: move(sheet, 50))
        mj.sheet("Garde").edit("Mended", lambda sheet: move(sheet, -49))
        with mj.workspace.chronicle.caused_by("a roll"):
            mj.sheet("Garde").edit("Used", lambda sheet: move(sheet, -1))
    hand_out(mj, Hallebarde="Bran")
    assert "Hallebarde" not in owned(mj, "Garde")
    if restarted:
        mj.stop()
        mj.start()
    with mj:
        (entry,) = entries_of(mj.workspace, ["Garde.json"], lambda done: None)
    had = total((*entry.npc.items, *entry.npc.counters))
    assert (had["Hallebarde"], had["Potion"], had["Or"]) == (1, 3, 7)


def test_an_archer_goes_to_the_library_with_every_arrow_that_he_shot(mj):
    def with_potions(sheet, count):
        return replace(
            sheet,
            items=tuple(
                replace(each, quantity=count) if each.name == "Potion" else each for each in sheet.items
            ),
        )

    with mj:
        guard = mj.sheet("Garde")
        guard.edit("Stocked", lambda sheet: with_potions(sheet, 300))
        for left in range(299, 99, -1):
            with mj.workspace.chronicle.caused_by(f"shot {left}"):
                guard.edit("Used", lambda sheet, left=left: with_potions(sheet, left))
        (entry,) = entries_of(mj.workspace, ["Garde.json"], lambda done: None)
        assert max(len(each.moves) for each in guard.file.revision.lineage.tallies.values()) < 100
    assert total(entry.npc.items)["Potion"] == 300


def exchange(computers, order=("campaign.json", "journal.jsonl", "*.json")):
    """As a sync tool would: each kind of file in its turn, as a conflict copy where the two differ."""
    for pattern in (*order, *order, *order):
        for source, target in permutations(computers):
            source.tick()
            start, end = source.shared.parent, target.shared.parent
            for path in (*start.glob(pattern), *source.shared.glob(pattern)):
                twin = end / path.relative_to(start)
                if pattern == "*.json" and path.name == "campaign.json":
                    continue
                if not twin.exists():
                    shutil.copy(path, twin)
                elif twin.read_bytes() != path.read_bytes():
                    shutil.copy(path, twin.with_stem(f"{twin.stem}.sync-conflict-20260301-201500-ABCDEF7"))
            target.stop()
            target.start()
            with target:
                list(map(target.sheet, (*PLAYERS, *FOES)))
            target.tick()


def test_the_fallen_give_up_what_they_carry_and_each_thing_goes_to_whom_the_mj_chooses(mj):
    before = world(mj)
    hand_out(mj, Hallebarde="Bran", Sac="Maëlle", Or="")
    assert world(mj) == before
    assert owned(mj, "Garde") == {"Morsure": 1, "Tente": 1, "Mana": 3}
    assert in_piles(mj) == {"Hallebarde": 1, "Sac": 1, "Potion": 2}
    assert [owned(mj, "Bran")[name] for name in ("Hallebarde", "Or", "Sac")] == [1, 7, 0]
    items = mj.sheet("Maëlle").value.items
    assert [(items[at].name, depth) for at, depth in nested(items)][-2:] == [("Sac", 0), ("Potion", 1)]
    assert items[-1].description == "Rouge"


def test_it_is_one_undo_step_and_one_line_that_names_no_foe(mj):
    def state():
        return [owned(mj, name) for name in (*PLAYERS, *FOES)], in_piles(mj), len(lines(mj))

    before, said = state(), []
    mj.workspace.refused.connect(said.append)
    hand_out(mj, Hallebarde="Bran", Or="")
    after, (line,) = state(), lines(mj)
    told = public(line)
    assert isinstance(told, Deed) and told.cause.startswith(LOOT) and len(told.moves) == 3
    assert "Garde" not in repr(told) and "SECRET" not in repr(told)
    with mj:
        mj.workspace.undo_stack.undo()
        assert state() == before
        mj.workspace.undo_stack.redo()
    assert (state(), said) == (after, [])


def test_loot_that_is_given_in_secret_has_no_public_line(mj):
    mj.workspace.secrecy.set_rolling(True)
    hand_out(mj, Or="")
    assert [public(each) for each in lines(mj)] == [None]


def test_withdrawing_the_line_puts_it_all_back_in_the_pile(mj):
    before = world(mj)
    hand_out(mj, Sac="Maëlle", Or="")
    given = in_piles(mj)
    with mj:
        mj.workspace.chronicle.set_withdrawn([lines(mj)[0].id], True)
        assert (world(mj), in_piles(mj)["Or"]) == (before, 14)
        mj.workspace.undo_stack.undo()
    assert (world(mj), in_piles(mj)) == (before, given)


def test_what_was_kept_is_there_after_a_restart_and_nobody_is_searched_twice(mj):
    before = world(mj)
    hand_out(mj, "Anneau, 5 XP")
    assert lines(mj) == []
    mj.stop()
    hand_out(mj.start(), Anneau="Bran", Potion="Bran")
    assert world(mj) == before + Sum({"Anneau": 1, "XP": 5})
    assert not mj.sheet("Bran").value.items[-2].inside and in_piles(mj)["Potion"] == 2


def test_nothing_is_given_when_one_character_has_no_room(mj):
    mj.sheet("Bran").edit("", lambda sheet: replace(sheet, counters=(Counter("Or", 9, 10),)))
    before = [owned(mj, name) for name in (*PLAYERS, *FOES)]
    with pytest.raises(UserError):
        hand_out(mj, Hallebarde="Maëlle", Or="")
    assert [owned(mj, name) for name in (*PLAYERS, *FOES)] == before and not in_piles(mj)


def test_two_mjs_who_search_the_same_foes_and_give_different_things_both_count(mj, other):
    before = world(mj)
    hand_out(mj, Hallebarde="Bran")
    hand_out(other, Or="Maëlle")
    exchange([mj, other])
    for each in (mj, other):
        assert (world(each), owned(each, "Bran")["Hallebarde"], owned(each, "Maëlle")["Or"]) == (
            before,
            1,
            14,
        )
        assert not each.workspace.campaign_document.file.clashes


@pytest.mark.parametrize("second", PLAYERS)
@pytest.mark.parametrize(
    "order", [("campaign.json", "journal.jsonl", "*.json"), ("*.json", "journal.jsonl", "campaign.json")]
)
def test_what_two_mjs_both_give_goes_once_to_whoever_got_it_first(mj, other, second, order):
    before = world(mj)
    hand_out(mj, Hallebarde="Bran", Sac="Bran")
    hand_out(other, Hallebarde=second, Sac=second, Or="")
    exchange([mj, other], order)
    for each in (mj, other):
        assert (world(each), owned(each, "Bran")["Hallebarde"], in_piles(each)["Or"]) == (before, 1, 14)
        assert len(lines(each)) == 1


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("120 po 5 pa, 2 torches; 10 XP", [("po", 120), ("pa", 5), ("XP", 10), ("Torches", 2)]),
        ("corde 1,5 kg, 1 200 or, épée (1D8, 2 kg)", [("Or", 1200), ("Corde", 1), ("Épée", 1)]),
        ("−12 po 5 pa", [("po", -12), ("pa", -5)]),
        ("-12 po -5 pa", [("po", -12), ("pa", -5)]),
        ("12 po -5 pa", [("po", 12), ("pa", -5)]),
        ("-1 po +5 pa", [("po", -1), ("pa", 5)]),
        ("2 torches et 12 po", [("po", 12), ("Torches", 2)]),
        ("- 12 po\n- dague\n+10 XP", [("po", 12), ("XP", 10), ("Dague", 1)]),
        ("épée, -12 pa", [("pa", -12), ("Épée", 1)]),
        ("3 pièces de tissu", [("Pièces de tissu", 3)]),
    ],
)
def test_coins_and_experience_are_told_from_items(text, things):
    assert [(each.name, amount_of(each)) for each in read_loot(text, ["Or"])] == things


def test_a_dash_between_two_sums_is_not_taken_for_a_minus():
    with pytest.raises(UserError, match="minus"):
        read_loot("12 po - 5 pa", [])


def test_a_lone_dash_before_coins_is_neither_a_gain_nor_a_cost():
    with pytest.raises(UserError):
        read_loot("- 12 po", [])

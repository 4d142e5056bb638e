"""What leaves for the players, and what is accepted from them, field by field."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import ls_sheet
from ls_sheet.dice.die import Chain
from ls_sheet.dice.notation import parse_dice
from ls_sheet.dice.sources import TypedFaces
from ls_sheet.rules.journal.entries import MJ, Amendment, Entry, npc_test
from ls_sheet.rules.journal.events import Move, Narration, NewRound, ScoreRaised
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.remote import outgoing
from ls_sheet.rules.remote.incoming import LONGEST_LIST, LONGEST_TEXT, accepted
from ls_sheet.rules.remote.outgoing import shared_amendment
from ls_sheet.rules.remote.presence import player_name
from ls_sheet.rules.rolling.throws import Term, Throw, Thrown
from ls_sheet.rules.sheet.character import Character, State
from tests.public_forms import public

NOW = 1_800_000_000_000
TEST = Thrown(
    7, "Ysolde", "1D20", (Chain(20, (7,)),), terms=(Term(13, name="Arc"),), comparison="<=", goal=13
)
DAMAGE = Thrown(3, "Ysolde", "1D6", (Chain(6, (5,)),), plain_total=5, protection=2)
HERS = Roll(action="test", outcome="success", throws=(TEST,), who="Ysolde", who_id="y", npcs=(), order=5)
GUARDS = replace(HERS, npcs=("Ysolde",), gained=(State("dazed"),), lost=(State("winded"),))
WOUND = Move(tally="health", who="Garde", npcs=("Garde",), before=4, after=9, limit=9, down=True)


def shared_entry(entry, author):
    return outgoing.shared_entry(entry, author).line


def test_a_secret_target_takes_its_goal_remarks_and_comment_along():
    lock = replace(HERS, action="lockpick", secret_target=True)
    shown = public(replace(lock, remarks=("needs_critical",), comment="It was 13"))
    assert shown == replace(lock, throws=(replace(TEST, goal=None, comparison=""),))


def test_of_an_npcs_roll_players_get_the_outcome_or_else_the_bare_total():
    assert public(GUARDS) == replace(GUARDS, who_id="", throws=(), gained=(), lost=())
    assert public(replace(GUARDS, outcome="rolled")).throws == (Thrown(7, "Ysolde", constant=7),)


@pytest.mark.parametrize(("npc", "kept"), [("Garde", (TEST,)), ("Ysolde", ())])
def test_damage_with_an_npc_on_either_side_is_a_bare_total(npc, kept):
    shown = public(replace(HERS, throws=(TEST, DAMAGE), others=("Garde",), npcs=(npc,)))
    assert shown.throws == (*kept, Thrown(3, "Ysolde", constant=3, plain_total=3, protection=0))


def test_an_npc_who_helps_to_push_keeps_its_strength_to_itself():
    push = replace(TEST, terms=(Term(1, "strength", "Ysolde"), Term(6, "strength", "Garde")))
    roll = replace(HERS, throws=(push,), npcs=None).with_npcs("Garde".__eq__)
    assert (roll.npcs, public(roll).throws) == (("Garde",), ())


def test_of_an_npcs_sheet_players_learn_only_the_size_of_a_wound_and_the_fall():
    assert public(WOUND) == replace(WOUND, before=0, after=5, limit=None)
    assert public(replace(WOUND, npcs=())) == replace(WOUND, npcs=())
    raised = ScoreRaised(who="Garde", npcs=("Garde",))
    hidden = (replace(WOUND, tally="fatigue"), replace(WOUND, secret=True), raised)
    assert [public(each) for each in (*hidden, replace(raised, npcs=(), secret=True))] == [None] * 4


def test_whoever_is_not_surely_a_player_counts_as_an_npc():
    is_npc = npc_test([("Bran", "player"), ("Garde", "npc"), ("Twin", "player"), ("Twin", "npc")])
    assert list(filter(is_npc, ("Bran", "Garde", "Twin", "Stranger"))) == ["Garde", "Twin", "Stranger"]


@pytest.mark.parametrize(
    ("player", "name", "signed"), [(" Léa ", "Y", "Léa"), ("", "Y", "Y"), (MJ, "Y", "Y"), (MJ, MJ, "MJ.")]
)
def test_no_player_signs_as_the_mj(player, name, signed):
    assert player_name(Character(name=name, identity={"player": player})) == signed


def test_a_shared_entry_has_nothing_that_is_this_computers_alone():
    own = replace(HERS, table_key="here", npcs=None, unknown={"later": "secret"})
    assert shared_entry(own, "Léa") == replace(HERS, author="Léa")
    assert shared_entry(GUARDS, MJ).who_id == ""
    began = shared_entry(NewRound(round=2, name="The duke's ambush", encounter_id="e"), MJ)
    assert (began.round, began.name, began.encounter_id) == (2, "", "")


@pytest.mark.parametrize("length", [LONGEST_TEXT, LONGEST_TEXT + 1])
def test_a_long_text_is_cut_to_what_the_others_accept(length):
    text = "a" * length
    arrived = accepted(shared_entry(Narration(text=text, comment=text), MJ), NOW, from_mj=True)
    assert arrived.text == arrived.comment and len(arrived.text) >= LONGEST_TEXT - 1
    assert (arrived.text == text) == (length == LONGEST_TEXT)


def test_hundreds_of_dice_arrive_as_their_sum():
    def arrived(chains):
        roll = replace(HERS, throws=(replace(TEST, chains=chains, constant=10),))
        return accepted(shared_entry(roll, "Léa"), NOW, from_mj=False).throws[0]

    few = (Chain(6, (2,)),) * LONGEST_LIST
    assert (arrived(few).chains, arrived(few).constant) == (few, 10)
    light = arrived((*few, Chain(6, (5,), negative=True), Chain(6, (6,), dropped=True)))
    assert (light.chains, light.constant) == ((), 10 + 2 * LONGEST_LIST - 5)


def test_an_amendment_carries_the_public_values_and_a_reveal_all_but_a_withdrawal():
    def shared(entry, **changes):
        return shared_amendment(
            Amendment(entry.id, order=9, **changes), outgoing.shared_entry(entry, MJ)
        ).line

    assert shared(WOUND, after=9) == Amendment(WOUND.id, after=5, order=9, author=MJ)
    assert shared(replace(HERS, secret_target=True, comment="13"), comment="13").comment == ""
    for reveal in ({"secret": False}, {"secret_target": False}):
        sent = shared(replace(HERS, comment="Held back"), **reveal)
        assert (sent.comment, sent.throws, sent.withdrawn) == ("Held back", (TEST,), None)


def test_a_players_amendment_neither_hides_nor_judges():
    hers = Amendment("a", True, "Oops", after=3, down=True, throws=(TEST,), order=9, author="Léa")
    greedy = replace(hers, secret=True, secret_target=True, outcome="critical", gained=(State("immune"),))
    assert accepted(greedy, NOW, from_mj=False) == hers
    assert accepted(replace(greedy, author=MJ), NOW, from_mj=True) == replace(greedy, author=MJ)


@pytest.mark.parametrize(
    ("changes", "is_accepted"),
    [
        ({"id": "a"}, True),
        ({"id": "a" * 64}, True),
        ({"id": "a" * 65}, False),
        ({"id": ""}, False),
        ({"order": 0}, False),
        ({"author": ""}, False),
        ({"author": MJ}, False),
        ({"time": "yesterday"}, False),
        ({"round": 10**12}, True),
        ({"round": -(10**12) - 1}, False),
        ({"finding": dict.fromkeys(map(str, range(LONGEST_LIST)), "a")}, True),
        ({"finding": dict.fromkeys(map(str, range(LONGEST_LIST + 1)), "a")}, False),
    ],
)
def test_the_bounds_of_a_players_line(changes, is_accepted):
    line = replace(HERS, **{"author": "Léa"} | changes)
    assert accepted(line, NOW, from_mj=False) == (line if is_accepted else None)


@pytest.mark.parametrize("percent", [100, 150, 300])
def test_hundreds_of_faces_are_shared_as_a_sum_that_still_adds_up(percent):
    thrown = Throw("", parse_dice("100D2*2+100D1+1" + "+0*0" * 15), percent=percent).roll(
        TypedFaces([1] * 200)
    )
    (light,) = shared_entry(replace(HERS, throws=(thrown,)), "Léa").throws
    assert (light.chains, light.constant, light.total) == ((), 301, 301 * percent // 100)


def test_entries_of_earlier_releases_keep_what_they_showed_and_new_ones_do_not_show_it():
    began = NewRound(round=1, name="Embuscade")
    assert (public(WOUND).amount, public(began).name) == (5, "Embuscade")
    assert (public(replace(WOUND, unseen=())).effect, public(replace(began, unseen=())).name) == ("down", "")


def test_a_new_kind_of_entry_or_a_new_field_is_private():
    class Omen(Entry, frozen=True, kw_only=True):
        text: str = "hush"

    class Annotated(Narration, frozen=True, kw_only=True):
        aside: str = "hush"

    assert public(Omen()) is None
    assert "hush" not in repr(public(Annotated(text="Il pleut.")))


def test_only_two_modules_make_public_lines():
    sources = Path(ls_sheet.__file__).parent.rglob("*.py")
    makers = {each.name for each in sources if re.search(r"\bPublic\(", each.read_text("utf-8"))}
    assert makers == {"public.py", "outgoing.py"}

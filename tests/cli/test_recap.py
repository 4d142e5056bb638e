import re
import shutil
import subprocess
import sys

import pytest
from msgspec.structs import replace

from ls_sheet.rules.journal.events import (
    Deed,
    Draw,
    FightEnded,
    Move,
    Narration,
    NewRound,
    SceneEnded,
    ScoreRaised,
)
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.throws import Term, Thrown
from ls_sheet.rules.sheet.character import State
from ls_sheet.storage.journal.file import Journal

GUARD = {"who": "Garde", "npcs": ("Garde",)}
BRAN = {"who": "Bran", "npcs": ()}


def under(who, total, score):
    return Thrown(total, who, terms=(Term(score, name="Épée"),), under=True, comparison="<=", goal=score)


def sword(outcome, *throws, **fields):
    return Roll(**{"action": "test", "subject": "Épée"} | fields, outcome=outcome, throws=throws)


@pytest.fixture
def recap(cli, tmp_path):
    def run(*words, out="out.txt"):
        result = cli("recap", tmp_path, tmp_path / out, *words)
        result.text = (tmp_path / out).read_text("utf-8") if result.status == 0 else None
        return result

    return run


@pytest.fixture
def play(tmp_path):
    def write(day, *entries):
        time = f"2026-12-{day}T21:00:00+01:00"
        Journal(tmp_path / "journal.jsonl").append(replace(entry, time=time) for entry in entries)

    return write


def test_an_evening_is_told_in_short_lines_with_no_secret_and_no_npc_figure(play, recap):
    play(12, Narration(text="Last week."))
    play(
        19,
        Narration(text="Night falls on the bridge."),
        NewRound(name="The bridge", round=1),
        sword("success", under("Bran", 7, 16), **BRAN),
        Move(tally="health", before=71, after=77, limit=73, down=True, comment="sword", **GUARD),
        sword("failure", under("Garde", 88, 61), **GUARD),
        sword(
            "win", under("Bran", 3, 16), under("Garde", 88, 61), action="opposed", who="Bran", npcs=("Garde",)
        ),
        sword("success", under("Bran", 2, 55), secret_target=True, comment="55 was easy", **BRAN),
        NewRound(name="The bridge", round=2),
        sword("fumble", secret=True, **BRAN),
        sword("critical", withdrawn=True, **BRAN),
        Move(tally="counter", name="Or", before=40, after=30, **GUARD),
        NewRound(name="The bridge", round=3),
        Move(tally="health", after=4, limit=20, **BRAN),
        *(Roll(action="run", outcome="rolled", scene="chase", run="r", round=n, **BRAN) for n in (1, 2)),
        SceneEnded(scene="chase", run="r", outcome="caught", round=2, members=("Garde", "Bran")),
        *(Move(tally="experience", name="XP", after=3, who=name, npcs=()) for name in ("Bran", "Célia")),
        ScoreRaised(name="Épée", before=16, after=17, **BRAN),
    )
    play(22, Move(tally="hit_points", before=5, after=9, **GUARD))
    result = recap()
    assert [line for line in result.text.splitlines() if line.strip("=-")] == [
        "Evening of 2026-12-19",
        "Night falls on the bridge.",
        "The bridge · Round 1",
        "- Bran – Épée: Success (7 against 16)",
        "- Garde – Santé: +6 wounds, down — sword",
        "- Garde – Épée: Failure",
        "- Bran – Opposition · Épée: Win (against Garde)",
        "- Bran – Épée: Success",
        "The bridge · Round 3",
        "- Bran – Santé: +4 wounds (HP 16/20)",
        "- Chase: Caught (Garde, Bran · 2 rounds)",
        "After the fight",
        "- Bran, Célia – XP: +3",
        "- Bran – Épée: Raised (16 → 17)",
    ]
    assert [line.split(":")[0] for line in result.out.splitlines()[1:]] == [
        *("1 entry is left out", "1 comment is left out", "1 roll is told without its secret target."),
        *("1 entry is left out", "1 change is left out"),
        "3 entries are told without NPCs' scores or hit points.",
    ]


def test_a_share_out_is_told_one_thing_after_the_other(play, recap):
    shares = {"Bran": 13, "Célia": 12, "Yun": 13}
    gifts = (
        Move(tally=tally, name=name, after=amount, who=who, npcs=())
        for who, gold in shares.items()
        for tally, name, amount in (("counter", "Or", gold), ("experience", "XP", 3))
    )
    play(19, *gifts)
    assert [line for line in recap().text.splitlines() if line.startswith("- ")] == [
        "- Bran, Yun – Or: +13",
        "- Célia – Or: +12",
        "- Bran, Célia, Yun – XP: +3",
    ]


def test_in_a_released_journal_only_known_players_show_their_figures(data, tmp_path, recap):
    shutil.copy(data / "formats/journal/v1.jsonl", tmp_path / "journal.jsonl")
    assert "against 19" not in recap().text
    (tmp_path / "players").mkdir()
    shutil.copy(data / "sheets/maelle.json", tmp_path / "players")
    text = recap().text
    assert "Flûte: Critical (−26 against 19) — Toute l’auberge a pleuré." in text
    assert "Discrétion: Win (against Garde du pont)\n" in text
    assert not re.search("clé|Chase|22|Ouïe", text)


def test_released_scenes_are_summed_up_one_by_one(play, recap):
    play(
        19,
        *(Roll(action="run", outcome="rolled", who="Ada", scene="chase", round=n) for n in (1, 1, 2, 3, 1)),
    )
    assert recap().text.splitlines()[-2:] == ["- Chase (Ada · 3 rounds)", "- Chase (Ada · 1 round)"]


@pytest.mark.parametrize("date", ["2026-12-12", "12/12/2026", "2026-12-12T19:00+00:00"])
def test_since_gives_every_evening_from_that_date(play, recap, date):
    for day in (11, 12, 19):
        play(day, Narration(text=f"*day* {day}"))
    assert recap("--since", date, out="out.MD").text.split("\n\n") == [
        *("# Evening of 2026-12-12", r"\*day\* 12", "# Evening of 2026-12-19", "\\*day\\* 19\n")
    ]


def test_bad_input_is_named(play, recap):
    assert "no journal" in recap().err
    play(19, Narration(text="a"))
    assert (recap("--since", "31/02/2026").status, recap(out="out.pdf").status) == (2, 2)
    assert "“hier”" in recap("--since", "hier").err
    assert "nothing to tell" in recap("--since", "2030-01-01").err


def test_a_conflict_copy_and_a_torn_line_are_warned_of(play, recap, tmp_path):
    play(19, Narration(text="a"))
    assert recap().err == ""
    with (tmp_path / "journal.jsonl").open("ab") as file:
        file.write(b'{"id":')
    assert "cannot be read" in recap().err
    (tmp_path / "journal (conflicted copy 2026-12-19 210000).jsonl").touch()
    assert "conflict copy is not counted" in recap().err


def test_the_recap_loads_no_qt(play, tmp_path):
    play(19, Narration(text="a"))
    code = "import sys, ls_sheet.cli as c; sys.exit(c.main(sys.argv[1:]) or 'PySide6' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, "recap", tmp_path, tmp_path / "a.bbcode"], check=True)


def _loot():
    moves = (
        Move(who="Bran", tally="item", name="Épée runique", after=1),
        *(Move(who=who, tally="counter", name="Or", before=3, after=15) for who in ("Bran", "Maëlle")),
        *(Move(who=who, tally="experience", name="XP", after=3) for who in ("Bran", "Maëlle")),
    )
    return Deed(name="Butin", cause="loot:1", moves=moves, others=("Maëlle",), **BRAN)


def test_the_summary_keeps_what_mattered(play, recap):
    fumble = sword("fumble", **GUARD)
    play(
        19,
        Narration(text="Night falls."),
        Narration(text="The duke lies.", secret=True),
        Narration(text="A twig snaps."),
        NewRound(round=1),
        *(sword(outcome, **who) for outcome in ("success", "failure") * 20 for who in (BRAN, GUARD)),
        sword("critical", **GUARD),
        sword("legendary", **BRAN, withdrawn=True),
        fumble,
        Draw(text="His blade breaks.", answers=f"{fumble.id} Garde"),
        NewRound(round=2),
        sword("critical", **BRAN),
        _loot(),
        FightEnded(round=2, outcome="win", foes=("Garde",), fled=("Garde",)),
        SceneEnded(scene="chase", outcome="caught", round=3, members=("Bran", "Garde"), npcs=("Garde",)),
        Move(tally="experience", name="XP", before=3, after=1, cause="a raise", **BRAN),
        Move(tally="item", name="Ration", after=1, **BRAN),
    )
    assert recap("--summary").text.splitlines()[3:] == [
        "- Night falls. A twig snaps.",
        "- Garde – Épée: Fumble — His blade breaks.",
        "- Bran – Épée: Critical",
        "- Fight against Garde: victory in 2 rounds. Fled: Garde.",
        "- Chase: Caught (Bran, Garde · 3 rounds)",
        "- Loot: Épée runique for Bran · Or ×12 each for Bran, Maëlle",
        "- Experience: +3 each for Bran, Maëlle",
    ]


def test_fights_that_were_never_ended_are_told_apart(play, recap):
    down = Move(tally="health", after=9, down=True, **BRAN)
    play(19, NewRound(round=1), NewRound(round=2), down, NewRound(round=1), sword("flees", **GUARD))
    assert recap("--summary").text.splitlines()[3:] == [
        "- A fight: 2 rounds. Out of the fight: Bran.",
        "- A fight: 1 round. Fled: Garde.",
    ]


@pytest.mark.parametrize("ends", [True, False])
def test_loot_is_told_outside_the_rounds(play, recap, ends):
    play(19, NewRound(round=4), _loot(), sword("success", **BRAN), *[FightEnded(round=4)] * ends)
    in_round, after = recap().text.split("End of the fight\n" if ends else "After the fight\n")
    assert "Success" in in_round and "runique" not in in_round and "runique" in after


def test_the_states_that_a_roll_gave_are_told(play, recap):
    play(19, sword("failure", gained=(State("knocked_down"), State("dazed", secret=True)), **BRAN))
    assert recap().text.endswith("Failure — Knocked down\n")

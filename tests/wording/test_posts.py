import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from ls_sheet.dice.sources import TypedFaces
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.journal.rolls import record_roll
from ls_sheet.wording.markup import MARKUPS, escape
from ls_sheet.wording.post_parts import post_parts
from ls_sheet.wording.sheet_post import sheet_post
from tests.public_forms import post_of

ZOE = "<b>Zoé</b> [url=x] **Cie** @everyone"


@pytest.fixture
def roll(sheet):
    def make(action, faces, given=None, **changes):
        maelle = sheet("maelle")
        plan = ACTIONS[action].plan([maelle], default_rules(), given or {})
        made = record_roll(action, maelle.name, plan, plan.check.resolve(TypedFaces(faces)))
        return replace(made, **{"time": "2026-01-01T20:00:00+01:00", **changes})

    return make


def test_one_roll_shows_its_dice_and_modifiers(roll):
    post = post_of([roll("test", [19, 8], {"skill": "Discrétion", "modifier": "-2"})], "bbcode")
    assert post.replace("\u00a0", " ").splitlines() == [
        "[b]Maëlle d'Orvède – Discrétion: Failure[/b]",
        "1D20 sf.19+: 19 + 8 = 27",
        "Score: Discrétion (16) + modifier (−2) = 14",
        "27, needing 14 or under: margin −13",
        "[i]The action doesn't work.[/i]",
    ]


@pytest.mark.parametrize("markup", MARKUPS)
def test_secret_rolls_and_targets_stay_out(roll, markup):
    hidden = roll("agility", [3], secret=True, comment="ambush")
    lock = roll("lockpick", [4], {"target": "77"}, secret_target=True)
    post = post_of([hidden, lock], markup)
    assert "Lockpicking: Failure" in post
    assert not any(word in post for word in ("Agility", "ambush", "77", "68", "natural 20"))


def test_typed_and_withdrawn_rolls_are_marked(roll):
    post = post_of([roll("run", [5], typed=True, withdrawn=True, comment="oops")], "markdown")
    assert post.startswith("~~Maëlle d'Orvède – Run: Total 11~~ *(typed in, withdrawn)*")
    assert post.endswith("Comment: oops")


def test_a_scene_is_told_round_by_round_oldest_first(roll):
    rolls = [
        roll("run", [9], scene="chase", round=2, time="2026-01-01T20:00:09+01:00"),
        roll("run", [1], scene="chase", round=1),
        roll("run", [2], scene="chase", round=1),
    ]
    lines = post_of(rolls, "markdown", "On the roofs", "Caught").splitlines()
    assert [line.rsplit("– ")[-1].strip("* ") for line in lines if line.startswith(("#", "**"))] == [
        "# On the roofs",
        "## Round 1",
        "Run: Total 7",
        "Run: Total 8",
        "## Round 2",
        "Run: Total 15",
    ]
    assert lines[-1] == "Caught"


def test_a_roll_after_a_scene_is_not_part_of_its_last_round(roll):
    post = post_of([roll("run", [1], scene="chase", round=3), roll("agility", [2])], "text")
    assert (
        post.index("Chase, round 3") < post.index("Run:") < post.index("Other rolls") < post.index("Agility")
    )


@pytest.mark.parametrize("markup", ["markdown", "bbcode"])
def test_users_text_is_escaped_wherever_it_stands(roll, sheet, markup):
    maelle = sheet("maelle")
    character = replace(
        maelle,
        **dict.fromkeys(("name", "notes", "equipment"), ZOE),
        **{key: {ZOE: 3} for key in ("characteristics", "action_skills")},
        tags=(ZOE,),
        skills=(replace(maelle.skills[0], name=ZOE),),
    )
    rolled = roll("dice", [3], {"expr": "1D6", "name": ZOE}, who=ZOE, comment=ZOE)
    for post, count in (
        (post_of([rolled], markup, ZOE, ZOE), 5),
        (sheet_post(character, default_rules(), markup), 7),
    ):
        assert post.count("Zoé") == count
        assert not any(live in post for live in ("<b>", "[url=x]", "@everyone"))


def test_advice_for_the_roller_stays_out(roll):
    rolls = [roll("lockpick", [4]), roll("agility", [4]), roll("test", [1, 2], {"skill": "Discrétion"})]
    assert not re.search("Announce|choose|MJ", post_of(rolls, "text"))


def test_the_brief_form_takes_one_line_a_roll(roll):
    rolls = [roll("test", [19, 8], {"skill": "Discrétion"}, comment="a\ntwig"), roll("run", [5], typed=True)]
    assert post_of(rolls, "bbcode", brief=True).splitlines() == [
        "[b]Maëlle d'Orvède – Discrétion: Failure[/b] (19 + 8 → 27 against 16) — a twig",
        "[b]Maëlle d'Orvède – Run: Total 11[/b] (5 → 11) [i](typed in)[/i]",
    ]


def test_an_npc_keeps_its_figures_out_of_a_post(roll):
    npc = {"npcs": ("Maëlle d'Orvède",)}
    post = post_of([roll("test", [7], {"skill": "Discrétion"}, **npc), roll("run", [5], **npc)], "text")
    assert re.findall(r"\d+", post) == ["11"]


def test_a_forum_gets_only_the_tags_that_it_has_and_no_smiley(roll):
    doubled = roll("dice", [3, 8], {"expr": "2D8", "multiplier": "2"}, withdrawn=True, comment="8-) ;) :D 8O")
    post = post_of([doubled], "bbcode", "Title")
    assert set(re.findall(r"\[/?(\w+)", post)) == {"b", "i", "u"}
    assert "(3 + 8) × 2" in post.replace("\u200b", "") and "withdrawn" in post
    assert not re.search(r"8-?[)O]|;-?\)|:\S", post.replace(":\u200b", ""))


@pytest.mark.parametrize("brief", [False, True])
def test_a_long_post_is_cut_between_rolls_into_numbered_parts(roll, brief):
    rolls = [roll("run", [9], scene="chase", round=1 + index // 4, comment="end") for index in range(80)]
    post = post_of(rolls, "markdown", "On the roofs", brief=brief)
    parts = post_parts(post, "markdown")
    assert len(parts) > 2 and max(map(len, parts)) <= 2000
    for index, part in enumerate(parts, 1):
        assert part.startswith(f"({index}/{len(parts)})\n") and part.endswith("end")
    assert "\n\n".join(part.split("\n", 1)[1] for part in parts) == post
    assert post_parts(post, "bbcode") == [post]


def test_plain_text_is_cut_for_discord_too_and_no_part_ends_on_a_heading(roll):
    rolls = [roll("run", [9], scene="chase", round=1 + index, comment="end") for index in range(80)]
    parts = post_parts(post_of(rolls, "text", "On the roofs"), "text")
    assert len(parts) > 2 and max(map(len, parts)) <= 2000
    assert all(part.endswith("end") for part in parts)


@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "*", "🎲", " ", "\n", "b c", "#\n\n"]), st.integers(1, 1500)),
        max_size=6,
    )
)
def test_any_text_fits_discord_and_loses_nothing(runs):
    post = escape("".join(text * count for text, count in runs), "markdown")
    parts = post_parts(post, "markdown")
    assert all(len(part.encode("utf-16-le")) <= 4000 and not part.endswith("\\") for part in parts)
    bodies = [part.split("\n", 1)[1] for part in parts] if parts != [post] else parts
    assert "".join("".join(bodies).split()) == "".join(post.split())


@pytest.mark.parametrize(
    "text",
    ['"Halte" & <fuite>\n\n' * 2500, '"a" ' * 14_000, '"' * 59_000],
    ids=["paragraphs", "words", "one word"],
)
def test_a_part_fits_phpbb_once_it_has_escaped_it(text):
    post = escape(text, "bbcode")
    parts = post_parts(post, "bbcode")
    assert len(post) < 60_000 and max(len(html.escape(part)) for part in parts) <= 60_000
    assert "".join("".join(part.split()[1:]) for part in parts) == "".join(post.split())


def test_the_sheet_shows_cascades_and_the_die_in_force(sheet):
    lines = sheet_post(sheet("maelle"), default_rules(), "text").splitlines()
    assert {
        "Bvit +3 · Bagi +2 · BF +1 · Bintel +2 · Bendurance +1 · Moral 60",
        "  - Flûte: +9 = 21",
        "- Bijoux (object): 7",
        "    - Rivière de diamants: +5/2 = 13",
        "Santé 4 (x1) · Fatigue 14 (x2) · Portées 12 (x1) · Armures 2 (x1)",
        "Die in force: 1D20 sf.19+",
    } <= set(lines)
    assert "Notes" not in lines

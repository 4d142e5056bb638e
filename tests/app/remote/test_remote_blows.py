"""Blows that are rolled on one computer and defended on another."""

import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign.autoplay import play_npcs
from ls_sheet.rules.actions.fainting import wounded
from ls_sheet.rules.sheet.character import Skill, State
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.states import has_state
from ls_sheet.wording.blows import defence_text
from ls_sheet.wording.entries import entry_words
from tests.stress.computers import NPC_PROTECTION, NPC_SKILL, common_form


def arm(sheet):
    return replace(
        sheet,
        skills=(*sheet.skills, Skill("Esquive", 11)),
        action_skills={"Tir": 3, "Parade": 2},
        items=(
            *sheet.items,
            Item("Fusil", skill="Tir", damage="1D6"),
            Item("Bouclier", skill="Parade", blocks=5),
        ),
        defence="Esquive",
    )


@pytest.fixture(autouse=True)
def fight(table, mj, lea):
    with mj:
        mj.sheet("Maëlle").edit("Arm", arm)
        mj.sheet("Garde").edit(
            "Arm", lambda sheet: replace(arm(sheet), skills=(Skill("Hallebarde", 13), Skill("Esquive", 9)))
        )
        mj.workspace.fight.create("Le pont", ["Garde.json", "players/Maëlle.json"])
        mj.workspace.fight.next_turn()
    table.sync()
    with lea:
        lea.seat.set_aim(lea.document, "Garde")
    yield
    table.sync()
    forms = [
        [form for each in one.journal() if not each.withdrawn and (form := common_form(each))]
        for one in table.everyone
    ]
    assert forms[0] == forms[1] == forms[2]


def wounds(computer, name):
    with computer:
        return computer.sheet(name).value.difficulty.health.value


def told(computer, roll):
    return entry_words(computer.workspace.journal.find([roll.id])[roll.id]).verdict


def defend(computer, roll, key, faces=None):
    with computer:
        computer.workspace.blows.defend(roll.id, key, faces)


def test_an_npc_who_plays_by_itself_asks_her_too(table, mj, lea):
    pike = Item("Pique", skill="Hallebarde", damage="1D4+9")
    with mj:
        mj.sheet("Garde").edit("Sure", lambda sheet: replace(sheet, items=(pike,)))
        for _ in range(40):
            mj.workspace.fight.give_turn("Garde.json")
            play_npcs(mj.workspace, in_a_row=True)
            if mj.workspace.blows.waiting:
                break
    table.sync()
    (asked,) = lea.workspace.blows.waiting
    assert (asked.waits, wounds(mj, "Maëlle")) == ("player", 0)
    defend(lea, asked, "")
    table.sync()
    assert wounds(mj, "Maëlle") > 0


def test_the_last_npc_of_a_round_strikes_again_after_an_undo_but_not_after_a_restart(table, mj, lea):
    def attacks():
        with mj:
            play_npcs(mj.workspace, in_a_row=True)
        return sum(not each.withdrawn for each in mj.workspace.journal.rolls if each.action == "attack")

    with mj:
        sure = Item("Pique", damage="1D4+9", skill="Hallebarde")
        mj.sheet("Garde").edit("Sure", lambda sheet: replace(sheet, items=(sure,)))
    for is_undone in (True, False):
        while not mj.workspace.blows.waiting:
            with mj:
                mj.workspace.fight.give_turn("players/Maëlle.json")
                mj.workspace.fight.give_turn("Garde.json")
            count = attacks()
        assert mj.workspace.attacks.has_attacked
        if is_undone:
            with mj:
                mj.workspace.undo_stack.undo()
            assert not mj.workspace.attacks.has_attacked
    key = mj.workspace.fight.encounter.id
    mj.stop()
    mj.start().workspace.fight.choose(key)
    assert attacks() == count and not mj.workspace.attacks.has_attacked


def test_a_blow_does_not_wait_for_someone_who_has_fainted_since(table, mj, lea):
    mj.roll("attack", "Garde", "Maëlle", weapon="Hallebarde", faces=[10, 6])
    with mj:
        mj.workspace.fight.give_state(["players/Maëlle.json"], State(kind="unconscious"))
        mj.workspace.fight.next_turn()
    assert mj.workspace.blows.waiting == [] and wounds(mj, "Maëlle") > 0


def test_she_is_asked_while_the_mj_plays_on(table, mj, lea, paul):
    roll = mj.roll("attack", "Garde", "Maëlle", weapon="Hallebarde", faces=[10, 6]).roll
    with mj:
        mj.workspace.fight.next_turn()
    table.sync()
    (asked,) = lea.workspace.blows.waiting
    pending = lea.workspace.blows.pending(asked)
    assert (paul.workspace.blows.waiting, asked.own, asked.aim.given) == ([], None, {})
    assert pending.chances_of(pending.blow.defence) == pytest.approx((0.55, 0.55))
    defend(lea, roll, "Esquive", [7])
    assert lea.workspace.blows.waiting == []
    table.sync()
    assert (mj.workspace.blows.waiting, wounds(lea, "Maëlle"), told(lea, roll)) == (
        [],
        0,
        "Success, 0 damage",
    )
    assert has_state(lea.document.value, "defended")


def test_her_answer_waits_for_an_mj_who_has_closed_his_program(table, mj, lea):
    roll = mj.roll("attack", "Garde", "Maëlle", weapon="Hallebarde", faces=[10, 6]).roll
    table.sync()
    mj.stop()
    defend(lea, roll, "")
    table.sync()
    mj.start()
    table.sync()
    assert [wounds(each, "Maëlle") for each in (mj, lea)] == [6, 6]


def test_when_both_roll_her_defence_the_first_that_the_mj_has_counts(table, mj, lea):
    roll = mj.roll("attack", "Garde", "Maëlle", weapon="Hallebarde", faces=[10, 6]).roll
    table.sync()
    defend(mj, roll, "Esquive", [18])
    defend(lea, roll, "Esquive", [7])
    table.sync()
    assert [(wounds(each, "Maëlle"), each.workspace.blows.waiting) for each in (mj, lea)] == [(6, [])] * 2


def test_a_player_who_has_left_and_a_secret_blow_ask_nobody(table, mj, lea):
    mj.workspace.secrecy.set_rolling(True)
    mj.roll("attack", "Garde", "Maëlle", weapon="Hallebarde", faces=[10, 6])
    assert [each.waits for each in mj.workspace.blows.waiting] == ["defence"]
    mj.workspace.secrecy.set_rolling(False)
    lea.stop()
    table.sync()
    mj.roll("attack", "Garde", "Maëlle", weapon="Hallebarde", faces=[10, 6])
    assert [each.waits for each in mj.workspace.blows.waiting] == ["defence"]
    lea.start()


def test_her_attack_meets_his_defence_and_she_gets_a_word_for_it(table, mj, lea):
    roll = lea.roll("attack", weapon="Arc court", faces=[10, 5]).roll
    table.sync()
    assert told(lea, roll) == "Success, 5 damage to come"
    defend(mj, roll, "Esquive", [8])
    table.sync()
    assert (told(lea, roll), wounds(mj, "Garde")) == ("Success, 5 damage · no wound", 0)
    assert lea.workspace.journal.find([roll.id])[roll.id].defence is None


def test_she_chooses_the_effect_before_his_defence_and_can_withdraw_the_blow(table, mj, lea):
    roll = lea.roll("attack", weapon="Arc court", faces=[1, 5, 2]).roll
    table.sync()
    assert [each.waits for each in mj.workspace.blows.waiting] == ["effect"]
    with lea:
        lea.workspace.blows.choose_effect(roll.id, "gap")
    table.sync()
    defend(mj, roll, "")
    table.sync()
    assert wounds(mj, "Garde") == 2
    with lea:
        lea.workspace.chronicle.set_withdrawn([roll.id], True)
    table.sync()
    assert wounds(mj, "Garde") == 0


def test_the_mj_gives_a_target_to_an_attack_that_she_aimed_at_nobody(table, mj, lea):
    with lea:
        lea.seat.set_aim(lea.document, "")
    roll = lea.roll("attack", weapon="Arc court", faces=[10, 5]).roll
    table.sync()
    with mj:
        mj.workspace.attacks.aim_roll(roll.id, mj.sheet("Garde"))
    table.sync()
    assert lea.workspace.blows.waiting == []
    defend(mj, roll, "Esquive", [15])
    table.sync()
    assert (told(lea, roll), wounds(mj, "Garde")) == ("Success, 5 damage · a wound", 5 - NPC_PROTECTION)


def test_autres_actions_in_both_directions(table, mj, lea):
    hers = lea.roll("attack", weapon="Fusil", faces=[15]).roll
    table.sync()
    defend(mj, hers, "Bouclier", [3, 6])
    his = mj.roll("attack", "Garde", "Maëlle", weapon="Fusil", faces=[12]).roll
    table.sync()
    pending = lea.workspace.blows.pending(*lea.workspace.blows.waiting)
    # A tie goes to his strength, which she doesn't know.
    shield = pending.defence_named("Bouclier")
    assert defence_text(shield, pending.chances_of(shield)) == "Parry: Bouclier 35\u00a0%–40\u00a0%"
    defend(lea, his, "Bouclier", [19])
    table.sync()
    assert (told(lea, hers), told(lea, his)) == ("Success, 6 damage · a wound", "Failure")
    assert wounds(mj, "Garde") == 6 - NPC_PROTECTION and str(NPC_SKILL).encode() not in lea.shared_bytes()


@pytest.mark.parametrize(
    ("face", "given", "chances"), [(7, {}, (1, 1)), (8, {}, (0, 0)), (7, {"target": 4}, (0, 1))]
)
def test_her_card_gives_the_chance_of_no_defence_unless_the_mj_set_the_total(
    table, mj, lea, face, given, chances
):
    mj.roll("attack", "Garde", "Maëlle", weapon="Fusil", faces=[face], **given)
    table.sync()
    assert lea.workspace.blows.pending(*lea.workspace.blows.waiting).chances_of(None) == chances


def test_whoever_does_not_dare_defend_is_still_missed_by_a_low_total(table, mj):
    with mj:
        mj.sheet("Garde").edit("", lambda sheet: replace(sheet, states=(State("no_attack"),)))
    pending = mj.workspace.blows.pending(mj.roll("attack", "Maëlle", "Garde", weapon="Fusil", faces=[2]).roll)
    shield = pending.defence_named("Bouclier")
    assert shield.nerve_chance < pending.chances_of(shield)[0] < 1


def arrows(computer):
    with computer:
        return next(
            each.quantity for each in computer.sheet("Maëlle").value.items if each.name.startswith("Flèche")
        )


def test_the_mjs_undo_leaves_her_answer_standing_and_his_withdrawal_returns_the_arrow(table, mj, lea):
    quiver = arrows(lea)
    mj.ask("attack", ["Maëlle"], rival="Garde", weapon="Arc court", protection=1)
    table.sync()
    roll = lea.answer([9, 6]).roll
    table.sync()
    defend(mj, roll, "Esquive", [19])
    with mj:
        mj.workspace.undo_stack.undo()
    table.sync()
    assert ([each.id for each in mj.workspace.blows.waiting], wounds(mj, "Garde")) == ([roll.id], 0)
    defend(mj, roll, "Esquive", [19])
    assert (wounds(mj, "Garde"), arrows(lea)) == (5, quiver - 1)
    with mj:
        mj.workspace.chronicle.set_withdrawn([roll.id], True)
    table.sync()
    assert (wounds(mj, "Garde"), mj.sheet("Garde").value.states, arrows(lea)) == (0, (), quiver)


@pytest.mark.parametrize("turns", [0, 2])
@pytest.mark.parametrize("is_settled", [False, True])
def test_her_second_defence_has_its_rounds_penalty_whenever_she_answers(table, mj, lea, turns, is_settled):
    first, second = (
        mj.roll("attack", "Garde", "Maëlle", weapon="Hallebarde", faces=[10, 6]).roll for _ in "12"
    )
    table.sync()
    defend(lea, first, "Esquive", [7])
    if is_settled:
        table.sync()
    if turns:
        with mj:
            for _ in range(turns):
                mj.workspace.fight.next_turn()
        table.sync()
    defend(lea, second, "Esquive", [9])
    table.sync()
    assert (mj.workspace.blows.latest(second).defence.goal, wounds(mj, "Maëlle")) == (8, 6)


def test_it_meets_the_protection_that_the_mj_gave(table, mj, lea):
    mj.ask("attack", ["Maëlle"], rival="Garde", weapon="Arc court", protection=1)
    table.sync()
    roll = lea.answer([9, 6]).roll
    table.sync()
    defend(mj, roll, "")
    assert wounds(mj, "Garde") == 5


@pytest.mark.parametrize("dealers", [["MJ"], ["Maëlle"], ["MJ", "Maëlle"]])
def test_a_wound_has_one_fainting_test_whoever_deals_it(table, mj, dealers):
    with mj:
        mj.sheet("Maëlle").edit("SE", lambda sheet: replace(sheet, faint_threshold=15))
    table.sync()
    for each in (each for each in table.everyone if each.name in dealers):
        with each, each.workspace.chronicle.caused_by("poison 3"):
            each.sheet("Maëlle").edit("Poison", lambda sheet: wounded(sheet, 10))
    table.sync()
    for each in table.everyone:
        (test,) = (roll for roll in each.workspace.journal.rolls if not roll.withdrawn)
    assert has_state(mj.sheet("Maëlle").value, "unconscious") == (test.outcome == "unconscious")
    assert wounds(mj, "Maëlle") == 10

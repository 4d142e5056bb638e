"""Players see only what was shown to them, at a shared table, on their screen, in posts and in the recap."""

import pytest
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.actions.defending import Threat, defences
from ls_sheet.rules.fight.courage import can_be_terrified
from ls_sheet.rules.fight.fighters import skips_turn
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.states import new_state
from ls_sheet.storage.campaign.folder import PLAYERS
from ls_sheet.storage.journal.file import Journal
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.wording.journal import table_rows
from tests.public_forms import post_of, recap_of
from tests.stress.computers import NPC_PROTECTION

GUARD, MAELLE = "Garde.json", "players/Maëlle.json"


@pytest.fixture
def told(table, mj, lea):
    """Gives all that players can read."""

    def read():
        table.sync()
        with mj:
            entries, screen = mj.journal(), repr(mj.workspace.fight.public_view())
        return "\n".join((lea.shared_bytes().decode(), screen, recap_of(entries), post_of(entries, "text")))

    return read


def show(mj, shown=True):
    with mj:
        mj.workspace.stage.set_shown([GUARD], shown)


def begin(mj, *links):
    with mj:
        mj.workspace.fight.create("Embuscade", [MAELLE, *links])
        mj.workspace.fight.next_turn()


def restart(mj, home=None, hours=0):
    mj.stop()
    mj.home, mj.hours_off = home or mj.home, mj.hours_off + hours
    mj.start().tick()


def test_in_a_shared_fight_only_the_mj_passes_a_players_turns(table, mj, lea):
    begin(mj, GUARD)
    with mj:
        mj.workspace.fight.give_state([MAELLE], State("custom", 3, name="Venin", each_round="fatigue +1"))
    table.sync()

    def after_her_next_turn():
        with lea:
            lea.workspace.next_turn()
            return [each.turns for each in lea.workspace.characters.documents[0].value.states]

    assert after_her_next_turn() == [3]
    with mj:
        mj.workspace.fight.end()
    table.sync()
    assert after_her_next_turn() == [2]


def is_public(mj):
    return not mj.roll("test", "Garde", skill="Ouïe").roll.secret


def edit_guard(mj, **changes):
    with mj:
        mj.sheet("Garde").edit("", lambda sheet: replace(sheet, **changes))


def test_a_roll_for_an_off_stage_traitor_and_any_roll_while_preparing_are_private(mj, lea, told):
    mj.roll("test", "Garde", skill="Ouïe")
    show(mj)
    mj.workspace.secrecy.set_preparing(True)
    mj.roll("test", "Garde", skill="Ouïe")
    mj.roll("test", "Maëlle", skill="Arc")
    mj.wound("Maëlle", 2, "chute")
    assert "Garde" not in told()
    assert [each.comment for each in lea.journal()] == ["chute"]


def test_a_wound_of_an_npc_in_no_encounter_stays_out_of_the_recap_but_shows_once_it_fights(mj, told):
    mj.wound("Garde", 2)
    assert "Garde" not in told()
    begin(mj, GUARD)
    assert {each.name: each.health for each in mj.workspace.fight.public_view().fighters}["Garde"] == "grazed"
    assert "Garde" not in recap_of(mj.journal())


def test_set_aside_wins_over_another_encounter_and_a_restart_until_the_npc_is_shown(mj, told):
    begin(mj, GUARD)
    with mj:
        mj.workspace.fight.set_aside([GUARD], True)
        mj.workspace.fight.create("Plus tard", [GUARD])
    assert not is_public(mj)
    restart(mj)
    refusals = []
    mj.workspace.refused.connect(refusals.append)
    assert mj.workspace.fight.encounter.name == "Embuscade" and not is_public(mj)
    with mj:
        seen_in_the_first_round = mj.journal()[0]
        mj.workspace.fight.end()
        mj.workspace.fight.create("Ailleurs", [MAELLE, GUARD])
        mj.workspace.fight.next_turn()
    assert seen_in_the_first_round.foes == ("Garde",)
    assert not is_public(mj) and "Garde" not in told().replace('"foes":["Garde"]', "", 1)
    assert refusals == [
        "Players don't see Garde, who is set aside in “Embuscade”. Tick “On stage” to show it."
    ]
    show(mj)
    assert is_public(mj) and len(mj.workspace.fight.public_view().fighters) == 2
    with mj:
        mj.workspace.fight.end()
        mj.workspace.fight.choose(mj.workspace.campaign.encounters[0].id)
        mj.workspace.fight.next_turn()
    assert not is_public(mj)


@pytest.mark.parametrize(
    ("kind", "values"), [("winded", {"run": -6}), ("off_balance", {"run": -2, "jump": -1})]
)
def test_a_secret_state_of_the_game_reaches_her_as_its_value(table, mj, lea, told, kind, values):
    quick = {"bonuses": replace(lea.document.value.bonuses, speed=5, agility=3), "athletics_level": 1}
    with mj:
        mj.sheet("Maëlle").edit("", lambda sheet: replace(sheet, **quick))
        mj.workspace.secrecy.toggle_rolling()
        mj.sheet("Maëlle").edit("", lambda sheet: replace(sheet, states=(new_state(kind),)))
    assert kind not in told() and "Secret state" in mj.workspace.campaign.note(MAELLE)
    for action, plain in (("run", 16), ("jump", 13), ("agility", 13)):
        assert lea.roll(action, faces=[10]).roll.own.total == plain + values.get(action, 0)


def test_the_mj_is_told_when_a_secret_state_changes_nothing(mj, told):
    refusals = []
    mj.workspace.refused.connect(refusals.append)
    with mj:
        mj.workspace.secrecy.toggle_rolling()
        mj.sheet("Maëlle").edit("", lambda sheet: replace(sheet, states=(new_state("engaged"),)))
    assert "engaged" not in told() and "Engaged" in refusals[0]


def test_no_request_goes_to_an_id_that_two_sheets_hold(mj):
    with mj:
        CHARACTER.write(mj.shared / "Ysolde.json", replace(mj.sheet("Maëlle").value, name="Ysolde"))
        mj.workspace.roster._work(1000)
    with pytest.raises(UserError, match="Ysolde"):
        mj.ask("test", ["Maëlle"], skill="Arc")
    with mj:
        mj.workspace.twins.look()
        mj.workspace.twins.separate(mj.workspace.twins.pair)
    assert mj.ask("test", ["Maëlle"], skill="Arc")


def test_the_fight_stays_on_stage_while_the_mj_looks_at_another_encounter(mj):
    begin(mj, GUARD)
    with mj:
        mj.workspace.fight.create("Plus tard", [])
    assert is_public(mj) and len(mj.workspace.fight.public_view().fighters) == 2


def test_an_npc_is_shown_until_it_is_hidden_or_the_evening_ends(mj):
    show(mj)
    for _ in range(2):
        restart(mj, hours=4)
        assert is_public(mj)
    show(mj, False)
    assert not is_public(mj)
    show(mj)
    restart(mj, hours=7)
    assert not is_public(mj) and not is_public(mj)


def test_a_second_computer_publishes_nothing_private_and_erases_what_it_hides(mj, told, tmp_path):
    first, second = mj.home, tmp_path / "second computer"
    restart(mj, second)
    restart(mj, first)
    mj.wound("Garde", 2, "poison")
    with mj:
        mj.workspace.chronicle.narrate("Une rumeur")
    assert "Une rumeur" in told()
    restart(mj, second)
    begin(mj, GUARD)
    with mj:
        mj.workspace.chronicle.set_secret([mj.journal()[1].id], True)
    assert "poison" not in told() and "rumeur" not in told()


def test_a_computer_that_is_still_running_erases_what_the_other_has_hidden(mj, told):
    with mj:
        mj.workspace.chronicle.narrate("Une rumeur")
    assert "Une rumeur" in told()
    (entry,) = mj.journal()
    with mj:
        Journal(mj.workspace.journal.file.path).append(
            [Amendment(entry.id, secret=True, order=entry.order + 1)]
        )
    assert "rumeur" not in told()


def test_only_the_value_of_a_secret_state_reaches_a_player(mj, lea, told):
    begin(mj)
    with mj:
        mj.workspace.secrecy.set_rolling(True)
        for state in (
            State("custom", name="Vampirisme", value=-2),
            State("custom", name="Hantise", value=-1),
        ):
            mj.workspace.fight.give_state([MAELLE], state)
        mj.workspace.fight.give_state([MAELLE], State("immune"))
        mj.workspace.secrecy.set_rolling(False)
    assert not any(word in told() for word in ("Vampirisme", "Hantise", "immune"))
    assert lea.roll("test", skill="Arc").roll.throws[0].goal == 13 - 3
    assert [each.states for each in lea.seat.view.fighters] == [()]
    assert all(word in mj.workspace.campaign.note(MAELLE) for word in ("Vampirisme", "Hantise", "Immune"))


@pytest.mark.parametrize("kind", ["paralysed", "dazed", "unconscious", "fleeing", "immune", "no_attack"])
def test_a_secret_state_with_no_value_does_all_that_it_would_in_the_open(mj, told, kind):
    def what_it_does():
        (hers,) = (each for each in mj.workspace.fight.fighters() if each.link == MAELLE)
        found = defences(
            replace(hers.sheet, defence="Arc"), Threat("lights_and_shadows", False), mj.workspace.rules
        )
        can_play = not (hers.absence or skips_turn(hers.sheet))
        return (
            bool(hers.absence),
            can_play,
            [each.nerve_chance for each in found],
            can_be_terrified(hers.sheet),
        )

    begin(mj)
    with mj:
        without = what_it_does()
        mj.workspace.secrecy.set_rolling(True)
        mj.workspace.fight.give_state([MAELLE], State(kind))
        mj.workspace.secrecy.set_rolling(False)
        in_secret = what_it_does()
    assert f'"{kind}"' not in told() and f"'{kind}'" not in told()
    with mj:
        mj.sheet("Maëlle").edit("", lambda sheet: replace(sheet, states=(State(kind),)))
        assert without != in_secret == what_it_does()


def terror(mj):
    show(mj)
    members = [member_of(mj.workspace.characters.sheet(link), link) for link in (MAELLE, GUARD)]
    return mj.workspace.scenes, mj.workspace.scenes.start(SCENES["terror"], members, {}).id


def test_hiding_a_scenes_roll_hides_its_round_and_its_states(mj, told):
    with mj:
        scenes, key = terror(mj)
        hers, _ = scenes.play_round(key, [100, 100])
        mj.workspace.chronicle.set_secret([hers.id], True)
        assert scenes.run(key).steps[-1].secret and not mj.sheet("Maëlle").value.states
        assert [each.secret for each in mj.sheet("Garde").value.states] == [True]
        mj.workspace.undo_stack.undo()
        mj.workspace.undo_stack.redo()
        assert not mj.sheet("Maëlle").value.states
        mj.workspace.chronicle.set_secret([hers.id], False)
        assert not scenes.run(key).steps[-1].secret
        assert [each.kind for each in mj.sheet("Maëlle").value.states] == ["no_attack"]


def test_a_secret_streak_or_immunity_shows_in_no_later_roll(mj):
    secrecy = mj.workspace.secrecy
    with mj:
        scenes, key = terror(mj)
        secrecy.set_rolling(True)
        scenes.play_round(key, [1, 1])
        mj.workspace.fight.give_state([GUARD], State("immune"))
        secrecy.set_rolling(False)
        mj.roll("moral", "Garde", faces=[1])
        assert mj.roll("fright", "Garde").roll.secret
        scenes.play_round(key, [1, 1])
    entries = mj.journal()
    assert "terror_streak" in repr(entries[-1])
    secrecy.set_masked(True)
    for text in (
        repr(list(map(secrecy.shown_entry, entries))),
        str(list(table_rows(entries))),
        post_of(entries, "text"),
    ):
        assert "streak" not in text and "required" not in text


def test_a_player_gets_her_own_dice_and_a_word_for_their_effect(table, mj, lea, told):
    begin(mj, GUARD)
    table.sync()
    with lea:
        lea.seat.set_aim(lea.document, "Garde")
    lea.roll("attack", weapon="Arc court", faces=[10, 5])
    table.sync()
    with mj:
        mj.workspace.blows.play_defaults()
        assert mj.sheet("Garde").value.difficulty.health.value == 5 - NPC_PROTECTION
    told()
    for each in table.everyone:
        assert recap_of(each.journal()).splitlines()[-1:] == [
            "- Maëlle – Arc court → Garde: Success, 5 damage · a wound (10 against 13)",
        ]


def test_reinforcements_arrive_hidden_in_one_step(mj, told):
    begin(mj)
    with mj:
        mj.workspace.fight.add([GUARD])
    assert "Garde" not in told()
    show(mj)
    assert "Garde" in told()


def test_an_npc_moved_to_the_players_leaves_its_secret_states_in_the_notes(mj, told):
    edit_guard(mj, states=(State("custom", name="Possédé", secret=True),))
    with mj:
        (link,) = mj.workspace.files.move([GUARD], PLAYERS)
    assert "Possédé" in mj.workspace.campaign.note(link) and "Possédé" not in told()


@pytest.mark.parametrize("she_leads", [True, False])
def test_her_part_of_a_contest_is_public_against_someone(mj, lea, told, she_leads):
    sides = [("Maëlle", "Discrétion"), ("Garde", "Ouïe")][:: 1 if she_leads else -1]
    roll = mj.roll(
        "opposed", sides[0][0], sides[1][0], skill=sides[0][1], against=sides[1][1], faces=[5, 5]
    ).roll
    assert "Garde" not in told() and "Ouïe" not in told()
    assert recap_of(lea.journal()).splitlines()[-1].endswith("Discrétion: Loss (against someone)")
    with mj:
        mj.workspace.journal.amend([Amendment(roll.id, unseen=())])
    told()
    assert recap_of(lea.journal()) == recap_of(mj.journal()) and "Garde" in recap_of(lea.journal())


def test_players_read_the_public_name_until_the_true_one_is_revealed(table, mj, lea, told):
    edit_guard(mj, public_name="La femme en rouge")
    begin(mj, GUARD)
    mj.roll("attack", "Maëlle", "Garde", weapon="Arc court")
    mj.ask("opposed", ["Maëlle"], rival="Garde", skill="Discrétion", against="Ouïe")
    assert "Garde" not in told()
    lea.answer()
    with lea:
        lea.seat.set_aim(lea.document, "La femme en rouge")
    lea.roll("attack", weapon="Arc court", faces=[10, 5])
    assert "Garde" not in told() and "Arc court → La femme en rouge" in recap_of(lea.journal())
    assert mj.workspace.journal.rolls[0].others == ("Garde",)
    with mj:
        mj.workspace.stage.reveal_names([GUARD])
    assert is_public(mj) and "Garde – Ouïe" in told()


def test_counting_a_round_for_the_states_does_not_begin_a_prepared_ambush(mj):
    with mj:
        mj.workspace.fight.create("Embuscade", [GUARD])
        mj.workspace.next_turn(may_begin=False)
    assert not is_public(mj)


def test_revealing_her_blow_does_not_name_its_off_stage_target(mj, lea, told):
    roll = mj.roll("attack", "Maëlle", "Garde", weapon="Arc court", faces=[10, 6]).roll
    with mj:
        mj.workspace.blows.play_defaults()
        for secret in (True, False):
            mj.workspace.chronicle.set_secret([roll.id], secret)
    assert "Garde" not in told() and "against someone" in recap_of(lea.journal())


def test_a_new_npc_does_not_take_the_place_of_a_deleted_one_that_was_shown(mj):
    show(mj)
    with mj:
        sheet = replace(mj.sheet("Garde").value, id="another")
        mj.workspace.delete_characters([GUARD])
        assert mj.workspace.stage.links.isdisjoint(mj.workspace.files.add("New", [sheet], ""))


def test_her_defence_against_an_off_stage_attacker_is_public(mj, lea, told):
    roll = mj.roll("attack", "Garde", "Maëlle", weapon="Hallebarde", defence="Discrétion", faces=[10, 4]).roll
    assert "Maëlle" not in recap_of(lea.journal())
    with mj:
        mj.workspace.blows.play_default(roll.id, [10])
    assert "Garde" not in told() and "Hallebarde" not in told()
    assert recap_of(lea.journal()).splitlines()[-1] == "- Maëlle – Discrétion: Success (against someone)"
    with mj:
        mj.workspace.journal.amend([Amendment(roll.id, unseen=())])
    assert "Garde – Hallebarde" in told() and recap_of(lea.journal()) == recap_of(mj.journal())


def test_a_line_of_several_moves_keeps_their_audience(mj, told):
    edit_guard(mj, public_name="La femme en rouge")
    for _ in range(2):
        with mj, mj.workspace.chronicle.as_one("Piège"):
            mj.wound("Garde", 1)
        show(mj)
    assert [(each.secret, each.is_concealed) for each in mj.journal()] == [(True, False), (False, False)]
    assert "Garde" not in told() and "La femme en rouge" in told()

"""One journal across several computers."""

import shutil
import time

import pytest
from msgspec.structs import replace

from ls_sheet.app.remote import seat as seat_module
from ls_sheet.app.rolling.roller import Request
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.evenings import evenings
from ls_sheet.rules.journal.events import Move, Narration
from ls_sheet.rules.journal.public import public_entries
from ls_sheet.rules.journal.recap import story
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.storage.journal import sync as journal_sync
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.remote.folder import TABLE
from tests.stress.computers import NPC_HIT_POINTS, NPC_SKILL, SECRET_TARGET, Computer, common_form, hero


def ids(computer):
    return [entry.id for entry in computer.journal()]


def narrate(mj, text):
    with mj:
        mj.workspace.chronicle.narrate(text)
    return mj.journal()[-1].id


def test_rolls_and_narration_reach_everyone_in_one_order(table, mj, lea, paul):
    narrate(mj, "Le pont craque.")
    typed = lea.roll("test", skill="Arc", faces=[7]).roll
    paul.roll("test", skill="Discrétion")
    table.sync()
    assert len(ids(mj)) == 3
    assert ids(mj) == ids(lea) == ids(paul)
    assert [each.id for each in paul.workspace.journal.entries] == ids(paul)[::-1]
    assert [(each.author, each.typed) for each in paul.journal() if each.id == typed.id] == [("Léa", True)]
    assert [each.id for each in story(public_entries(mj.journal()))] == ids(mj)


@pytest.mark.parametrize("most_repeated", [200, 0])
def test_someone_offline_plays_on_and_catches_up(table, mj, lea, paul, monkeypatch, most_repeated):
    monkeypatch.setattr(journal_sync, "_MOST_REPEATED", most_repeated)
    for _ in range(3):
        for each in (lea, paul):
            last = each.roll("test", skill="Arc").roll
        with paul:
            paul.workspace.journal.amend([Amendment(last.id, comment="de justesse")])
        table.sync(mj, paul, rounds=1)
    assert len(ids(mj)) == 3
    table.sync()
    assert len(ids(mj)) == 6
    assert len({repr(list(map(common_form, each.journal()))) for each in table.everyone}) == 1
    assert [each.comment for each in mj.journal() if each.who == "Bran"] == ["de justesse"] * 3


def test_a_very_late_roll_finds_its_place_in_a_long_journal(table, mj, lea, paul):
    with mj:
        mj.workspace.journal.add(Narration(text=f"Avant {number}") for number in range(700))
    table.sync()
    late = lea.roll("test", skill="Arc").roll
    with mj:
        mj.workspace.journal.file.observe(late.order)
        mj.workspace.journal.add(Narration(text=f"Après {number}") for number in range(300))
    table.sync(rounds=4)
    assert (len(ids(mj)), ids(mj).index(late.id)) == (1001, 700)
    assert ids(mj) == ids(lea) == ids(paul)


def test_clocks_hours_apart_keep_the_order_the_evening_and_who_was_heard(make_table):
    table = make_table(hours_off={"Maëlle": -7, "Bran": 9})
    made = []
    for each in (*table.players, *table.players):
        made.append(narrate(table.mj, "Et ensuite ?"))
        table.sync(rounds=1)
        made.append(each.roll("test", skill="Arc").roll.id)
        table.sync(rounds=1)
    assert all(ids(each) == made for each in table.everyone)
    assert len(list(evenings(table.mj.journal()[::-1]))) == 1
    heard = {each.player: each.heard / 1000 for each in table.mj.seat.people.values()}
    assert heard == pytest.approx({"Léa": time.time(), "Paul": time.time()}, abs=60)


def test_a_kill_before_sending_loses_nothing(table, mj, lea):
    roll = lea.roll("test", skill="Arc").roll
    lea.stop(killed=True)
    lea.start()
    table.sync()
    assert ids(mj) == ids(lea) == [roll.id]


def test_what_was_journaled_before_sharing_stays_private(table, mj, lea):
    shutil.rmtree(mj.table)
    with mj:
        mj.workspace.watched.poll()
    assert mj.seat is None
    narrate(mj, "Notes de préparation")
    with mj:
        mj.workspace.sharing.share()
    mj.tick()
    assert b"paration" not in mj.shared_bytes()


def test_hidden_and_withdrawn_entries_leave_the_players_journals(table, mj, lea, paul):
    told, roll = narrate(mj, "Le duc est le traître."), lea.roll("test", skill="Arc").roll.id
    table.sync()
    with mj:
        mj.workspace.chronicle.set_secret([told], True)
    with lea:
        lea.workspace.chronicle.set_withdrawn([roll], True)
    table.sync()
    assert (ids(paul), ids(lea), paul.workspace.journal.entries) == ([], [roll], [])
    assert {each.id: (each.secret, each.withdrawn) for each in mj.journal()} == {
        told: (True, False),
        roll: (False, True),
    }
    assert b"Le duc" not in paul.shared_bytes()
    with mj:
        mj.workspace.chronicle.set_secret([told], False)
        mj.workspace.chronicle.set_withdrawn([roll], False)
    table.sync()
    assert ids(paul) == ids(lea) == ids(mj)


def test_a_secret_roll_arrives_only_once_it_is_revealed(table, mj, lea):
    mj.workspace.secrecy.set_rolling(True)
    roll = mj.roll("agility", "Maëlle", target=SECRET_TARGET, secret_target=True).roll
    table.sync()
    assert roll.id.encode() not in lea.shared_bytes()
    with mj:
        mj.workspace.chronicle.set_secret([roll.id], False)
    table.sync()
    assert [(each.outcome, each.throws[0].goal) for each in lea.journal()] == [("failure", None)]
    with mj:
        mj.workspace.journal.amend([Amendment(roll.id, secret_target=False)])
    table.sync()
    assert lea.journal()[0].throws[0].goal == SECRET_TARGET


def test_npcs_show_only_once_they_fight_and_never_their_figures(table, mj, lea):
    fight = mj.workspace.fight
    with mj:
        fight.create("Embuscade du duc", ["Garde.json", "players/Maëlle.json"])
    mj.wound("Garde", 2)
    table.sync()
    assert (ids(lea), lea.seat.view.fighters) == ([], ())
    with mj:
        fight.give_turn("players/Maëlle.json")
    mj.wound("Garde", 5)
    mj.roll("attack", "Garde", "Maëlle", weapon="Hallebarde")
    table.sync()
    assert [type(each).__name__ for each in lea.journal()] == ["NewRound", "Effect", "Roll"]
    assert {each.name: each.health for each in lea.seat.view.fighters} == {
        "Garde": "grazed",
        "Maëlle": "unhurt",
    }
    assert (lea.turns, table.players[1].turns) == (["Maëlle"], [])
    for secret in (f":{NPC_SKILL}", f":{NPC_HIT_POINTS}", "Embuscade", mj.sheet("Garde").value.id):
        assert secret.encode() not in lea.shared_bytes()


def moves(computer):
    return [(each.who, each.amount, each.comment) for each in computer.journal() if isinstance(each, Move)]


def test_a_wound_is_told_with_its_reason_and_journaled_once(table, mj, lea):
    mj.wound("Maëlle", 4, "flèche")
    table.sync()
    assert [(each.who, each.moved_by, each.why) for each in lea.news] == [("MJ", 4, "flèche")]
    lea.wound("Maëlle", -1, "pansement")
    table.sync()
    assert [(each.who, each.moved_by, each.why) for each in mj.news] == [("Léa", -1, "pansement")]
    assert all(
        moves(each) == [("Maëlle", 4, "flèche"), ("Maëlle", -1, "pansement")] for each in table.everyone
    )


def test_the_reason_of_a_secret_edit_stays_out_of_her_file(table, mj, lea):
    mj.workspace.secrecy.set_rolling(True)
    mj.wound("Maëlle", 4, "poison")
    table.sync()
    assert (lea.document.value.difficulty.health.value, ids(lea)) == (4, [])
    assert b"poison" not in lea.shared_bytes()


def test_a_sheet_edited_by_hand_is_merged_like_any_other(table, mj, lea):
    mj.wound("Maëlle", 2)
    table.sync()
    lea.stop()
    path = lea.shared / "Maëlle.json"
    path.write_text(path.read_text("utf-8").replace('"value": 2', '"value": 5', 1), "utf-8")
    mj.wound("Maëlle", 6)
    table.sync(rounds=5)
    assert CHARACTER.read(path).value.difficulty.health.value == 11
    assert [(each.who, each.change.after) for each in mj.news] == [("", 11)]


def test_each_sheet_has_its_own_tables_rules_and_journal(make_table, tmp_path):
    first, second = make_table(names=["Maëlle"]), make_table(names=["Maëlle"])
    for table, limit in ((first, 18), (second, 15)):
        with table.mj:
            table.mj.workspace.set_rules(replace(table.mj.workspace.rules, difficulty_limits=(limit,)))
        table.sync()
    second.players[0].stop()
    lea = first.players[0]
    CHARACTER.write(tmp_path / "alone.json", hero("Maëlle"))
    with lea:
        workspace = lea.workspace
        paths = (lea.document.path, second.players[0].shared / "Maëlle.json", tmp_path / "alone.json")
        # One character, with one id, in three places.
        documents = list(map(workspace.characters.open, paths))
        made = workspace.roller.roll(
            [Request(ACTIONS["test"], (each,), {"skill": "Arc"}) for each in documents]
        )
        members = [member_of(documents[1].value, workspace.characters.link(documents[1]))]
        run = workspace.scenes.start(SCENES["terror"], members, {})
        assert workspace.scenes.situation(run).rules.difficulty_limits == (15,)
        (in_scene,) = workspace.scenes.play_round(run.id)
        for seat in workspace.tables.seats:
            seat.poll()
            seat.send()
    assert [each.roll.throws[0].dice for each in made] == [f"1D20 sf.{limit}+" for limit in (18, 15, 20)]
    first.sync()
    second.sync()
    assert (ids(first.mj), ids(second.mj)) == ([made[0].roll.id], [made[1].roll.id, in_scene.id])


def test_a_sheet_sits_down_and_stands_up_with_the_folder(opened, player, tmp_path):
    document = player.characters.documents[0]
    assert player.tables.seat_of(document) is None
    (tmp_path / TABLE).mkdir()
    player.watched.poll()
    player.tables.seat_of(document).poll()
    assert len(list((tmp_path / TABLE).iterdir())) == 1
    shutil.rmtree(tmp_path / TABLE)
    player.watched.poll()
    assert (player.tables.seats, (tmp_path / TABLE).exists()) == ([], False)


def test_a_copied_data_folder_on_one_sheet_shares_no_file(table, mj, lea, tmp_path):
    twin = Computer(tmp_path / "twin", "Maëlle")
    shutil.copytree(lea.home, twin.home)
    twin.shared = lea.shared
    twin.start()
    rolls = [each.roll("test", skill="Arc").roll.id for each in (lea, twin)]
    twin.tick()
    table.sync()
    twin.tick()
    assert twin.seat._writer.last_page != lea.seat._writer.last_page
    assert sorted(ids(mj)) == sorted(ids(twin)) == sorted(ids(lea)) == sorted(rolls)
    twin.stop()


def test_an_idle_table_writes_once_a_minute(table, monkeypatch):
    writes, start = [], time.monotonic()
    for each in table.everyone:
        write = each.seat._writer.write
        each.seat._writer.write = lambda presence, name=each.name, write=write: (
            writes.append(name),
            write(presence),
        )
    for second in range(0, 200, 10):
        monkeypatch.setattr(seat_module.time, "monotonic", lambda now=start + second: now)
        table.sync(rounds=1)
    assert sorted(writes) == sorted(["MJ", "Maëlle", "Bran"] * 3)


def test_a_page_that_is_deleted_is_written_again(table, mj, lea):
    narrate(mj, "La nuit tombe.")
    mj.tick()
    for page in mj.table.glob("mj-*"):
        page.unlink()
    with mj:
        mj.seat.send(always=True)
    table.sync()
    assert [type(each) for each in lea.journal()] == [Narration]


def test_an_entry_hidden_after_a_restart_leaves_the_shared_folder(table, mj, lea, paul):
    paul.stop()
    told, kept = narrate(mj, "Le duc est le traître."), narrate(mj, "La nuit tombe.")
    table.sync()
    mj.stop()
    mj.start()
    with mj:
        mj.workspace.chronicle.set_secret([told], True)
    table.sync()
    assert b"Le duc" not in lea.shared_bytes()
    paul.start()
    table.sync()
    assert (ids(mj), ids(lea), ids(paul)) == ([told, kept], [kept], [kept])


@pytest.mark.parametrize("closed", [0, 1])
def test_a_change_made_while_a_program_was_closed_is_told_once(table, closed):
    away, other = table.everyone[closed], table.everyone[1 - closed]
    away.wound("Maëlle", 1)
    table.sync()
    away.stop()
    other.wound("Maëlle", 4, "flèche")
    table.sync()
    for _ in range(2):
        away.start()
        table.sync()
        away.stop()
    assert [(each.moved_by, each.why) for each in away.news] == [(4, "flèche")]


@pytest.mark.parametrize("closed", [[0], [1], [0, 1]])
def test_both_are_told_of_like_moves_though_a_program_was_closed(table, mj, lea, closed):
    for each in (mj, lea):
        each.wound("Maëlle", 4, "flèche" if each is mj else "")
        each.tick()
    for place in closed:
        table.everyone[place].stop()
    for place in closed:
        table.sync()
        table.everyone[place].start()
    table.sync(rounds=5)
    assert [len(each.sheet("Maëlle").file.doubles) for each in (mj, lea)] == [1, 1]
    assert all(sorted(moves(each)) == [("Maëlle", 4, ""), ("Maëlle", 4, "flèche")] for each in table.everyone)


def test_nobody_meets_herself_after_a_restart(table, mj, lea):
    for each in (mj, lea):
        each.stop(killed=True)
        each.start()
        with each:
            each.seat.send()
    table.sync()
    met = [sorted(person.player for person in each.seat.people.values()) for each in (mj, lea)]
    assert met == [["Léa", "Paul"], ["MJ", "Paul"]]

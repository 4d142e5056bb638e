import math
import os
import statistics

import pytest
from msgspec.structs import replace

from ls_sheet.dice.sources import RandomFaces, TypedFaces
from ls_sheet.messages import UserError
from ls_sheet.rules.actions.fainting import wounded
from ls_sheet.rules.fight.fighters import fighter
from ls_sheet.rules.fight.forecast import forecaster
from ls_sheet.rules.fight.forecast.forecaster import Forecaster
from ls_sheet.rules.fight.forecast.lacks import lacks
from ls_sheet.rules.fight.forecast.profiles import Profiles
from ls_sheet.rules.fight.tactics import choose_attack
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.edits import with_item_changed
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.wording.language import say, say_error
from tests.rules.fight.cast import RULES, sheet, sides
from tests.rules.fight.die_by_die import RealFight

# Raise it for a finer comparison.
REAL_FIGHTS = int(os.environ.get("LS_SHEET_REAL_FIGHTS", 200))
BOMB = Item("Bombe", damage="1", sure_hit=True)


def bomber(hit_points=1, initiative=0, **fields):
    """It deals exactly 1 in each turn, so a fight between bombers has no chance in it."""
    fields = {"items": (BOMB,), "characteristics": {"Initiative": initiative}} | fields
    return Character(name="Artificier", game="lights_and_shadows", hit_points=hit_points, **fields)


def forecast(fighters, fights=20, rules=RULES, **options):
    return Forecaster(fighters, rules, fights=fights, seed=1, **options).refine()


def changed(who, **fields):
    return replace(sheet(who), **fields)


def placed(who, **fields):
    return fighter(replace(who.participant, **fields), who.sheet)


CURSED = changed("guenievre", states=(State("custom", 2, -8, name="Malédiction"),), hit_points=14)
FROZEN = changed("spadassin", states=(State("paralysed", 2),))
MATCHES = {
    "parries, dodges and fainting": (["guenievre"], ["spadassin", "ogre"], {}),
    "states that run out, under house rules": (
        [CURSED, changed("spadassin", defence="Rapière")],
        [FROZEN, "spadassin"],
        {"initiative_formula": "1D10+Initiative", "defence_penalty": 6, "legendary_threshold": 0},
    ),
    "poisons, one of which runs out": (
        [changed("guenievre", states=(State("custom", 3, name="Venin", each_round="pv -1d4"),))],
        [changed("spadassin", states=(State("custom", name="Feu", each_round="coup 1d4"),)), "spadassin"],
        {},
    ),
    "terror, outnumbered and tied parries": (
        [changed("vega", moral=70), changed("vega", defence="Parade", moral=45, hit_points=12)],
        [changed("rodeur", hit_points=10), "drone", "drone", "drone"],
        {"initiative_formula": "1D20+Bvit", "outnumbered_ratio": 1, "terror_penalty": 25},
    ),
}


@pytest.mark.parametrize(("party", "foes", "house"), MATCHES.values(), ids=MATCHES)
def test_it_agrees_with_fights_played_die_by_die(party, foes, house):
    fighters, rules, source = sides(party, foes), replace(RULES, **house), RandomFaces(5)
    expected = forecast(fighters, 10_000, rules)
    fights = [RealFight(fighters, rules, ("focus", "spread"), source) for _ in range(REAL_FIGHTS)]
    wins, rounds = zip(*(each.play() for each in fights), strict=True)
    downs = [[bool(each.by_link[link].absence) for each in fights] for link in expected.down]
    figures = (expected.outcomes["win"], expected.rounds, *expected.down.values())
    assert 0.1 < expected.outcomes["win"] < 0.9
    for figure, sample in zip(figures, (wins, rounds, *downs), strict=True):
        error = statistics.pstdev(sample) * math.sqrt(1 / REAL_FIGHTS + 1 / expected.fights)
        assert statistics.fmean(sample) == pytest.approx(figure, abs=3.5 * error + 2 / REAL_FIGHTS)


def test_the_order_is_by_initiative_then_as_given_and_whoever_lacks_it_is_last():
    assert forecast(sides([bomber()], [bomber()])).outcomes["win"] == 1
    assert forecast(sides([bomber()], [bomber(initiative=1)])).outcomes["loss"] == 1
    assert forecast(sides([bomber(characteristics={})], [bomber(initiative=-5)])).outcomes["loss"] == 1
    hero, foe = sides([bomber()], [bomber(initiative=9)])
    assert forecast([placed(hero, initiative=10), foe]).outcomes["win"] == 1


@pytest.mark.parametrize(("turns", "rounds"), [(None, 3), (1, 7)])
def test_a_poison_wounds_as_its_bearers_turn_begins(turns, rounds):
    poisoned = bomber(10, states=(State("custom", turns, name="Venin", each_round="pv -2, santé +1"),))
    result = forecast(sides([bomber(50)], [poisoned]))
    assert (result.outcomes["win"], result.rounds) == (1, rounds)


def test_a_poison_has_already_acted_in_the_turn_under_way():
    hero, foe = sides([bomber(states=(State("custom", name="Venin", each_round="pv -1"),))], [bomber()])
    assert forecast([hero, foe]).outcomes["loss"] == 1
    assert forecast([hero, foe], acting=hero.link).outcomes["win"] == 1


def test_a_fight_under_way_keeps_its_order_and_its_turn():
    hero, foe = (placed(each, played=True) for each in sides([bomber(2, initiative=9)], [bomber(2)]))
    result = forecast([hero, foe], acting=foe.link)
    # The foe ends this round. The hero opens the next, and the foe's second blow comes before hers.
    assert (result.outcomes["loss"], result.rounds) == (1, 2)
    assert forecast([foe, hero], acting=hero.link).outcomes["loss"] == 0
    assert forecast([foe, hero], acting=hero.link, has_attacked=True).outcomes["loss"] == 1


@pytest.mark.parametrize(("counting", "rounds"), [(True, 2), (False, 3)])
def test_a_state_given_during_its_bearers_turn_also_takes_the_next(counting, rounds):
    frozen = bomber(9, states=(State("paralysed", 1, counting=counting),))
    hero, foe = sides([frozen], [bomber()])
    assert forecast([hero, foe], acting=hero.link).rounds == rounds


@pytest.mark.parametrize(("turns", "outcome", "rounds"), [(1, "win", 3), (2, "loss", 3), (None, "loss", 3)])
def test_a_skipped_turn_counts_for_the_state_that_skips_it(turns, outcome, rounds):
    result = forecast(sides([bomber(3, states=(State("paralysed", turns),))], [bomber(2)]))
    assert (result.outcomes[outcome], result.rounds) == (1, rounds)


def test_only_those_in_play_take_part():
    hero, *foes = sides([bomber(9)], [bomber(), wounded(bomber(), 1), bomber(99), bomber(99)])
    result = forecast([hero, *foes[:2], placed(foes[2], aside=True), placed(foes[3], side="neutral")])
    assert (result.rounds, result.down) == (1, {"0": 0, "1": 1, "2": 1})
    with pytest.raises(UserError) as refusal:
        forecast([hero, foes[0], placed(foes[2], side="third")])
    assert "Artificier" in say_error(refusal.value)
    with pytest.raises(UserError):
        forecast([hero, foes[1]])


def test_a_fight_that_cannot_end_is_a_stalemate_and_stops_early(monkeypatch):
    monkeypatch.setattr(forecaster, "_USUAL_TURNS", 2000)
    monkeypatch.setattr(forecaster, "_BYTES_A_TURN", 10**9)
    last_bomb = bomber(5, items=(replace(BOMB, ammunition="Bombe"),))
    result = forecast(sides([last_bomb], [bomber(2, items=())]), fights=None)
    assert (result.fights, result.outcomes["stalemate"], result.rounds) == (10, 1, 100)
    assert result.margin(1.0) == pytest.approx(0.2775, abs=1e-4)


def test_batches_and_dropped_tables_change_no_figure(monkeypatch):
    fighters = sides(["guenievre"], ["spadassin", "spadassin"])
    whole = forecast(fighters, 40)
    monkeypatch.setattr(forecaster, "_MOST_BYTES", 20_000)
    batches = Forecaster(fighters, RULES, fights=40, seed=1)
    results = [batches.refine(0) for _ in range(40)]
    assert ([each.fights for each in results], batches.is_done) == (list(range(1, 41)), True)
    assert results[-1] == whole


def test_shared_profiles_change_no_figure_and_serve_wounded_copies():
    profiles, fighters = Profiles(RULES), sides(["guenievre"], ["spadassin", wounded(sheet("spadassin"), 5)])
    forecast(sides([wounded(sheet("guenievre"), 9)], ["spadassin"]), profiles=profiles)
    assert forecast(fighters, profiles=profiles) == forecast(fighters)
    assert profiles.of(fighters[1].sheet) is profiles.of(fighters[2].sheet)


def test_ammunition_counts_wherever_its_container_is():
    quiver, arrows = Item("Carquois"), Item("Flèches", quantity=2, place="stored", inside="Carquois")
    archer = bomber(9, items=(replace(BOMB, ammunition="Flèches"), quiver, arrows))
    assert forecast(sides([archer], [bomber(2)])).outcomes["win"] == 1
    assert forecast(sides([archer], [bomber(3)])).outcomes["loss"] == 1


@pytest.mark.parametrize(
    ("fields", "what", "is_fatal", "words"),
    [
        ({"hit_points": None}, "hit_points", True, "no hit points"),
        ({"items": (replace(BOMB, place="stored"),)}, "weapon", False, "no weapon"),
        ({"items": (replace(BOMB, ammunition="Poudre"),)}, "weapon", False, "no weapon"),
        ({"items": (Item("Arc", skill="Tir", damage="1D6"),)}, "weapon", False, "“Tir”"),
        ({"items": (replace(BOMB, damage="100D100"),)}, "weapon", True, "too many totals"),
        ({"defence": "Esquive"}, "defence", False, "“Esquive”"),
    ],
)
def test_whoever_lacks_something_is_named(fields, what, is_fatal, words):
    (lack,) = lacks(replace(bomber(), **fields), RULES)
    assert (lack.what, lack.is_fatal) == (what, is_fatal)
    assert "Artificier" in say(lack.text) and words in say(lack.text)


def test_the_tactics_choose_the_weakest_and_the_weapon_that_hurts_most():
    def choice(attacker, *enemies, tactic="focus", faces=()):
        fighters = sides([attacker], enemies)
        chosen = choose_attack(fighters[0], fighters, tactic, RULES, TypedFaces(faces))
        return chosen and (chosen.target.link, *chosen.given.values())

    assert choice("spadassin", "guenievre", "ogre", "ogre") == ("2", "Arbalète", False)
    assert choice("spadassin", "guenievre", "ogre", tactic="spread", faces=[1])[0] == "1"
    plated = with_item_changed(sheet("guenievre"), 2, protection=9)
    assert choice(with_item_changed(sheet("spadassin"), 2, quantity=0), plated) == ("1", "Rapière", True)
    terrified = changed("vega", states=(State("no_attack"),))
    assert (choice(terrified, "rodeur"), choice(terrified, "rodeur", "vega")[0]) == (None, "2")

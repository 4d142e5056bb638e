import pytest
from msgspec.structs import replace

from ls_sheet.messages import msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.text import compose, fold, whole_number
from ls_sheet.wording import numbers
from ls_sheet.wording.help import rule_text
from ls_sheet.wording.language import in_language, say, set_language, system_language, trn
from ls_sheet.wording.scenes import counters_text
from tests.rules.playing import TIRED, Play


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "br:fr:en", "LANG": "en_GB"}, "fr"),
        ({"LANG": "de_DE"}, "en"),
    ],
)
def test_the_systems_language(monkeypatch, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == expected


def test_users_text_is_neither_translated_nor_filled_in():
    set_language("fr")
    assert say("Success") == "Success"
    assert say(msg("“{text}”", text="{text} %s")).count("{text} %s") == 1
    assert (in_language({"en": "a", "fr": "b"}), in_language({"fr": "", "en": "a"}), in_language({})) == (
        "b",
        "a",
        "",
    )


def test_plurals():
    assert [trn("{count} die", "{count} dice", count) for count in (0, 1, 2)] == ["0 dice", "1 die", "2 dice"]


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0"),
        (1e-9, "<0,1"),
        (0.0525, "5,3"),
        (0.6, "60"),
        (0.9999, ">99,9"),
        (1 - 1e-13, "100"),
        (1, "100"),
    ],
)
def test_percentages_never_round_to_certainty(chance, text):
    set_language("fr")
    assert numbers.percent(chance) == f"{text}\xa0%"


def test_numbers():
    assert (numbers.signed(0), numbers.signed(-2), numbers.decimal(-0.01), numbers.decimal(10, 0)) == (
        "+0",
        "−2",
        "0",
        "10",
    )
    ranges = [numbers.value_range(*ends) for ends in ((None, 5), (6, 10), (16, None), (2, 2), (-3, -1))]
    assert ranges == ["≤\xa05", "6–10", "16+", "2", "−3 … −1"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("−2", -2),
        ("+ 3", 3),
        ("\xa01\u202f000 ", 1000),
        ("12,0", 12),
        ("1,000", None),
        ("1 2", None),
        ("²", None),
        ("", None),
    ],
)
def test_typed_numbers(text, value):
    assert whole_number(text) == value


def test_accents_stay_with_their_letters_in_a_long_text():
    for offset in range(45):
        assert compose("a" * offset + "e\u0301" * 100) == "a" * offset + "é" * 100
    assert fold("  Cœur  d’OUÏE ") == "coeur d'ouie"


def test_help_quotes_the_house_rules():
    rules = replace(default_rules(), difficulty_limits=(20, 12), legendary_threshold=-7, critical_locks=False)
    assert "20, 12" in rule_text(ACTIONS["test"], rules)
    assert "−7 or under is legendary" in rule_text(ACTIONS["test"], rules)
    assert "Above 20" in rule_text(ACTIONS["hack"], default_rules())
    assert "Above 20" not in rule_text(ACTIONS["hack"], rules)


def test_a_scene_mentions_minor_counters_only_when_they_count():
    play = Play("swim", rules=TIRED, distance=9)
    assert counters_text(play.scene, play.situation, play.moment) == "Metres left: 9"
    play.round(99)
    assert (
        counters_text(play.scene, play.situation, play.moment) == "Metres left: 9 · Rounds under (Ysolde): 1"
    )

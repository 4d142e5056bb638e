"""What each outcome is called, and whether it is good news."""

from collections.abc import Mapping
from typing import Literal

from ls_sheet.messages import Message, msg

Tone = Literal["great", "good", "neutral", "bad", "awful"]
TIER_PREFIX = "tier_"
_TIER_TONES: tuple[tuple[int, Tone], ...] = ((10, "great"), (50, "good"), (75, "neutral"), (90, "bad"))

_OUTCOMES: dict[str, tuple[Message, Tone]] = {
    "rolled": (msg("Rolled"), "neutral"),
    "used": (msg("Used"), "good"),
    "legendary": (msg("Legendary"), "great"),
    "critical": (msg("Critical"), "great"),
    "special": (msg("Special"), "great"),
    "success": (msg("Success"), "good"),
    "failure": (msg("Failure"), "bad"),
    "fumble": (msg("Fumble"), "awful"),
    "win": (msg("Win"), "good"),
    "draw": (msg("Draw"), "neutral"),
    "loss": (msg("Loss"), "bad"),
    "fall": (msg("Fall"), "awful"),
    "hang": (msg("Hanging on"), "bad"),
    "clear": (msg("Cleared"), "good"),
    "perfect": (msg("Perfect"), "great"),
    "stay": (msg("No progress"), "bad"),
    "up_one": (msg("One height"), "good"),
    "up_two": (msg("Two heights"), "great"),
    "paralysed": (msg("Paralysed"), "bad"),
    "flees": (msg("Flees"), "awful"),
    "conscious": (msg("Conscious"), "good"),
    "unconscious": (msg("Unconscious"), "awful"),
    "not_required": (msg("No test needed"), "good"),
    "ongoing": (msg("Still going"), "neutral"),
    "caught": (msg("Caught"), "bad"),
    "escaped": (msg("Escaped"), "good"),
    "widens": (msg("Pulls away"), "good"),
    "holds": (msg("Same gap"), "neutral"),
    "closes": (msg("Loses ground"), "bad"),
    "split": (msg("Some caught, some escaped"), "neutral"),
    "drowning": (msg("Drowning"), "awful"),
    "arrived": (msg("Arrived"), "good"),
    "fallen": (msg("Fallen"), "awful"),
    "finished": (msg("Finished"), "good"),
}


def outcome_label(outcome: str) -> Message:
    if outcome.startswith(TIER_PREFIX):
        return msg("Tier {limit}", limit=outcome.removeprefix(TIER_PREFIX))
    # A journal that a later version wrote may hold outcomes that this one has never seen.
    return _OUTCOMES.get(outcome, _OUTCOMES["rolled"])[0]


def success_chance(odds: Mapping[str, float]) -> float:
    return sum(chance for outcome, chance in odds.items() if outcome_tone(outcome) in ("great", "good"))


def outcome_tone(outcome: str) -> Tone:
    tier = outcome.removeprefix(TIER_PREFIX)
    if tier.isdecimal() and len(tier) <= 3:
        return next((tone for limit, tone in _TIER_TONES if int(tier) <= limit), "awful")
    return _OUTCOMES.get(outcome, _OUTCOMES["rolled"])[1]

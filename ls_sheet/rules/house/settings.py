"""How each house rule is named and explained, in the groups that the editor shows."""

from msgspec import Struct

from ls_sheet.messages import Message, msg
from ls_sheet.rules.games import Game, plays


class Setting(Struct, frozen=True):
    """A house rule as the editor shows it.

    `key` is a field of `HouseRules`. `parts` names each figure of a rule that has a fixed few.
    """

    key: str
    label: Message
    explanation: Message
    parts: tuple[Message, ...] = ()
    game: Game = "other_actions"


_TIERS = msg("A D100 gives the first tier that reaches it, and the last tier takes all that is left.")
_BANDS = msg("The highest total of each band. Above the last figure comes the best result.")

SETTING_GROUPS: tuple[tuple[Message, tuple[Setting, ...]], ...] = (
    (
        msg("Lights and Shadows"),
        (
            Setting(
                "difficulty_limits",
                msg("Rows of the difficulty table"),
                msg("For each row, the face from which the D20 is rolled again and added."),
                game="lights_and_shadows",
            ),
            Setting(
                "low_chain_limit",
                msg("Limit of the low chain"),
                msg(
                    "After a 1, dice go on being subtracted from this face up. Left empty, it is the row's own limit."
                ),
                game="lights_and_shadows",
            ),
            Setting(
                "legendary_threshold",
                msg("Legendary success"),
                msg("A success at or under this total triples the effect. Left empty, there are none."),
                game="lights_and_shadows",
            ),
        ),
    ),
    (msg("Search"), (Setting("search_tiers", msg("Search tiers"), _TIERS),)),
    (msg("Observation"), (Setting("observe_tiers", msg("Observation tiers"), _TIERS),)),
    (msg("Computing"), (Setting("computing_tiers", msg("Computing tiers"), _TIERS),)),
    (
        msg("Against a target"),
        (
            Setting(
                "critical_locks",
                msg("Hard locks need a critical"),
                msg("A hard lock opens only on a natural 20."),
            ),
            Setting("lock_limit", msg("Hard lock"), msg("A lock is hard when its target is above this.")),
            Setting(
                "minimum_strength",
                msg("Least strength total"),
                msg("A strength roll under this always fails."),
            ),
        ),
    ),
    (
        msg("Jump and climb"),
        (
            Setting(
                "jump_bands", msg("Jump bands"), _BANDS, (msg("Fall"), msg("Hanging on"), msg("Cleared"))
            ),
            Setting(
                "climb_bands",
                msg("Climb bands"),
                _BANDS,
                (msg("Fall"), msg("No progress"), msg("One height")),
            ),
            Setting(
                "fall_heights",
                msg("Fall in one round"),
                msg("The body heights fallen in a round. From this high or less, a fall ends on the ground."),
            ),
            Setting(
                "catch_agility",
                msg("Agility to catch hold"),
                msg("To catch hold, D20 + Bagi must beat this."),
            ),
            Setting(
                "catch_climb",
                msg("Climb to catch hold"),
                msg("To catch hold, the climb total must beat this too."),
            ),
        ),
    ),
    (
        msg("Running and swimming"),
        (
            Setting(
                "athletics_run_bonus",
                msg("Athletics in a run"),
                msg("Added to a run for each level of athletics."),
            ),
            Setting(
                "stamina_start", msg("Stamina at the start"), msg("The stamina target in the first round.")
            ),
            Setting(
                "stamina_drop",
                msg("Stamina lost each round"),
                msg("Taken off the target in each further round."),
            ),
            Setting(
                "stamina_per_level",
                msg("Athletics in stamina"),
                msg("Added to the target for each level of athletics."),
            ),
            Setting(
                "drowning_failures",
                msg("Failures before drowning"),
                msg("How many more failures in a row drown a swimmer who has gone under."),
            ),
        ),
    ),
    (
        msg("Moral"),
        (
            Setting(
                "flee_margin",
                msg("Margin of flight"),
                msg("A fright roll this far above the moral means flight."),
            ),
            Setting(
                "terror_bonus",
                msg("Terror streak"),
                msg("Added to the moral for each terror test passed in a row."),
            ),
            Setting(
                "outnumbered_ratio",
                msg("Enemies for each ally"),
                msg("With more enemies than this for each ally, attacking takes a moral test."),
            ),
        ),
    ),
    (
        msg("Encounters"),
        (
            Setting(
                "initiative_formula",
                msg("Initiative formula"),
                msg("A score of the sheet, or dice and scores, such as 1D10+Initiative or 1D20+Bvit."),
                game="both",
            ),
            Setting(
                "parry_blocks",
                msg("Points stopped by a parry"),
                msg("In L&S, for an item that has no figure of its own."),
                game="lights_and_shadows",
            ),
            Setting(
                "defence_penalty",
                msg("Cost of a defence"),
                msg("Each defence takes this off the L&S scores until the round ends."),
                game="lights_and_shadows",
            ),
            Setting(
                "undefended_target",
                msg("Target without a defence"),
                msg("In Autres actions, an attack on someone who does not defend must beat this."),
            ),
            Setting(
                "terror_penalty",
                msg("Defending while terrified"),
                msg("Taken off the moral test that someone terrified must pass before each defence."),
            ),
        ),
    ),
    (
        msg("Rest"),
        (
            Setting(
                "rests",
                msg("Rests"),
                msg(
                    "Each is a list of moves, as on the quick line: add hp +1d6 to make it heal. “Réserves” "
                    "stands for the counters that are marked as refilled by rest."
                ),
                game="both",
            ),
        ),
    ),
)
SETTINGS = {setting.key: setting for _, group in SETTING_GROUPS for setting in group}


def setting_groups(game: Game) -> list[tuple[Message, list[Setting]]]:
    """Those that count in this game."""
    groups = ((title, [each for each in group if plays(game, each.game)]) for title, group in SETTING_GROUPS)
    return [(title, group) for title, group in groups if group]

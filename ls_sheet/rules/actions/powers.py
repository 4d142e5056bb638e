"""Using a power of the sheet: its test if it has one, its cost, and its effect on whoever it is aimed at."""

from collections.abc import Mapping
from functools import partial

from ls_sheet.messages import UserError, msg, problems_in
from ls_sheet.rules.actions.usual_rolls import ITEM_POWER, POWER, powers_by_key
from ls_sheet.rules.rolling.declaration import MAX_SHEETS, Action, Cast, Plan
from ls_sheet.rules.rolling.inputs import MODIFIER, Choice, Options, Pick, Placement, Raw, Situation
from ls_sheet.rules.sheet.character import SavedRoll


class _Power(Pick[SavedRoll], frozen=True, kw_only=True):
    def options(self, situation: Situation) -> Options:
        return [(key, key) for key, each in powers_by_key(situation.sheet).items() if each.is_power]

    def read(self, raw: Raw, situation: Situation) -> SavedRoll:
        for item in situation.sheet.items:
            if raw == ITEM_POWER + item.id:
                return SavedRoll(item.name, id=ITEM_POWER + item.id, effect=item.effect, aimed=True)
        found = powers_by_key(situation.sheet)
        return found[self.key_among(list(found), raw, {})] if found else self.default_in(situation)

    def default_in(self, situation: Situation) -> SavedRoll:
        if not self.options(situation):
            raise UserError(msg("{name} has no power.", name=situation.who))
        return super().default_in(situation)


_WHICH = _Power(POWER, msg("Power"))
# With no other sheet taking part, an effect on someone else is rolled and announced.
_ON = Choice(
    "on",
    msg("Effect on"),
    Placement(company="alone", one_off=True),
    listing=lambda _: [("self", msg("Oneself")), ("other", msg("Someone else"))],
    usual=lambda situation: "other" if situation[_WHICH].aimed else "self",
)


def _prepare(actions: Mapping[str, Action], situation: Situation) -> Plan:
    # Start-up doesn't pay for the reader of moves.
    from ls_sheet.rules.actions.power_plans import power_plan

    power, modifier, on_self = situation[_WHICH], situation[MODIFIER], situation[_ON] == "self"
    with problems_in(power.name):
        return power_plan(power, situation, actions, modifier, on_self=on_self and not situation.sheets[1:])


def power_action(actions: Mapping[str, Action]) -> Action:
    """`actions` are those that a power may have as its test."""
    return Action(
        id=POWER,
        title=msg("Power"),
        help=msg(
            "The cost is paid whatever the test gives. The effect follows a success, multiplied by 1.5 for a "
            "special and by 2 for a critical. A blow can be dodged or stopped by a shield."
        ),
        game="both",
        cast=Cast(1, MAX_SHEETS, msg("On")),
        inputs=(_WHICH, _ON, MODIFIER),
        prepare=partial(_prepare, actions),
        meanings={
            "failure": msg("The cost is paid, and nothing comes of it."),
            "fumble": msg("A blunder: the MJ decides what goes wrong."),
        },
    )

"""Rolls the initiative of an encounter, by the table's formula."""

from collections.abc import Iterable

from ls_sheet.app.rolling.roller import Request, Roller
from ls_sheet.messages import UserError
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.actions.free_dice import DICE
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.rules.fight.initiative import initiative_dice
from ls_sheet.wording.campaign import names_list
from ls_sheet.wording.language import say_error, tr


def rolled_initiatives(fighters: Iterable[Fighter], roller: Roller) -> tuple[dict[str, int | None], str]:
    """The figures by link, and what to tell the MJ about those whose sheet does not fit the formula.

    A figure is `None` where the formula has no dice, since the sheet then gives it. Players who roll real
    dice are left out, and type their own.
    """
    totals: dict[str, int | None] = {}
    requests: dict[str, Request] = {}
    unfit: dict[str, str] = {}
    given = {"expr": roller.rules.initiative_formula, "name": tr("Initiative")}
    for each in fighters:
        try:
            dice = initiative_dice(each.sheet, roller.rules)
        except UserError as error:
            unfit[each.sheet.name] = say_error(error)
            continue
        if not dice.pools:
            totals[each.link] = None
        elif roller.real_dice and each.sheet.kind == "player":
            continue
        elif each.absence == "aside":
            # A line in the journal would give them away.
            totals[each.link] = _bounded(dice.roll(roller.source(None)).total)
        else:
            requests[each.link] = Request(DICE, tuple(roller.characters.get_all([each.link])), given)
    made = roller.roll(list(requests.values())) if requests else []
    totals |= {
        link: _bounded(own.total) for link, each in zip(requests, made, strict=True) if (own := each.roll.own)
    }
    if not unfit:
        return totals, ""
    names, cause = names_list(list(unfit)), next(iter(unfit.values()))
    return totals, tr("No initiative for {names}. {problem}", names=names, problem=cause)


def _bounded(total: int) -> int:
    return max(-MAX_NUMBER, min(total, MAX_NUMBER))

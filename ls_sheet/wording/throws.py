"""The calculation of a roll: its formula before the dice are thrown, and its working afterwards."""

from collections.abc import Sequence

from msgspec.structs import replace

from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.blows import Blow
from ls_sheet.rules.rolling.checks import Check
from ls_sheet.rules.rolling.throws import (
    DEFENCE,
    EFFECT,
    GRIP,
    NERVE,
    OWN,
    TERMS,
    Comparison,
    Term,
    Throw,
    Thrown,
    sum_terms,
)
from ls_sheet.wording.dice import (
    dice_formula,
    dice_text,
    dropped_note,
    faces_text,
    rolled_parts,
    sum_text,
)
from ls_sheet.wording.language import labelled, say, tr
from ls_sheet.wording.numbers import decimal, number, signed


def _term_name(term: Term) -> str:
    if term.kind == "state" and term.name:
        return term.name
    kind = say(TERMS[term.kind]) if term.kind in TERMS else term.kind
    return f"{kind} ({term.name})" if kind and term.name else kind or term.name


def _term_text(term: Term) -> str:
    """The name comes first, since "2 Bagi" would read as twice Bagi."""
    name, value = _term_name(term), number(term.value)
    if term.kind not in ("", "state") and term.name:
        name = _term_name(Term(0, term.kind))
        value = labelled(term.name, value)
    return f"{name}\u00a0({value})" + (f"\u00a0/\u00a0{term.divisor}" if term.divisor > 1 else "")


def _term_parts(terms: Sequence[Term]) -> list[tuple[int, str]]:
    return [(1, _term_text(term)) for term in terms]


def _score_text(terms: Sequence[Term]) -> str:
    if [term.kind for term in terms] == ["score"]:
        return number(terms[0].value)
    text = sum_text(_term_parts(terms))
    return f"{text} = {number(sum_terms(terms))}" if len(terms) > 1 else text


def _need(comparison: Comparison, goal: int) -> str:
    return {
        "<=": tr("{goal} or under", goal=number(goal)),
        "<": tr("strictly under {goal}", goal=number(goal)),
        ">=": tr("{goal} or over", goal=number(goal)),
        ">": tr("strictly over {goal}", goal=number(goal)),
        "": "",
    }[comparison]


def _multiplied(text: str, percent: int) -> str:
    if percent == 100:
        return text
    return f"{text if text.isalnum() else f'({text})'} × {decimal(percent / 100)}"


def formula(throw: Throw) -> str:
    """What is about to be rolled."""
    dice = dice_formula(throw.dice)
    if not throw.dice.pools and throw.under:
        return _score_text(throw.terms)
    if throw.under:
        text = f"{dice} {'≤' if throw.comparison == '<=' else '<'} {_score_text(throw.terms)}"
    else:
        text = _multiplied(sum_text([(1, dice), *_term_parts(throw.terms)]), throw.percent)
    if not throw.under and throw.target is not None:
        text += f" {'≥' if throw.comparison == '>=' else '>'} {number(throw.target)}"
    return text


def formula_lines(check: Check) -> list[str]:
    """A line for each throw, with its thrower's name when there are several."""
    if isinstance(check, Blow):
        return _blow_lines(check)
    if len({throw.who for throw in check.throws}) > 1:
        return [f"{_thrower(throw)} – {formula(throw)}" for throw in check.throws]
    return [_of_defender(throw, formula(throw)) for throw in check.throws]


def _blow_lines(blow: Blow) -> list[str]:
    defence = blow.defence
    # The number to beat counts only against someone who doesn't defend.
    lines = [formula(replace(throw, target=None) if defence else throw) for throw in blow.hit.throws]
    if blow.damage:
        protection = f" − {tr('protection')}\u00a0({blow.protection})" if blow.protection else ""
        lines.append(tr("Damage {dice}", dice=formula(blow.damage)) + protection)
    if defence:
        lines += [_of_defender(throw, formula(throw)) for throw in defence.throws]
        if defence.blocks and defence.is_parry:
            lines[-1] += f", {tr('blocks {points}', points=defence.blocks)}"
    return lines


def _of_defender(throw: Throw | Thrown, text: str) -> str:
    """Say whose throw it is and what for, unless it is the attacker's."""
    roles = {DEFENCE: tr("Defence"), NERVE: tr("Moral"), GRIP: tr("Strength")}
    if throw.role == EFFECT:
        return f"{tr('Effect')} – {text}"
    return f"{throw.who}, {roles[throw.role].lower()} – {text}" if throw.role in roles else text


def _dice_line(thrown: Thrown) -> str:
    parts = rolled_parts(thrown)
    if not thrown.under:
        parts += _term_parts(thrown.terms)
    working = _multiplied(sum_text(parts), thrown.percent)
    if thrown.protection:
        working += f" − {tr('protection')}\u00a0({thrown.protection})"
    if thrown.blocked:
        working += f" − {tr('Defence').lower()}\u00a0({thrown.blocked})"
    if thrown.adjusted:
        working += f" + {tr('MJ')}\u00a0({number(thrown.adjusted)})"
    if working != number(thrown.total):
        # Damage stops at 0, so there the total is not what the sum gives.
        floored = thrown.is_damage and (thrown.plain_total or 0) * thrown.percent // 100 < (
            thrown.protection or 0
        )
        working += f" {'→' if floored else '='} {number(thrown.total)}"
    if thrown.is_damage and thrown.protection is None:
        working += f" ({tr('through a gap in the armour')})"
    elif thrown.is_damage and thrown.outcome == "feint":
        working += f" ({tr('feint')})"
    if note := dropped_note(thrown):
        working += f" {note}"
    dice = tr("Damage {dice}", dice=thrown.dice).strip() if thrown.is_damage else thrown.dice
    return labelled(dice_text(dice), working) if dice else working


def _margin_text(margin: int) -> str:
    return signed(margin) if margin else "0"


def throw_lines(thrown: Thrown) -> list[str]:
    lines = [_dice_line(thrown)]
    if thrown.under:
        lines.append(tr("Score: {sum}", sum=_score_text(thrown.terms)))
    if thrown.goal is not None and thrown.margin is not None:
        lines.append(
            tr(
                "{total}, needing {need}: margin {margin}",
                total=number(thrown.total),
                need=_need(thrown.comparison, thrown.goal),
                margin=_margin_text(thrown.margin),
            )
        )
    return lines


def throw_line(thrown: Thrown) -> str:
    """`throw_lines` in one line, for when several throws are listed."""
    if thrown.under and not thrown.chains:
        return _score_text(thrown.terms)
    if thrown.goal is None or thrown.margin is None:
        return _dice_line(thrown)
    wanted = _need(thrown.comparison, thrown.goal)
    if thrown.under and [term.kind for term in thrown.terms] not in ([], ["score"]):
        wanted += (
            f" ({sum_text(_term_parts(thrown.terms)) if thrown.terms[1:] else _term_name(thrown.terms[0])})"
        )
    return tr(
        "{total}, needing {need}: margin {margin}",
        total=_dice_line(thrown),
        need=wanted,
        margin=_margin_text(thrown.margin),
    )


def _thrower(throw: Throw | Thrown) -> str:
    return throw.who or tr("Opponent")


def _contest_line(roll: Roll) -> str:
    assert roll.own
    first, best = roll.own, max(rival.merit for rival in roll.rivals)
    difference = _margin_text(first.merit - best)
    if first.under:
        return tr(
            "Margin {own} against {other}: difference {difference}",
            own=_margin_text(first.merit),
            other=_margin_text(best),
            difference=difference,
        )
    return tr(
        "Total {own} against {other}: difference {difference}",
        own=number(first.merit),
        other=number(best),
        difference=difference,
    )


def working(roll: Roll, *, brief: bool = False) -> list[str]:
    """Every line of the calculation, without the headline or the meaning."""
    if not roll.is_contest:
        return [
            _of_defender(each, line)
            for each in roll.throws
            for line in (throw_lines(each) if each.role == OWN and not brief else [throw_line(each)])
        ]
    sides = [f"{_thrower(thrown)} – {throw_line(thrown)}" for thrown in roll.throws if thrown.role != EFFECT]
    effects = (_of_defender(each, throw_line(each)) for each in roll.throws if each.role == EFFECT)
    return [*sides, _contest_line(roll), *effects]


def summary(roll: Roll) -> str:
    """The dice and the comparison in a few characters, for lists."""
    parts = []
    for thrown in roll.throws:
        faces, total = faces_text(thrown), number(thrown.total)
        text = total if faces in (total, "") else f"{faces} → {total}"
        if thrown.percent != 100:
            text += f" (× {decimal(thrown.percent / 100)})"
        if thrown.goal is not None:
            text = tr("{total} against {goal}", total=text, goal=number(thrown.goal))
        parts.append(signed(thrown.merit) if thrown.under and not thrown.chains else text)
    return " | ".join(parts)

"""A roll in plain sentences: the dice, each modifier by name, the comparison and what it means."""

from collections.abc import Sequence
from datetime import datetime

from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.outcomes import outcome_label
from ls_sheet.rules.rolls import Roll
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.throws import TERMS, Comparison, Term, Throw, Thrown, sum_terms
from ls_sheet.wording.dice import (
    dice_formula,
    dice_text,
    dropped_note,
    rolled_parts,
    sum_text,
)
from ls_sheet.wording.dice import faces_text as faces_text
from ls_sheet.wording.language import in_language, say, tr
from ls_sheet.wording.numbers import decimal, number, signed


def action_title(action: str) -> str:
    return say(ACTIONS[action].title) if action in ACTIONS else action


def title(roll: Roll) -> str:
    """A test is named by its skill; any other roll by its action, then its subject."""
    if roll.subject and roll.action in ("test", "dice", "free"):
        return roll.subject
    return " · ".join(filter(None, (action_title(roll.action), roll.subject)))


def verdict(roll: Roll) -> str:
    """The outcome, or the total where there is nothing to judge."""
    if roll.outcome == "rolled" and roll.throws:
        return tr("Total {total}", total=number(roll.throws[0].total))
    return say(outcome_label(roll.outcome))


def headline(roll: Roll) -> str:
    subject = " – ".join(filter(None, (roll.who, title(roll))))
    return tr("{place}: {problem}", place=subject, problem=verdict(roll))


def meaning(roll: Roll) -> str:
    action = ACTIONS.get(roll.action)
    said = (
        [action.remarks.get(key) for key in roll.remarks] + [action.meanings.get(roll.outcome)]
        if action
        else []
    )
    return " ".join(filter(None, (*(say(each) for each in said if each), in_language(roll.finding))))


def marks(roll: Roll) -> list[str]:
    """Short notes on how the roll was made."""
    scene = SCENES.get(roll.scene)
    notes = (
        (roll.typed, tr("typed in")),
        (roll.secret, tr("secret")),
        (roll.secret_target and not roll.secret, tr("secret target")),
        (roll.withdrawn, tr("withdrawn")),
        (scene, tr("{scene}, round {round}", scene=scene.title if scene else "", round=roll.round)),
    )
    return [text for applies, text in notes if applies]


def clock(roll: Roll) -> str:
    """The time of day, with the date in front unless it is today."""
    try:
        time = datetime.fromisoformat(roll.time)
    except ValueError:
        return roll.time
    if time.date() == datetime.now().date():
        return f"{time:%H:%M}"
    return tr("{year}-{month}-{day}", year=time.year, month=f"{time:%m}", day=f"{time:%d}") + f" {time:%H:%M}"


def term_name(term: Term) -> str:
    kind = say(TERMS[term.kind]) if term.kind in TERMS else term.kind
    return f"{kind} ({term.name})" if kind and term.name else kind or term.name


def _term_parts(terms: Sequence[Term]) -> list[tuple[int, str]]:
    return [
        (
            term.value,
            f"{abs(term.value)}{f'/{term.divisor}' if term.divisor > 1 else ''}\u00a0{term_name(term)}",
        )
        for term in terms
    ]


def _score_text(terms: Sequence[Term]) -> str:
    if [term.kind for term in terms] == ["score"]:
        return number(terms[0].value)
    text = sum_text(_term_parts(terms))
    return f"{text} = {number(sum_terms(terms))}" if len(terms) > 1 else text


def need(comparison: Comparison, goal: int) -> str:
    return {
        "<=": tr("{goal} or under", goal=number(goal)),
        "<": tr("strictly under {goal}", goal=number(goal)),
        ">=": tr("{goal} or over", goal=number(goal)),
        ">": tr("strictly over {goal}", goal=number(goal)),
        "": "",
    }[comparison]


def _multiplied(text: str, percent: int) -> str:
    return text if percent == 100 else f"({text}) × {decimal(percent / 100)}"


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


def _dice_line(thrown: Thrown) -> str:
    parts = rolled_parts(thrown)
    if not thrown.under:
        parts += _term_parts(thrown.terms)
    working = _multiplied(sum_text(parts), thrown.percent)
    if working != number(thrown.total):
        working += f" = {number(thrown.total)}"
    if note := dropped_note(thrown):
        working += f" {note}"
    return tr("{place}: {problem}", place=dice_text(thrown.dice), problem=working) if thrown.dice else working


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
                need=need(thrown.comparison, thrown.goal),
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
    wanted = need(thrown.comparison, thrown.goal)
    if thrown.under and [term.kind for term in thrown.terms] not in ([], ["score"]):
        wanted += (
            f" ({sum_text(_term_parts(thrown.terms)) if thrown.terms[1:] else term_name(thrown.terms[0])})"
        )
    return tr(
        "{total}, needing {need}: margin {margin}",
        total=_dice_line(thrown),
        need=wanted,
        margin=_margin_text(thrown.margin),
    )


def is_contest(roll: Roll) -> bool:
    return roll.outcome in ("win", "draw", "loss") and len(roll.throws) > 1


def thrower(thrown: Thrown) -> str:
    return thrown.who or tr("Opponent")


def contest_line(roll: Roll) -> str:
    first, *rivals = roll.throws
    best = max(rival.merit for rival in rivals)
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
    if not is_contest(roll):
        return [line for each in roll.throws for line in ([throw_line(each)] if brief else throw_lines(each))]
    sides = [f"{thrower(thrown)} – {throw_line(thrown)}" for thrown in roll.throws]
    return [*sides, contest_line(roll)]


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

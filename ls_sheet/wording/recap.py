"""The recap in words: a short line for each event, and the reasons for what it leaves out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import get_args

from msgspec.structs import replace

from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import Deed, FightEnded, Narration, NewRound
from ls_sheet.rules.journal.public import Public
from ls_sheet.rules.journal.recap import (
    Omission,
    Reason,
    SceneSummary,
    SharedMove,
    Spoils,
    Told,
    is_heading,
    story,
)
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.secrets import is_veiled
from ls_sheet.wording.entries import (
    EntryWords,
    date_text,
    entry_words,
    headline,
    names_text,
    scene_figures,
    scene_title,
    scene_verdict,
)
from ls_sheet.wording.language import in_language, tr, trn
from ls_sheet.wording.markup import Markup, bold, bullets, escape, join_blocks, title
from ls_sheet.wording.numbers import number
from ls_sheet.wording.states import state_label

_OMISSIONS_LISTED = 100


def recap_post(evenings: Iterable[Sequence[Public[Entry]]], markup: Markup) -> str:
    """Evenings and their entries come oldest first. Empty when players would read nothing."""
    blocks: list[str] = []
    for evening in evenings:
        if told := story(evening):
            blocks.append(evening_title(evening, markup))
            blocks += _blocks(told, markup)
    return join_blocks(blocks)


def evening_title(evening: Sequence[Public[Entry]], markup: Markup) -> str:
    return title(tr("Evening of {date}", date=date_text(evening[0].line.time)), markup)


def _blocks(told: Iterable[Told], markup: Markup) -> Iterator[str]:
    for stands_alone, group in groupby(told, lambda each: isinstance(each, Narration) or is_heading(each)):
        if not stands_alone:
            yield bullets(((0, told_line(each)) for each in group), markup)
            continue
        for each in group:
            if isinstance(each, FightEnded):
                yield title(tr("End of the fight"), markup, 2)
            is_title = isinstance(each, NewRound | Spoils)
            yield title(told_line(each), markup, 2) if is_title else escape(told_line(each), markup)


def told_line(told: Told) -> str:
    match told:
        case SceneSummary():
            verdict = scene_verdict(told.outcome) if told.outcome else ""
            words = EntryWords(scene_title(told.scene), verdict, scene_figures(told.members, told.rounds))
            return _sentence("", words, told.comment)
        case Spoils():
            return tr("After the fight")
        case FightEnded():
            words = entry_words(told)
            return ". ".join(filter(None, (headline("", words), words.figures))) + "."
        case SharedMove():
            return _sentence(names_text(told.names), entry_words(told.move), told.move.comment)
        case Deed() if told.others:
            # Its figures name everyone.
            return _sentence("", entry_words(told), told.comment)
        case Roll():
            return _sentence(
                told.who, _roll_words(told), in_language(told.finding), _states(told), told.comment
            )
    return _sentence(told.who, entry_words(told), told.comment)


def _roll_words(roll: Roll) -> EntryWords:
    """With no arithmetic: only the roller's total and goal, and the names of the others."""
    words, figures = entry_words(roll), ""
    names = dict.fromkeys((*roll.names(), *(roll.npcs or ())))
    # An attack's subject names its target.
    if others := [name for name in names if name != roll.who and not (name and name in roll.subject)]:
        together = tr("with {names}", names=names_text(others))
        figures = together if roll.action == "strength" else tr("against {names}", names=names_text(others))
    # A roll with no character may be the MJ's, under the score of an NPC who has no sheet.
    elif roll.who and (own := roll.own) and own.goal is not None:
        figures = tr("{total} against {goal}", total=number(own.total), goal=number(own.goal))
    return replace(words, figures=figures)


def _states(roll: Roll) -> str:
    """Those that the roll gave, unless its outcome says as much or they only keep count."""
    untold = (roll.outcome, "fleeing", "defended", "observed", "terror_streak")
    return ", ".join(
        state_label(each) for each in roll.gained if each.kind not in untold and not is_veiled(each)
    )


def _sentence(who: str, words: EntryWords, *notes: str) -> str:
    text = headline(who, words) + (f" ({words.figures})" if words.figures else "")
    return " — ".join(filter(None, (text, *notes)))


def by_reason(omissions: Sequence[Omission]) -> list[tuple[str, list[Entry]]]:
    """For each reason that applies, a sentence that says what is left out and why, and its entries."""
    groups = {
        reason: [each.entry for each in omissions if each.reason == reason] for reason in get_args(Reason)
    }
    return [(reason_text(reason, len(entries)), entries) for reason, entries in groups.items() if entries]


def omissions_post(omissions: Sequence[Omission], markup: Markup) -> str:
    """For the MJ alone: each reason, then the entries that it is about."""

    def lines(entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
        for entry in entries[:_OMISSIONS_LISTED]:
            yield 0, " — ".join(filter(None, (headline(entry.who, entry_words(entry)), entry.comment)))
        if len(entries) > _OMISSIONS_LISTED:
            yield 0, "…"

    return join_blocks(
        block
        for reason, entries in by_reason(omissions)
        for block in (bold(reason, markup), bullets(lines(entries), markup))
    )


def reason_text(reason: Reason, count: int) -> str:
    return {
        "secret": trn(
            "{count} entry is left out: it is secret.",
            "{count} entries are left out: they are secret.",
            count,
        ),
        "comment": trn(
            "{count} comment is left out: it could give away its roll's secret target.",
            "{count} comments are left out: they could give away their rolls' secret targets.",
            count,
        ),
        "target": trn(
            "{count} roll is told without its secret target.",
            "{count} rolls are told without their secret targets.",
            count,
        ),
        "withdrawn": trn(
            "{count} entry is left out: it was withdrawn.",
            "{count} entries are left out: they were withdrawn.",
            count,
        ),
        "npc_sheet": trn(
            "{count} change is left out: it is on an NPC's sheet.",
            "{count} changes are left out: they are on NPCs' sheets.",
            count,
        ),
        "npc_figures": trn(
            "{count} entry is told without an NPC's score or hit points.",
            "{count} entries are told without NPCs' scores or hit points.",
            count,
        ),
    }[reason]

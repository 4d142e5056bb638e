"""What the quick line's text may mean: a roll or the move of a tally, and for whom."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.roller import Request
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError, located, msg, problems_in
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.rolling.outcomes import success_chance
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.tallies import Tally
from ls_sheet.rules.typed_numbers import is_move
from ls_sheet.text import fold, shorten
from ls_sheet.wording.language import say, say_error, tr, trn
from ls_sheet.wording.numbers import percent
from ls_sheet.wording.quick_moves import (
    TypedMove,
    is_owned,
    matching_tallies,
    move_summary,
    move_text,
    typed_blow,
    typed_move,
    with_move,
)
from ls_sheet.wording.quick_roll import Suggestion, folded, suggestions

SHOWN = 10
_ACTORS_OFFERED = 5
_MOST_WORDS_IN_NAME = 5
_LEAST_LETTERS_OF_NAME = 3
# How many of a large selection are read to find the tally that was meant, and to check the move.
_SAMPLED = 12


class QuickRoll(Struct, frozen=True):
    rank: int
    label: str
    document: SheetDocument | None
    action: str
    given: Given


class QuickMove(Struct, frozen=True):
    rank: int
    label: str
    links: Sequence[str]
    tally: Tally
    move: TypedMove


class Refusal(Struct, frozen=True):
    """What the text most likely means cannot be done. It keeps its rank, so that Enter does nothing else."""

    rank: int
    error: UserError


Meaning = QuickRoll | QuickMove | Refusal


def meanings(
    workspace: Workspace, text: str, current: SheetDocument | None, selection: Sequence[str]
) -> list[Meaning]:
    """Closest first. Rolls are `current`'s, and moves the `selection`'s, unless the text starts with a name."""
    characters = workspace.characters
    found = _meanings_for(
        workspace, text, current, selection or ([characters.link(current)] if current else [])
    )
    for rank, link, rest in _actors(characters.choices(), text):
        if document := characters.get(link):
            found += _meanings_for(workspace, rest, document, [link], f"{shorten(document.name)} · ", rank)
    if not found and not selection and not current and typed_move(text):
        return [Refusal(4, UserError(msg("Select characters first.")))]
    return sorted(found, key=lambda each: each.rank)[:SHOWN]


def apply_move(workspace: Workspace, quick: QuickMove) -> None:
    """One undo step. Raises `UserError`, with nothing changed, when a sheet cannot take the move.

    A large selection is not read twice: past its first sheets, those that cannot take it are left out.
    """
    characters, label = workspace.characters, say(quick.tally.label)
    is_reported = False

    def moved(character: Character) -> Character:
        with problems_in(character.name):
            return with_move(quick.tally, quick.move.amount, character)

    def edit(document: SheetDocument) -> None:
        nonlocal is_reported
        try:
            document.apply(
                label,
                moved,
                reason=quick.move.reason,
                setting=not is_move(quick.move.amount, quick.tally.limits),
            )
        except UserError as error:
            if not is_reported:
                is_reported = True
                workspace.refused.emit(
                    tr("{problem} Sheets like it are left as they are.", problem=say_error(error))
                )

    for document in characters.get_all(quick.links[:_SAMPLED]):
        moved(document.value)
    characters.for_each(label, quick.links, edit)


def _meanings_for(
    workspace: Workspace,
    text: str,
    roller: SheetDocument | None,
    links: Sequence[str],
    prefix: str = "",
    least_rank: int = 0,
) -> list[Meaning]:
    """Rolls come first, so that they win a tie with a move. Gold is spent more often than wrought, though."""
    found: list[Meaning] = []
    try:
        for each in suggestions(text, roller.value if roller else None)[:SHOWN]:
            label = prefix + _with_odds(workspace, each, roller)
            found.append(QuickRoll(max(each.rank, least_rank), label, roller, each.action, each.given))
    except UserError as error:
        # Dice that fail to read may be a name, or the reason for a move.
        found.append(Refusal(4 - bool(prefix), error))
    # Each sheet has its own protection, so a blow is for one at a time.
    struck = workspace.characters.get(links[0]) if len(links) == 1 else None
    if move := (typed_blow(text, struck.value) if struck else None) or typed_move(text):
        for rank, sheet, tally in _tallies_meant(workspace, move, links):
            rank, place = max(rank, least_rank), len(found)
            closest = min(found, key=lambda each: each.rank, default=None)
            if isinstance(closest, QuickRoll) and closest.action == "craft" and is_owned(move, tally):
                rank, place = min(rank, closest.rank), 0
            try:
                label = prefix + _move_label(sheet, tally, move, len(links))
                found.insert(place, QuickMove(rank, label, links, tally, move))
            except UserError as error:
                found.insert(place, Refusal(rank, UserError(located(tally.label, error.problems[0]))))
    return found


def _tallies_meant(
    workspace: Workspace, move: TypedMove, links: Sequence[str]
) -> Iterator[tuple[int, Character, Tally]]:
    seen: set[tuple[str, str]] = set()
    for document in workspace.characters.get_all(links[:_SAMPLED]):
        found = matching_tallies(move, document.value)
        keys = [(tally.kind, fold(say(tally.label))) for _, tally in found]
        yield from (
            (rank, document.value, tally)
            for (rank, tally), key in zip(found, keys, strict=True)
            if key not in seen
        )
        seen.update(keys)


def _move_label(sheet: Character, tally: Tally, move: TypedMove, count: int) -> str:
    parts = move_summary(sheet, tally, move)
    if count > 1:
        parts = [
            move_text(tally, move.amount),
            trn("{count} character", "{count} characters", count),
            move.reason,
        ]
    return "  ·  ".join(filter(None, parts))


def _with_odds(workspace: Workspace, suggestion: Suggestion, roller: SheetDocument | None) -> str:
    """A skill's chance, so that the odds come first here too."""
    if not roller or suggestion.action not in ("test", "craft", "attack"):
        return suggestion.label
    try:
        plan = workspace.roller.plan(Request(ACTIONS[suggestion.action], (roller,), suggestion.given))
    except UserError:
        return suggestion.label
    return f"{suggestion.label}  ·  {percent(success_chance(plan.check.odds()), 0)}"


def _actors(choices: Sequence[tuple[str, str]], text: str) -> list[tuple[int, str, str]]:
    """(rank, link, the rest of the text) for those whom the first words name: whole words before a start."""
    words, found = text.split(), []
    for count in range(1, min(len(words) - 1, _MOST_WORDS_IN_NAME) + 1):
        typed = f" {fold(' '.join(words[:count]))}"
        for link, name in choices:
            padded = f" {folded(name)} "
            if f"{typed} " in padded or (typed in padded and len(typed) > _LEAST_LETTERS_OF_NAME):
                rank = 0 if padded == f"{typed} " else 1 if f"{typed} " in padded else 2
                found.append((rank, -count, len(name), link, " ".join(words[count:])))
    return [(rank, link, rest) for rank, _, _, link, rest in sorted(found)[:_ACTORS_OFFERED]]

"""What the quick line's text may mean: a roll, a list of moves, an item to use or a rest, and for whom."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.quick_uses import QuickUse, Refusal, items_meant, rests_meant
from ls_sheet.app.rolling.moves import Share, apply_share, make_shares
from ls_sheet.app.rolling.roller import Faces, Request
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError, msg, problems_in
from ls_sheet.records import MAX_MOVE_TEXT
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.usual_rolls import POWER
from ls_sheet.rules.move_text import BlowMove, StateMove, TallyMove, leading_moves
from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.rolling.moves import check_moves, tally_of, with_counters
from ls_sheet.rules.rolling.outcomes import success_chance
from ls_sheet.rules.sheet.character import Character
from ls_sheet.text import fold, shorten
from ls_sheet.wording.language import say, say_error, tr, trn
from ls_sheet.wording.moves import JOINER, blow_reason, move_summary, move_text, moves_preview
from ls_sheet.wording.numbers import percent
from ls_sheet.wording.quick_moves import Reading, readings
from ls_sheet.wording.quick_names import actors, targets
from ls_sheet.wording.quick_roll import Suggestion, suggestions

SHOWN = 10
# How many of a large selection are read to find the tally that was meant, and to check the move.
_SAMPLED = 12
# The rank of a text that cannot be read. It is one better after a character's name, which shows what was meant.
_UNREAD_RANK = 4


class QuickRoll(Struct, frozen=True):
    """A roll that the text may mean. The lower the `rank`, the closer it is to the text."""

    rank: int
    label: str
    document: SheetDocument | None
    action: str
    given: Given
    # Whom it is aimed at: a sheet that is open here, or else the name of someone at the shared table.
    others: tuple[SheetDocument, ...] = ()
    mate: str = ""


class QuickMove(Struct, frozen=True):
    """A list of moves that the text may mean, for the characters of `links`."""

    rank: int
    label: str
    links: Sequence[str]
    reading: Reading


Meaning = QuickRoll | QuickMove | QuickUse | Refusal


def meanings(
    workspace: Workspace, text: str, current: SheetDocument | None, selection: Sequence[str]
) -> list[Meaning]:
    """Closest first. Rolls are `current`'s, and moves the `selection`'s, unless the text starts with a name."""
    characters = workspace.characters
    found = _meanings_for(
        workspace, text, current, selection or ([characters.link(current)] if current else [])
    )
    if workspace.is_campaign:
        found[:0] = rests_meant(workspace, text, characters.party, f"{tr('The party')} · ")
    for rank, link, rest in actors(characters.choices(), text):
        if document := characters.get(link):
            found += _meanings_for(workspace, rest, document, [link], f"{shorten(document.name)} · ", rank)
    if not found and not selection and not current and leading_moves(text[:MAX_MOVE_TEXT])[0]:
        return [Refusal(_UNREAD_RANK, UserError(msg("Select characters first.")))]
    return sorted(found, key=lambda each: each.rank)[:SHOWN]


def apply_move(workspace: Workspace, quick: QuickMove, faces: Faces = None) -> None:
    """One undo step. Raises `UserError` or `FaceNeeded`, with nothing changed.

    A large selection is not read twice: past its first sheets, those that cannot take it are left out.
    """
    characters, reading = workspace.characters, quick.reading
    sampled = characters.get_all(quick.links[:_SAMPLED])
    for document in sampled:
        with problems_in(document.name):
            check_moves(with_counters(document.value, reading.new_counters), reading.moves, "typed")
    if not sampled:
        return
    name = _name(reading, sampled[0].value)
    first, *others = reading.moves
    if others or first.dice or isinstance(first, StateMove):
        documents = characters.get_all(quick.links)
        shares = [Share(each, reading.moves, "typed", reading.new_counters) for each in documents]
        with characters.undo_stack.step(name):
            make_shares(workspace.roller, "", shares, reason=reading.reason, faces=faces)
        return
    is_reported = False

    def edit(document: SheetDocument) -> None:
        nonlocal is_reported
        try:
            with problems_in(document.name):
                share = Share(document, reading.moves, "typed", reading.new_counters)
                apply_share(workspace.roller, name, share, _reason(reading, document.value))
        except UserError as error:
            if not is_reported:
                is_reported = True
                workspace.refused.emit(
                    tr("{problem} Sheets like it are left as they are.", problem=say_error(error))
                )

    characters.for_each(name, quick.links, edit)


def _name(reading: Reading, sheet: Character) -> str:
    """What the undo step is called."""
    sheet = with_counters(sheet, reading.new_counters)
    names = (
        say(tally_of(sheet, each).label)
        if isinstance(each, TallyMove)
        else tr("States")
        if isinstance(each, StateMove)
        else tr("Blow taken")
        for each in reading.moves
    )
    return shorten(", ".join(dict.fromkeys(names)), 60)


def _reason(reading: Reading, sheet: Character) -> str:
    match reading.moves:
        case (BlowMove(dice="") as blow,):
            return blow_reason(sheet, blow, reading.reason)
    return reading.reason


def _meanings_for(
    workspace: Workspace,
    text: str,
    roller: SheetDocument | None,
    links: Sequence[str],
    prefix: str = "",
    least_rank: int = 0,
) -> list[Meaning]:
    """The meanings for one roller, or for the characters of `links`. `prefix` starts each label.

    A roll wins a tie with a move, except a craft or dice against a move of something owned: `or -3` spends gold.
    """
    found: list[Meaning] = []
    bad_dice: list[Meaning] = []
    try:
        for each in suggestions(text, roller.value if roller else None)[:SHOWN]:
            label = prefix + _with_odds(workspace, each, roller)
            found.append(QuickRoll(max(each.rank, least_rank), label, roller, each.action, each.given))
    except UserError as error:
        # Dice that fail to read may be a name, or the reason for a move.
        bad_dice.append(Refusal(_UNREAD_RANK - bool(prefix), error))
    for aimed in _aimed(workspace, text, roller, prefix) if roller else ():
        found.append(replace(aimed, rank=max(aimed.rank, least_rank)))
    try:
        for sheet, reading in _readings(workspace, text, links):
            rank, place = max(reading.rank, least_rank), len(found)
            closest = min(found, key=lambda each: each.rank, default=None)
            if isinstance(closest, QuickRoll) and closest.action in ("craft", "dice") and reading.is_owned:
                rank, place = min(rank, closest.rank), 0
            try:
                label = prefix + _move_label(sheet, reading, len(links))
                found.insert(place, QuickMove(rank, label, links, reading))
            except UserError as error:
                found.insert(place, Refusal(rank, error))
    except UserError as error:
        found.insert(0, Refusal(_UNREAD_RANK - bool(prefix), error))
    uses = (
        *rests_meant(workspace, text, lambda: links, prefix),
        *items_meant(workspace, text, roller, prefix),
    )
    return [*found, *bad_dice, *(replace(each, rank=max(each.rank, least_rank)) for each in uses)]


def _aimed(workspace: Workspace, text: str, roller: SheetDocument, prefix: str) -> Iterator[Meaning]:
    """The rolls and the items that the text aims at someone, whose name ends it."""
    characters, seat = workspace.characters, workspace.tables.seat_of(roller)
    for _, link, rest in targets(characters.choices(), text):
        if (other := characters.get(link)) and other is not roller:
            for each in _rolls_meant(rest, roller):
                if ACTIONS[each.action].cast.most > 1:
                    label = prefix + _with_odds(workspace, _towards(each, other.name), roller, other)
                    yield QuickRoll(each.rank, label, roller, each.action, each.given, (other,))
            yield from items_meant(workspace, rest, roller, prefix, other)
    for _, mate, rest in targets([(name, name) for name in seat.company()], text) if seat else ():
        for each in _rolls_meant(rest, roller):
            if each.action == POWER or (each.action == "attack" and seat and mate in seat.targets()):
                label = prefix + _with_odds(workspace, _towards(each, mate), roller)
                yield QuickRoll(each.rank, label, roller, each.action, each.given, mate=mate)
        yield from items_meant(workspace, rest, roller, prefix, mate)


def _rolls_meant(text: str, roller: SheetDocument) -> list[Suggestion]:
    try:
        return suggestions(text, roller.value)[:SHOWN]
    except UserError:
        return []  # Faulty dice, which are aimed at nobody.


def _towards(suggestion: Suggestion, name: str) -> Suggestion:
    return replace(suggestion, label=f"{suggestion.label} → {shorten(name)}")


def _readings(workspace: Workspace, text: str, links: Sequence[str]) -> Iterator[tuple[Character, Reading]]:
    """Each with the first sheet that reads the line that way."""
    seen: set[object] = set()
    for document in workspace.characters.get_all(links[:_SAMPLED]):
        found = readings(text, document.value)
        keys = [
            tuple(
                (each.pick and each.pick[0], fold(each.name))
                for each in reading.moves
                if isinstance(each, TallyMove)
            )
            for reading in found
        ]
        yield from ((document.value, each) for each, key in zip(found, keys, strict=True) if key not in seen)
        seen.update(keys)


def _move_label(sheet: Character, reading: Reading, count: int) -> str:
    moves, new = reading.moves, reading.new_counters
    sheet = with_counters(sheet, new)
    parts = moves_preview(sheet, moves, "typed") if moves[1:] else move_summary(sheet, moves[0])
    if count > 1:
        parts = [
            *(move_text(sheet, each) for each in moves),
            trn("{count} character", "{count} characters", count),
        ]
    creation = new and trn("Create the counter {names}", "Create the counters {names}", len(new), names=new)
    reason = _reason(reading, sheet) if count == 1 else reading.reason
    return JOINER.join(filter(None, (creation or "", *(parts or [tr("Nothing changes")]), reason)))


def _with_odds(
    workspace: Workspace, suggestion: Suggestion, roller: SheetDocument | None, *others: SheetDocument
) -> str:
    """A skill's chance, so that the odds come first here too."""
    if not roller or suggestion.action not in ("test", "craft", "attack", "power"):
        return suggestion.label
    try:
        plan = workspace.roller.plan(Request(ACTIONS[suggestion.action], (roller, *others), suggestion.given))
    except UserError:
        return suggestion.label
    odds = plan.check.odds()
    if suggestion.action == "power" and len(odds) == 1:
        return suggestion.label
    return f"{suggestion.label}  ·  {percent(success_chance(odds), 0)}"

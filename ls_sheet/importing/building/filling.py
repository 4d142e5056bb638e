"""Cells and pieces are read into the draft of their character."""

import re
from collections.abc import Callable, Sequence

from ls_sheet.importing.building.draft_gear import items_of
from ls_sheet.importing.building.drafts import Draft, in_the_notes
from ls_sheet.importing.building.meanings import column_of_score
from ls_sheet.importing.grammar.cells import (
    SHARE,
    bonus_in,
    check_whole,
    checked,
    fits_maximum,
    game_in,
    kind_in,
    read_number,
    read_switch,
    refills,
    signed_skill,
)
from ls_sheet.importing.grammar.gear import GearReader
from ls_sheet.importing.grammar.lists import is_sentence, list_lines
from ls_sheet.importing.grammar.numbers import PERCENTAGES, Number, number_in
from ls_sheet.importing.grammar.own_lines import own_saved_roll, own_states
from ls_sheet.importing.grammar.pieces import Fact, Gear, Path, Piece, Score, not_understood
from ls_sheet.importing.grammar.scores import ScoreReader, total_doubts
from ls_sheet.importing.grammar.tokens import text_of, tokenise
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import SKILL_KINDS, Column
from ls_sheet.importing.lexicon.headers import (
    deals_no_damage,
    meaning_of,
    says_only_secret,
    weapon_in,
)
from ls_sheet.importing.lexicon.phrases import LONGEST_PHRASE, is_nothing, read_tags, without_last_brackets
from ls_sheet.importing.lexicon.vocabulary import ASIDE_WORDS
from ls_sheet.importing.tables.grid import attended
from ls_sheet.importing.tables.survey import Reading
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.sheet.character import Craft
from ls_sheet.rules.sheet.gear import Counter
from ls_sheet.storage.json.codec import encode, keyword
from ls_sheet.text import compose, shorten, switch, tidy_name
from ls_sheet.wording.language import labelled

_FIRST_WEAPONS = msg("There are more weapons than dice, so the last ones have no damage.")
# A number that is neither a modifier nor part of dice.
_RIVAL = re.compile(r"(?<![\w+−–-])\d++(?![dD])")
# More words than these make prose of a tag, a line of identity or a remark on an item. Small words don't count.
_MOST_WORDS = 3
_SHORT = (fields.TAGS, fields.KIND, fields.STATES)
_PLAYER = Column("identity", ("player",))


def put_cell(draft: Draft, title: str, reading: Reading, cell: str) -> list[Message]:
    """Gives the doubts about this cell. Raises `UserError` when it doesn't fit its column."""
    column, text, doubts = reading.column, cell.strip(), list[Message]()
    if column in (fields.NOTES, fields.EQUIPMENT) and (cell or draft.posted):
        _put_text(draft, title, column, cell)
        return []
    if column in (fields.DESCRIPTIONS, fields.PAGE) and cell:
        if not draft.is_ours:
            draft.note(title, text)
        elif column == fields.PAGE:
            draft.pages.append(cell.split("\n"))
        else:
            draft.write(column, cell)
        return []
    if not cell:
        _pass_blank(draft, column)
        return []
    if column in (fields.NAME, fields.FIRST_NAME):
        name, inside = without_last_brackets(text)
        if name and inside and _is_for_the_mj(draft, inside[0]):
            draft.note("", inside[0])
            text = name
        draft.write(column, tidy_name(text))
    elif (column in _SHORT or column.kind == "identity") and any(
        _is_for_the_mj(draft, each) for each in read_tags(text)
    ):
        draft.note(title, text)
        return []
    elif column == _PLAYER and not draft.is_ours and (switch(text) or text.lower() == "x"):
        draft.members["kind"], column = "player", fields.KIND
    elif column == fields.TAGS:
        draft.tag(*read_tags(_unlisted(text)))
    elif column == fields.IGNORED or is_nothing(text):
        return []
    elif column == fields.SCORE:
        if not (scored := draft.unscored):
            raise UserError(msg("No skill or weapon stands before this score."))
        draft.unscored = None
        doubts = put_cell(draft, title, Reading(scored), text)
    elif fields.is_numeric(column):
        if reading.shares and (text == "1" or SHARE.fullmatch(text)):
            text = str(round(100 * float(text.replace(",", "."))))
        doubts = _put_number(draft, title, column, read_number(column, text), text)
    elif column in (fields.SKILLS, fields.STAT_LINE):
        doubts = _put_scores(draft, title, column, text, reading.score_follows)
    elif column in (fields.ITEMS, fields.WEAPONS, fields.PROTECTION):
        doubts = _put_gear(draft, title, column, text)
    else:
        doubts = _put_words(draft, title, column, text)
    draft.given.add(column)
    return doubts


def put_pieces(
    draft: Draft, pieces: Sequence[Piece], title: str = "", waiting: Callable[[], None] = lambda: None
) -> list[tuple[Piece, list[Message]]]:
    """Each piece with its doubts. One that the draft refuses comes back unread, and its text goes to the notes."""
    scores = [each.value for each in pieces if isinstance(each.value, Score)]
    parents, totals, done = (
        {each.path[:-1] for each in scores},
        {} if draft.posted else total_doubts(scores),
        [],
    )
    for piece in attended(pieces, waiting):
        value = piece.value
        try:
            if isinstance(value, Fact) and value.column == fields.NOTES and not draft.is_ours:
                draft.note("", value.text)
                doubts: list[Message] = []
            elif isinstance(value, Fact):
                doubts = put_cell(draft, value.label, Reading(value.column), value.text)
            elif isinstance(value, Gear):
                doubts = _put_item(draft, piece, value)
            elif value and (value.number or value.path in parents):
                doubts = _put_listed(draft, title, piece, value, value.path in parents) + totals.get(
                    value.path, []
                )
            else:
                raise UserError(piece.why_unread())
            done.append((piece, [piece.doubt, *doubts] if piece.doubt else doubts))
        except UserError as error:
            draft.note(title, piece.text)
            done.append((piece._replace(value=None), [in_the_notes(error.problems[0])]))
    return done


def _put_text(draft: Draft, title: str, column: Column, text: str) -> None:
    """In a campaign, equipment stays on the sheet only as far as it is a plain list."""
    if draft.posted and draft.pages:
        draft.pages[-1].append(text)
    elif draft.is_ours or not draft.campaign or column == fields.NOTES:
        draft.write(column, text)
    else:
        for line in text.splitlines():
            found = [each.value for each in GearReader().lines(list_lines(line))]
            if all(
                isinstance(each, Gear) and not any(_is_for_the_mj(draft, told) for told in each.remarks)
                for each in found
            ):
                draft.write(column, line)
            else:
                draft.note(title, line)


def _is_for_the_mj(draft: Draft, text: str) -> bool:
    """Whether this is prose in a campaign, though it stands where a few words are expected."""
    if not draft.campaign or draft.is_ours:
        return False
    tokens = tokenise(text[:LONGEST_PHRASE])
    count = sum(each.kind == "word" and not each.is_small for each in tokens)
    return (
        count > _MOST_WORDS or is_sentence(tokens) or any(each.text.lower() in ASIDE_WORDS for each in tokens)
    )


def _pass_blank(draft: Draft, column: Column) -> None:
    """A weapon whose damage or score is left empty must not take that of the next one."""
    if column in (fields.SCORE, fields.WEAPONS):
        draft.unscored = None
    if column in (fields.DAMAGE, fields.WEAPONS):
        draft.last_skill = ()
    draft.gear.pass_blank(column)


def _put_words(draft: Draft, title: str, column: Column, text: str) -> list[Message]:
    match column:
        case fields.NOTE:
            draft.write(fields.NOTES, labelled(title, text) if title else text)
        case fields.SECRET:
            draft.hide("" if says_only_secret(title) else title, text.replace("||", ""))
        case fields.KIND if not kind_in(text):
            draft.tag(*read_tags(text))
        case fields.KIND:
            draft.members["kind"] = kind_in(text)
        case fields.GAME:
            draft.members["game"] = checked(column, game_in(text), text)
        case fields.DAMAGE:
            unread = draft.gear.add_damage(text, draft.last_skill, weapon_in(title))
            if unread:
                draft.note(title, ", ".join(unread))
            return [in_the_notes(not_understood(each)) for each in unread] + [
                _FIRST_WEAPONS
            ] * draft.gear.lacks_damage()
        case fields.STATES:
            states = [state for line in _lines(draft, text) for state in own_states(line)]
            draft.members.setdefault("states", []).extend(map(encode, states))
        case fields.SAVED_ROLLS:
            rolls = [own_saved_roll(line) for line in _lines(draft, text)]
            draft.members.setdefault("saved_rolls", []).extend(map(encode, rolls))
        case fields.DEFENCE if not draft.is_ours:
            # `Écu 12` gives the score as well.
            first, *others = ScoreReader().lines(list_lines(text)) or [Piece(())]
            if others or not isinstance(first.value, Score):
                raise UserError(not_understood(text))
            doubts = _put_listed(draft, title, first, first.value) if first.value.number else []
            draft.store(column, "/".join(first.value.path))
            return doubts
        case Column(kind="identity"):
            draft.store(column, checked(fields.NAME, tidy_name(text), text))
        case _:
            kind = fields.SHAPES[column].kind
            value = compose(text) if kind is str else keyword(text)
            draft.store(column, read_switch(column, text) if kind is bool else checked(column, value, text))
    return []


def _lines(draft: Draft, text: str) -> list[str]:
    """Without the bullets that a user may have typed."""
    return text.splitlines() if draft.is_ours else [text_of(line.tokens) for line in list_lines(text)]


def _put_number(draft: Draft, title: str, column: Column, number: Number, text: str) -> list[Message]:
    """Under a header, a remark such as `13 (bâtarde)` goes to the notes. With a second score, the cell is unread."""
    halves = _halves("/".join(column.path)) if column.kind == "skill" else []
    if _RIVAL.search(number.remark) or not (fits_maximum(column, number) or len(halves) == 2):
        raise UserError(not_understood(text))
    if column == fields.HIT_POINTS and number.maximum is not None:
        if number.value > number.maximum:
            raise UserError(msg("“{text}” has more hit points left than in all.", text=shorten(text)))
        draft.store(column, checked(column, number.maximum, text))
        draft.hit_points_left = number.value
    elif not fits_maximum(column, number):
        for name, value in zip(halves, (number.value, number.maximum), strict=True):
            put_cell(draft, name, Reading(_column(draft, (name,))), str(value))
    else:
        checked(column, number.value, text)
        _put_score(draft, column, number)
    if bonus := bonus_in(column, number):
        draft.members.setdefault("action_bonuses", {})[column.path[0]] = bonus
    elif number.remark and not refills(column, number):
        draft.note(title, text)
        return [msg("What follows the number goes to the notes.")]
    return [PERCENTAGES] if number.unit == "%" and column != fields.MORAL else []


def _put_score(draft: Draft, column: Column, number: Number) -> None:
    if column.kind in SKILL_KINDS:
        _add_skill(draft, column.path, number.value, column.craft)
    elif column.kind == "counter":
        counter = Counter(column.path[0], number.value, number.maximum, refills=refills(column, number))
        draft.members.setdefault("counters", []).append(encode(counter))
    elif column == fields.HIT_POINTS_LEFT:
        draft.hit_points_left = number.value
    else:
        draft.store(column, number.value)


def _add_skill(draft: Draft, path: Path, score: int | None, craft: Craft | None = None) -> None:
    draft.skills.add(path, score, craft)
    draft.last_skill, draft.unscored = draft.last_skill if deals_no_damage(path[0]) else path, None


def _column(draft: Draft, path: Path, listed_in: Column = fields.SKILLS) -> Column:
    return column_of_score(Score(path, Number(0), listed_in), draft.game, draft.shown)


def _put_scores(draft: Draft, title: str, column: Column, text: str, score_follows: bool) -> list[Message]:
    pieces = ScoreReader(column).lines(list_lines(text))
    if (
        score_follows
        and len(pieces) == 1
        and isinstance(score := pieces[0].value, Score)
        and not score.number
    ):
        scored = _column(draft, score.path, column)
        if scored.kind == "skill":
            _add_skill(draft, score.path, None)
        draft.unscored = scored
        return []
    return [doubt for _, doubts in put_pieces(draft, pieces, title) for doubt in doubts]


def _put_listed(
    draft: Draft, title: str, piece: Piece, score: Score, is_parent: bool = False
) -> list[Message]:
    """A score that comes with its own name. A parent's needs no number."""
    path, number, _, craft = score
    if draft.posted or number is None:
        _add_skill(draft, path, number and number.value, craft)
        return []
    column = column_of_score(score, draft.game, draft.shown, is_parent=is_parent)
    check_whole(column, number, piece.text)
    doubts = _put_number(draft, title, column, number, piece.text)
    draft.given.add(column)
    if column.kind == "skill" and (meaning := meaning_of(path[0])) and meaning.column.kind == "counter":
        doubts.append(msg("“{name}” stands among skills, and is read as one.", name=path[0]))
    return doubts + [signed_skill(path[0])] * (column.kind == "skill" and len(path) == 1 and number.signed)


def _put_gear(draft: Draft, title: str, column: Column, text: str) -> list[Message]:
    number = number_in(text) if column == fields.PROTECTION else None
    if number and not number.unit and not number.maximum:
        # A second number, as in `2 (cuir) + 1 (bouclier)`, is another piece's.
        if any(map(str.isdigit, number.remark)):
            raise UserError(not_understood(text))
        draft.gear.add_protection(number.value, number.remark.strip(" ,;*?()[]"))
        return []
    draft.gear.open_list(column)
    done = put_pieces(draft, GearReader(column).lines(list_lines(text, is_ours=draft.is_ours)), title)
    draft.last_skill = ()
    if (
        column == fields.WEAPONS
        and len(done) == 1
        and isinstance(gear := done[0][0].value, Gear)
        and not gear.score
    ):
        draft.unscored = _column(draft, (gear.name,))
    return [doubt for _, doubts in done for doubt in doubts]


def _put_item(draft: Draft, piece: Piece, gear: Gear) -> list[Message]:
    if any(_is_for_the_mj(draft, each) and says_only_secret(each) for each in gear.remarks):
        draft.hide("", piece.text)
        return []
    told = [each for each in gear.remarks if _is_for_the_mj(draft, each)]
    gear = gear._replace(remarks=tuple(each for each in gear.remarks if each not in told))
    items, doubts = items_of(gear), []
    if gear.score:
        score = Score((items[0].skill,), gear.score, fields.SKILLS)
        # On a sword, +1 may be its magic.
        if gear.score.signed and draft.game != "other_actions":
            raise UserError(not_understood(piece.text))
        doubts = _put_listed(draft, "", piece, score)
    draft.gear.add(items, gear.details, is_weapon=gear.listed_in == fields.WEAPONS)
    for remark in told:
        draft.note(gear.name, remark)
    return doubts


def _halves(header: str) -> list[str]:
    """`Att/Par` names two scores, and so does `Épée (Att/Par)`."""
    name, inside = without_last_brackets(header)
    if "/" not in name and len(inside) == 1:
        return [f"{name} ({half.strip()})" for half in inside[0].split("/")]
    return [half.strip() or "?" for half in header.split("/")]


def _unlisted(text: str) -> str:
    """`[port, "guet"]`, as a note's front matter lists its tags, without the brackets and quotes."""
    match = re.fullmatch(r"\[([^\[\]]*,[^\[\]]*)\]", text)
    return match[1].replace('"', "") if match else text

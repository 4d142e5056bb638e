"""The cells of a table and the pieces of a stat block, read into the draft of their character."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from ls_sheet.importing.building.drafts import Draft
from ls_sheet.importing.building.entries import Entries, column_of_score, put_name, put_number
from ls_sheet.importing.grammar import cells
from ls_sheet.importing.grammar.gear import GearReader
from ls_sheet.importing.grammar.lists import list_lines
from ls_sheet.importing.grammar.numbers import number_in
from ls_sheet.importing.grammar.own_lines import own_saved_roll, own_states
from ls_sheet.importing.grammar.pieces import Fact, Gear, Piece, Score, in_the_notes, not_understood
from ls_sheet.importing.grammar.scores import ScoreReader, slashed_scores
from ls_sheet.importing.grammar.tokens import text_of, tokenise
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import says_only_secret, weapon_in
from ls_sheet.importing.lexicon.phrases import is_nothing, read_tags, without_last_brackets
from ls_sheet.importing.tables.grid import attended
from ls_sheet.importing.tables.survey import Reading
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.text import switch, tidy_name

_SCORE_LISTS = (fields.SKILLS, fields.STAT_LINE)
_LISTS = (*_SCORE_LISTS, fields.ITEMS, fields.WEAPONS, fields.PROTECTION)
_TEXTS = (fields.NOTES, fields.EQUIPMENT, fields.DESCRIPTIONS, fields.PAGE)
_SHORT = (fields.TAGS, fields.KIND, fields.STATES)
# Someone may be called `Rien` or `?`.
_NEVER_BLANK = (fields.NAME, fields.FIRST_NAME, fields.TAGS)
_PLAYER = Column("identity", ("player",))


def put_pieces(
    draft: Draft, pieces: Sequence[Piece], title: str = "", waiting: Callable[[], None] = lambda: None
) -> list[tuple[Piece, list[Message]]]:
    """Each piece with its doubts. One that the draft refuses comes back unread, and its text goes to the notes."""
    entries, done = Entries(draft, pieces), []
    for piece in attended(pieces, waiting):
        value, doubts = piece.value, [piece.doubt] if piece.doubt else []
        try:
            if not isinstance(value, Fact):
                doubts = entries.put(piece)
            elif value.column == fields.NOTES and not draft.is_ours:
                draft.note("", value.text)
            else:
                doubts += put_cell(draft, value.label, Reading(value.column), value.text)
            done.append((piece, doubts))
        except UserError as error:
            draft.note(title, piece.text)
            done.append((piece._replace(value=None), [in_the_notes(error.problems[0])]))
    return done


def put_cell(draft: Draft, title: str, reading: Reading, cell: str) -> list[Message]:
    """Gives the doubts about this cell. Raises `UserError` when it doesn't fit its column."""
    column, text, doubts = reading.column, cell.strip(), list[Message]()
    if column in _TEXTS and (cell or draft.posted):
        _put_text(draft, title, column, cell)
    elif not cell:
        # A weapon whose damage or score is left empty must not take that of the next one.
        draft.unscored = None if column in (fields.SCORE, fields.WEAPONS) else draft.unscored
        draft.last_skill = () if column in (fields.DAMAGE, fields.WEAPONS) else draft.last_skill
        draft.gear.pass_blank(column)
    elif fields.is_numeric(column):
        if not is_nothing(text):
            doubts = _put_figure(draft, title, reading, text)
            draft.given.add(column)
    elif (column in _SHORT or column.kind == "identity") and any(map(draft.is_for_the_mj, read_tags(text))):
        draft.note(title, text)
    elif column in _NEVER_BLANK or not (column == fields.IGNORED or is_nothing(text)):
        doubts = (_put_list if column in _LISTS else _put_words)(draft, title, reading, text)
        draft.given.add(column)
    return doubts


def _put_text(draft: Draft, title: str, column: Column, text: str) -> None:
    if column in (fields.PAGE, fields.DESCRIPTIONS) and not draft.is_ours:
        draft.note(title, text.strip())
    elif column == fields.PAGE:
        draft.pages.append(text.split("\n"))
    elif draft.posted and draft.pages:
        draft.pages[-1].append(text)
    elif draft.is_ours or not draft.campaign or column == fields.NOTES:
        draft.write(column, text)
    else:
        # In a campaign, equipment stays on the sheet only as far as it is a plain list.
        for line in text.splitlines():
            found = [each.value for each in GearReader().lines(list_lines(line))]
            remarks = (told for each in found if isinstance(each, Gear) for told in each.remarks)
            if all(isinstance(each, Gear) for each in found) and not any(map(draft.is_for_the_mj, remarks)):
                draft.write(column, line)
            else:
                draft.note(title, line)


def _put_figure(draft: Draft, title: str, reading: Reading, text: str) -> list[Message]:
    """A number that its header names. Unlike an entry's, it may have words after it, as in `13 (bâtarde)`."""
    column: Column | None = reading.column
    if column == fields.SCORE:
        column, draft.unscored = draft.unscored, None
    if column is None:
        raise UserError(msg("No skill or weapon stands before this score."))
    if reading.shares and (text == "1" or cells.SHARE.fullmatch(text)):
        text = str(round(100 * float(text.replace(",", "."))))
    number = cells.read_number(column, text)
    is_wordy = number.remark and not any(map(str.isdigit, number.remark))
    if is_wordy and not cells.remark_meaning(column, number):
        put_number(draft, column, number._replace(remark=""), text)
        draft.note(title, text)
        return [msg("What follows the number goes to the notes.")]
    return put_number(draft, column, number, text, title)


def _put_list(draft: Draft, title: str, reading: Reading, text: str) -> list[Message]:
    """One skill or one weapon alone may have its score in the next column."""
    column = reading.column
    number = number_in(text) if column == fields.PROTECTION else None
    if number and not number.unit and not number.maximum:
        # A second number, as in `2 (cuir) + 1 (bouclier)`, is another piece's.
        if any(map(str.isdigit, number.remark)):
            raise UserError(not_understood(text))
        draft.gear.add_protection(number.value, number.remark.strip(" ,;*?()[]"))
        return []
    if not reading.slashed:
        pieces = _pieces(column, text, draft.is_ours)
    elif not (pieces := slashed_scores(tokenise(f"{title} {text}"))):
        raise UserError(not_understood(text))
    alone = pieces[0].value if len(pieces) == 1 else None
    if reading.score_follows and isinstance(alone, Score) and not alone.number:
        if (scored := column_of_score(draft, alone)).kind == "skill":
            put_name(draft, scored, text)
        draft.unscored = scored
        return []
    draft.gear.open_list(column)
    done = put_pieces(draft, pieces, title)
    draft.last_skill = draft.last_skill if column in _SCORE_LISTS else ()
    if column == fields.WEAPONS and isinstance(alone, Gear) and done[0][0].value and not alone.score:
        draft.unscored = column_of_score(draft, Score((alone.name,), None, fields.SKILLS))
    return [doubt for _, doubts in done for doubt in doubts]


@lru_cache(maxsize=1024)
def _pieces(column: Column, text: str, is_ours: bool) -> Sequence[Piece]:
    """Many rows of a table have the same gear or the same skills."""
    if column in _SCORE_LISTS:
        return ScoreReader(column).lines(list_lines(text))
    return GearReader(column).lines(list_lines(text, is_ours=is_ours))


def _put_words(draft: Draft, title: str, reading: Reading, text: str) -> list[Message]:
    match column := reading.column:
        case fields.NAME | fields.FIRST_NAME:
            name, inside = without_last_brackets(text)
            if is_told := bool(name and inside and draft.is_for_the_mj(inside[0])):
                draft.note("", inside[0])
            draft.write(column, tidy_name(name if is_told else text))
        case fields.NOTE:
            draft.write(fields.NOTES, text, title)
        case fields.SECRET:
            draft.write(column, text.replace("||", ""), "" if says_only_secret(title) else title)
        case fields.KIND if kind := cells.kind_in(text):
            draft.store(column, kind)
        case fields.KIND | fields.TAGS:
            # A note's front matter lists its tags as `[port, "guet"]`.
            listed = re.fullmatch(r"\[([^\[\]]*,[^\[\]]*)\]", text)
            draft.tag(*read_tags(listed[1].replace('"', "") if listed else text))
        case fields.DAMAGE:
            unread, doubts = draft.gear.add_damage(text, draft.last_skill, weapon_in(title))
            if unread:
                draft.note(title, ", ".join(unread))
            return [*(in_the_notes(not_understood(each)) for each in unread), *doubts]
        case fields.STATES:
            draft.lists["states"] += [state for line in _lines(draft, text) for state in own_states(line)]
        case fields.SAVED_ROLLS:
            draft.lists["saved_rolls"] += [own_saved_roll(line) for line in _lines(draft, text)]
        case fields.DEFENCE if not draft.is_ours:
            # `Écu 12` gives the score as well.
            first, *others = ScoreReader().lines(list_lines(text)) or [Piece(())]
            if others or not isinstance(first.value, Score):
                raise UserError(not_understood(text))
            doubts = Entries(draft, [first]).put(first) if first.value.number else []
            draft.store(column, "/".join(first.value.path))
            return doubts
        case _ if column == _PLAYER and not draft.is_ours and (switch(text) or text.lower() == "x"):
            draft.store(fields.KIND, "player")
        case Column(kind="identity"):
            draft.store(column, cells.checked(fields.NAME, tidy_name(text), text))
        case _:
            draft.store(column, cells.read_word(column, text))
    return []


def _lines(draft: Draft, text: str) -> list[str]:
    """Without the bullets that a user may have typed."""
    return text.splitlines() if draft.is_ours else [text_of(line.tokens) for line in list_lines(text)]

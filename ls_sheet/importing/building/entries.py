"""The one way in which a score or an item gets onto a character: from a ready row, a cell or a stat block."""

from collections.abc import Sequence

from msgspec.structs import replace

from ls_sheet.importing.building.draft_gear import attack_score, with_skill
from ls_sheet.importing.building.drafts import Draft
from ls_sheet.importing.grammar import cells
from ls_sheet.importing.grammar.numbers import PERCENTAGES, Number
from ls_sheet.importing.grammar.pieces import Gear, Piece, Score, not_understood
from ls_sheet.importing.grammar.scores import total_doubt
from ls_sheet.importing.lexicon import fields, headers
from ls_sheet.importing.lexicon.fields import SKILL_KINDS, Column
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.importing.lexicon.vocabulary import PEACEFUL_SKILLS
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.games import RULEBOOKS
from ls_sheet.rules.sheet.carrying import usual_place
from ls_sheet.rules.sheet.character import BONUSES, MATERIALS
from ls_sheet.rules.sheet.containers import not_on_sheet, put_in
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.rules.sheet.weapons import item_named
from ls_sheet.storage.json.codec import validated
from ls_sheet.text import fold, shorten, tidy_name


class Entries:
    """The scores and items of one list or one stat block, each judged beside the others.

    What `is_typed` on a ready row may be a name with no number, but has no later column to complete it.
    """

    def __init__(self, draft: Draft, pieces: Sequence[Piece], *, is_typed: bool = False) -> None:
        scores = [each.value for each in pieces if isinstance(each.value, Score)]
        self._draft, self._is_typed = draft, is_typed
        self._parents = {each.path[:-1] for each in scores}
        self._beside = {headers.column_named(each.path[0]) for each in scores}
        self._values = {each.path: each.number.value for each in scores if each.number and not draft.posted}

    def put(self, piece: Piece) -> list[Message]:
        """Gives the doubts about it. Raises `UserError` unless the sheet can hold all of it."""
        value, doubts = piece.value, [piece.doubt] if piece.doubt else []
        if isinstance(value, Gear):
            return doubts + self._put_gear(value, piece.text)
        if isinstance(value, Score) and (value.number or value.path in self._parents or self._is_typed):
            return doubts + self._put_score(value, piece.text) + total_doubt(value, self._values)
        raise UserError(piece.doubt or not_understood(piece.text))

    def _put_score(self, score: Score, text: str) -> list[Message]:
        draft, (path, number, _, craft), doubts = self._draft, score, []
        column = Column(craft or "skill", path)
        if not draft.posted:
            column = column_of_score(draft, score, is_parent=path in self._parents)
        if number is None:
            return put_name(draft, column, text)
        column, doubt = cells.everyday_meaning(path[0], column, [number], self._beside)
        # A column may be read on a guess, since the preview shows it and lets it be changed. An entry may not.
        if doubt and column != fields.HIT_POINTS:
            raise UserError(doubt)
        if column.kind == "skill" and len(path) == 1 and not draft.posted:
            if headers.column_named(path[0]).kind == "counter":
                doubts.append(msg("“{name}” stands among skills, and is read as one.", name=path[0]))
            doubts += [cells.signed_skill(path[0])] * number.signed
        return put_number(draft, column, number, text) + doubts

    def _put_gear(self, gear: Gear, text: str) -> list[Message]:
        draft, doubts = self._draft, []
        if gear.is_holder and item_named(draft.so_far(), gear.name):
            return []
        told = [each for each in gear.remarks if draft.is_for_the_mj(each)]
        if any(map(headers.says_only_secret, told)):
            draft.write(fields.SECRET, text)
            return []
        remarks = ", ".join(each for each in gear.remarks if each not in told)
        name = tidy_name(f"{gear.name} ({remarks})" if remarks else gear.name)
        item = validated(Item(name, **gear.details))
        is_for_fights = item.is_weapon or item.protection or gear.score
        if self._is_typed and gear.listed_in == fields.WEAPONS and not is_for_fights:
            raise UserError(msg("Give the damage of “{name}” too, as in “{name} 1D8+2”.", name=name))
        if item.inside and not draft.is_ours and (holder := item_named(draft.so_far(), item.inside)):
            item = put_in(item, holder)
        elif item.inside and self._is_typed:
            raise UserError(not_on_sheet(item))
        item = item if "place" in gear.details or item.inside else replace(item, place=usual_place(item))
        shots = [] if gear.shots is None else [validated(Item(item.ammunition, gear.shots))]
        if gear.score:
            # On a sword, +1 may be its magic.
            if gear.score.signed and draft.game != "other_actions":
                raise UserError(cells.has_a_sign(gear.name))
            item = with_skill(item, draft.sheet)
            if attack_score(draft.sheet, item) != gear.score.value:
                item = replace(item, skill=gear.details.get("skill") or gear.name)
                if now := attack_score(draft.sheet, item):
                    raise UserError(msg("“{name}” is already at {score}.", name=item.skill, score=now))
                doubts = self._put_score(Score((item.skill,), gear.score, fields.SKILLS), text)
        draft.gear.add([item, *shots], gear.details, gear.listed_in)
        for remark in told:
            draft.note(gear.name, remark)
        return doubts


def column_of_score(draft: Draft, score: Score, *, is_parent: bool = False) -> Column:
    """What a name means: Escalade is a skill in one game, and a bonus in the other. Raises `UserError`."""
    (path, number, listed_in, craft), shown = score, RULEBOOKS[draft.shown]
    name, kind = path[-1], listed_in.kind if listed_in and not listed_in.path else None
    if craft or len(path) > 1 or is_parent:
        if not shown.has_skills or kind not in (None, *SKILL_KINDS):
            raise UserError(msg("“{name}” needs the skills of Lights and Shadows.", name="/".join(path)))
        return Column(craft or kind or "skill", path)
    # The row of skills also sets the characteristics that the sheet had already.
    if listed_in == fields.SKILLS and fold(name) in map(fold, draft.start.characteristics):
        return Column("characteristic", path)
    is_bonus_word = headers.column_named(f"bonus {name}").path[0] == "bonuses"
    if is_bonus_word and draft.game == "other_actions" and listed_in in (None, fields.STAT_LINE):
        raise UserError(msg("“{name}” may be a bonus. Write it as in BF +2 or Bendurance +1.", name=name))
    own = headers.column_named(name) if headers.is_field_score(name) else None
    if kind and not (own and own.kind == "field"):
        return headers.named_column(kind, name)
    is_shared = own is not None and (own.kind == "action" or own == fields.ATHLETICS)
    if own and not is_shared:
        # Among skills, Or and Fatigue are skills, and so is a Moral that the sheet would not show.
        is_hidden = not shown.has_bonuses and (own == fields.MORAL or own.path[0] == "bonuses")
        if listed_in != fields.SKILLS or not (own.kind == "counter" or own in fields.VALUES or is_hidden):
            return own
    if listed_in == fields.STAT_LINE and not is_shared and draft.game != "other_actions":
        return Column("characteristic", path)
    is_bonus = number is not None and number.signed and number.value >= 0
    # With a skill of that name on the sheet, `Nage +1` may be meant to raise it.
    is_move = is_bonus and any(fold(each.name) == fold(name) for each in draft.sheet.skills)
    if is_move or (is_bonus and not shown.has_bonuses):
        raise UserError(cells.has_a_sign(name))
    is_unlisted = is_shared and draft.game == "both" and listed_in != fields.SKILLS
    if draft.game == "other_actions" or is_bonus or is_unlisted:
        return own if own and is_shared else headers.named_column("action", name)
    return Column("skill", path)


def put_name(draft: Draft, column: Column, text: str) -> list[Message]:
    """A score that has no number stays as it is, or starts at 0."""
    if column.kind not in fields.SCORE_KINDS:
        raise UserError(not_understood(text))
    _store(draft, column, None)
    return []


def put_number(draft: Draft, column: Column, number: Number, text: str, title: str = "") -> list[Message]:
    """Gives the doubts about it. Raises `UserError` unless the sheet can hold all of it."""
    if not draft.is_ours:
        cells.check_whole(column, number, text)
    value, maximum = number.value, number.maximum
    said = cells.remark_meaning(column, number) if number.remark else ""
    if column == fields.HIT_POINTS and maximum is not None:
        if value > maximum:
            raise UserError(msg("“{text}” has more hit points left than in all.", text=shorten(text)))
        wounds = cells.checked(fields.WOUNDS, maximum - value, text)
        draft.store(column, cells.checked(column, maximum, text))
        draft.store(fields.WOUNDS, wounds)
        return []
    cells.checked(column, value, text)
    if column.kind == "counter":
        draft.lists["counters"].append(Counter(column.path[0], value, maximum, refills=said == "rest"))
    elif column == fields.HIT_POINTS_LEFT:
        draft.hit_points_left = value
    else:
        column = _store(draft, column, value)
    if said in BONUSES:
        draft.store(fields.field("action_bonuses", *column.path), said)
    if said == "same":
        draft.note(title, text)
        return [msg("What is in brackets is read as the same score, in the terms of another game.")]
    return [PERCENTAGES] if number.unit == "%" and column != fields.MORAL else []


def _store(draft: Draft, column: Column, value: int | None) -> Column:
    if column.kind in SKILL_KINDS:
        root = column.path[0]
        # A new skill that is one of the game's materials is for crafting.
        is_material = column.kind == "skill" and root in MATERIALS and not draft.is_ours
        if is_material and all(each.name != root for each in draft.sheet.skills):
            column = Column("material", column.path)
        draft.last_skill = draft.last_skill if key_of(root) in PEACEFUL_SKILLS else column.path
        draft.unscored = None
    return draft.store(column, value)

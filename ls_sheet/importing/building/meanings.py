"""What a score's name means, which depends on the game: Escalade is a skill in one and a bonus in the other."""

from ls_sheet.importing.grammar.pieces import Score
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import meaning_of, named_column
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.games import RULEBOOKS, Game

_SIZE = Column("characteristic", ("Taille",))
_TALLEST = 100


def column_of_score(score: Score, game: Game, shown: Game, *, is_parent: bool = False) -> Column:
    """`game` gives names their meaning, and the sheet will show `shown`. Raises `UserError` in doubt."""
    path, number, listed_in, craft = score
    name, is_signed = path[-1], bool(number and number.signed)
    if craft or len(path) > 1 or is_parent:
        if not RULEBOOKS[shown].has_skills:
            raise UserError(msg("“{name}” needs the skills of Lights and Shadows.", name="/".join(path)))
        return Column(craft or (listed_in.kind if listed_in and not listed_in.path else "skill"), path)
    meaning = meaning_of(name)
    own = (
        meaning.column
        if meaning and fields.is_numeric(meaning.column) and meaning.column != fields.SCORE
        else None
    )
    is_shared = own is not None and (own.kind == "action" or own == fields.ATHLETICS)
    if listed_in and not listed_in.path and not (own and own.kind == "field"):
        return named_column(listed_in.kind, name)
    if (
        own
        and not is_shared
        and not (listed_in == fields.SKILLS and (own.kind == "counter" or own in fields.VALUES))
    ):
        return _field(own, score)
    if listed_in == fields.STAT_LINE and not is_shared and game != "other_actions":
        return _field(Column("characteristic", path), score)
    is_bonus = number is not None and is_signed and number.value >= 0
    if is_bonus and not RULEBOOKS[shown].has_bonuses:
        raise UserError(msg("“{name}” has a sign, like a bonus. Give its whole score.", name=name))
    if game == "other_actions" or is_bonus or (is_shared and game == "both" and listed_in != fields.SKILLS):
        return own if own and is_shared else named_column("action", name)
    return Column("skill", path)


def _field(column: Column, score: Score) -> Column:
    name, number = score.path[0], score.number
    if number is None:
        return column
    if number.signed and (
        column.kind == "characteristic" or column in (fields.MORAL, fields.HIT_POINTS, fields.FAINT_THRESHOLD)
    ):
        raise UserError(msg("“{name}” has a sign, like a bonus. Give its whole score.", name=name))
    if column == _SIZE and number.value > _TALLEST:
        raise UserError(msg("“{name}” looks like a height, not a score.", name=f"{name} {number.value}"))
    if key_of(name) in ("sante", "health"):
        if number.maximum is None and number.value:
            raise UserError(msg("“{name}” may be hit points or wounds: write PV or Blessures.", name=name))
        return fields.HIT_POINTS if number.maximum else column
    if key_of(name) == "portee":
        raise UserError(msg("“{name}” looks like a range, not the Portées criterion.", name=name))
    return column

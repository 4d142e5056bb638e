"""What a line looks like by itself: the heading of a section, a name, or a sentence."""

from itertools import takewhile

from ls_sheet.importing.grammar.lists import ends_value, is_sentence
from ls_sheet.importing.grammar.tokens import Tokens, has, text_of, trimmed
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon import vocabulary as words
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import is_known, meaning_of
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.importing.text.statements import (
    GEAR_LISTS,
    TEXTS,
    column_of,
    is_score_list,
)
from ls_sheet.records import MAX_NAME

DECORATION = frozenset(":=-*#~")
MOST_WORDS = 8
# A section whose scores are not the character's own, such as those of another shape.
APART = Column("part", ("apart",))


def heading_column(tokens: Tokens) -> Column | None:
    """What stands under this heading of a section. `NOTE` is for one whose lines speak for themselves."""
    tokens = trimmed(tokens, DECORATION)
    if (
        not 0 < len(tokens) <= MOST_WORDS
        or has(tokens, "number", "dice")
        or ":" in (each.key for each in tokens)
    ):
        return None
    # Neither a numbering such as `II.` nor an article says anything.
    if (
        len(tokens) > 2
        and tokens[1].key in (".", ")", "-")
        and (len(tokens[0].key) == 1 or not tokens[0].key.strip("ivx"))
    ):
        tokens = tokens[2:]
    tokens = tokens[len(tokens) > 1 and tokens[0].key in ("le", "la", "les") :]
    keys = [each.key for each in tokens if each.kind == "word"] or [""]
    column = column_of(tokens) or (column_of(tokens[:-1]) if tokens[-1].inner else None)
    if column in (*GEAR_LISTS, *TEXTS) or is_score_list(column):
        return column
    # `Pour le MJ` or `Ses secrets`, but not a character called `Agent secret`.
    if len(keys) <= 4 and (
        keys[0] == "secret" or not {"mj", "gm", "dm", "secrets", "secretes"}.isdisjoint(keys)
    ):
        return fields.SECRET
    if tokens[-1].key in (".", "!", "…"):
        return None
    if keys[len(keys) > 1 and keys[0] in ("en", "sous", "sa", "son")] in words.OTHER_SHAPES:
        return APART
    first, last = column_of(tokens[:1]), column_of(tokens[-1:])
    if (
        keys[0] in words.SECTION_STARTS
        and len(keys) <= 3
        and last in (fields.SKILLS, fields.STAT_LINE, *GEAR_LISTS)
    ):
        return last
    if len(keys) > 1 and first in (fields.SKILLS, fields.WEAPONS, fields.STAT_LINE) and keys[0][-1] == "s":
        return fields.NOTE if keys[1] == "speciales" or "et" in keys else first
    return fields.NOTE if column == fields.NOTE or keys[0] in words.SECTION_STARTS else None


def awaits_text(tokens: Tokens) -> bool:
    """`Race :`, with its text on the next line."""
    column = column_of(tokens[:-1]) if tokens[-1].key == ":" else None
    return column is not None and not (column in (*GEAR_LISTS, *TEXTS) or is_score_list(column))


def is_name(tokens: Tokens) -> bool:
    return (
        0 < sum(each.kind == "word" for each in tokens) <= MOST_WORDS
        and len(text_of(tokens)) <= MAX_NAME
        and tokens[-1].key not in (".", "…", ",", ";")
        and not is_sentence(tokens)
        and all(each.key != ":" for each in tokens)
    )


def is_inline_name(name: Tokens) -> bool:
    """Neither `Épée 13`, nor `Bonus de`, nor `Principales`."""
    text = text_of(list(takewhile(lambda each: each.kind != "number" or each is name[0], name)))
    is_label = (
        meaning_of(text) or (is_known(text) and has(name, "number")) or key_of(text) in words.SCORE_FAMILIES
    )
    is_cut = name[0].text[0].islower() or name[-1].is_small
    return is_name(name) and not (is_label or is_cut or has(name, "dice") or heading_column(name))


def is_prose(tokens: Tokens) -> bool:
    """A sentence under a list's entries, or `Signe particulier : borgne`."""
    keys = [each.key for each in tokens]
    if len(keys) > 1 and keys[-1] in (".", "…", "»") and not ends_value(tokens[-2]) and keys.count(",") < 2:
        return not has(tokens, "dice")
    return is_sentence(tokens) or (":" in keys and not has(tokens, "number", "dice"))

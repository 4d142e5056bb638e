"""What a heading says by its words alone: that it names someone, opens a section, or neither."""

from ls_sheet.importing.grammar.lists import colon_in, is_sentence
from ls_sheet.importing.grammar.tokens import Tokens, has, text_of, trimmed
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon import heading_words as words
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.text.statements import GEAR_LISTS, column_of, is_list
from ls_sheet.records import MAX_NAME

DECORATION = frozenset(":=-*#~")
MOST_WORDS = 8
# Besides a section, a heading may announce someone, by a trade or by its capitals alone, several characters,
# or scores that are not the sheet's own. Another game's saving throws are a section that is never read.
PERSON, PROPER, TITLE, APART, SAVES = (
    Column("part", (each,)) for each in ("person", "proper", "title", "apart", "saves")
)
_LISTS = (fields.SKILLS, fields.STAT_LINE, *GEAR_LISTS)
_FOR_THE_MJ = frozenset(("mj", "gm", "dm", "secrets", "secretes"))


def announced(heading: Tokens) -> Column | None:
    """What stands under this heading, if its words tell. `NOTE` is a section whose lines speak for themselves."""
    tokens = unnumbered(trimmed(heading, DECORATION))
    if not 0 < len(tokens) <= MOST_WORDS or colon_in(tokens):
        return None
    while len(tokens) > 1 and tokens[0].key in words.QUALIFIERS and tokens[1].key != "et":
        tokens = tokens[1:]
    keys = [each.key for each in tokens if each.kind == "word"] or [""]
    # `l'aubergiste` is one token.
    first = keys[0].removeprefix("l") if tokens[0].text[1:2] in ("'", "’") else keys[0]
    if not has(tokens, "number", "dice") and (section := _section(tokens, first, keys)):
        return section
    if first in words.TITLES:
        return TITLE
    if _is_person(first):
        return PERSON
    if _is_proper(tokens) and words.SECTIONS.isdisjoint(keys) and first not in words.CONDITIONS:
        return PROPER
    is_conditional = not words.CONDITIONS.isdisjoint(keys) and tokens[-1].text.islower()
    if is_conditional or first in words.CONDITIONS or first in words.OPENERS:
        return APART
    # `Gaspard le colporteur`, or `Berthe, aubergiste`.
    has_trade = len(tokens) > 2 and tokens[1].key in ("le", "la", ",") and _is_person(tokens[2].key)
    return PERSON if has_trade else None


def is_section(column: Column | None) -> bool:
    return column not in (None, PERSON, PROPER, TITLE, APART)


def unnumbered(tokens: Tokens) -> Tokens:
    """Without a numbering such as `II.` or `b)`."""
    is_closed = len(tokens) > 2 and tokens[1].key in (".", ")", "-") and tokens[0].text != "M"
    return tokens[2:] if is_closed and (len(tokens[0].key) == 1 or not tokens[0].key.strip("ivx")) else tokens


def is_name(tokens: Tokens) -> bool:
    return (
        0 < sum(each.kind == "word" for each in tokens) <= MOST_WORDS
        and len(text_of(tokens)) <= MAX_NAME
        and tokens[-1].key not in (".", "…", ",", ";")
        and not is_sentence(tokens)
        and all(each.key not in (":", "|") for each in tokens)
    )


def _section(tokens: Tokens, first: str, keys: list[str]) -> Column | None:
    column = column_of(tokens) or (column_of(tokens[:-1]) if tokens[-1].inner else None)
    if is_list(column):
        return column
    # `Pour le MJ` or `Ses secrets`, but not a character called `Agent secret`.
    if len(keys) <= 4 and (first == "secret" or not _FOR_THE_MJ.isdisjoint(keys)):
        return fields.SECRET
    if tokens[-1].key in (".", "!", "…") or first in words.CONDITIONS or _is_person(first):
        return None
    if not words.SAVES.isdisjoint(keys[:3]):
        return SAVES
    # `Son Altesse` and `Famille Aubrac` are no sections, nor are `Son cheval` and `En colère`.
    if _is_proper(tokens) and words.SECTIONS.isdisjoint(keys[1:]):
        return None
    if first in words.OPENERS and any(_is_person(key) or key in words.CONDITIONS for key in keys[1:3]):
        return None
    if first not in words.OPENERS and first not in words.SECTIONS:
        # `Nerfs et muscles`, but not `Pierre et Paul`.
        is_pair = len(tokens) == 3 and tokens[1].key in ("et", "&", "and") and tokens[2].text.islower()
        return fields.NOTE if column == fields.NOTE or (is_pair and not _is_person(keys[-1])) else None
    opening, last = column_of(tokens[:1]), column_of(tokens[-1:])
    if len(keys) <= 3 and last in _LISTS:
        return last
    is_family = len(keys) > 1 and first[-1] == "s" and keys[1] != "speciales" and "et" not in keys
    return opening if is_family and opening in _LISTS else fields.NOTE


def _is_person(key: str) -> bool:
    return not words.PEOPLE.isdisjoint((key, key.removesuffix("s"), key.removesuffix("e")))


def _is_proper(tokens: Tokens) -> bool:
    """Two capitals in a row, as in `Aude Morvan` or `Gontran le Rouge`."""
    named = [each.text for each in tokens if each.kind == "word" and each.text not in ("le", "la")]
    is_listed = any(each.key in ("et", "and", "&", "de", "of") for each in tokens[1:])
    return (
        len(named) > 1
        and not is_listed
        and all(each[0].isupper() and not each.isupper() for each in named[:2])
    )

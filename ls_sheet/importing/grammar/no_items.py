"""Words in a list of gear that name no item: a qualifier of the one before, a clause, a denial, a total or a score."""

import re
from itertools import takewhile

from ls_sheet.importing.grammar.tokens import Cursor, Token, Tokens
from ls_sheet.importing.lexicon import gear_words as words
from ls_sheet.importing.lexicon.headers import is_own_score
from ls_sheet.importing.lexicon.vocabulary import ARMOUR_LABELS, COINS

_ADJECTIVE = re.compile(r"[^\W\d_]{2,}(?:ée?|[^\W\d_]{2}[ai]ble)s?")
_ELIDED = re.compile(r"(?<=['’]).*")
_LONGEST_COMPLEMENT = 3


def _word(token: Token) -> str:
    """In lower case. An elided word stands for all that it is joined to: `d'argent` gives `d'`."""
    return _ELIDED.sub("", token.text.lower()).replace("’", "'")


def _is_among(token: Token, singulars: frozenset[str]) -> bool:
    """In any gender and number."""
    word = token.text.lower()
    return not singulars.isdisjoint((word, word := word.removesuffix("s"), word.removesuffix("e")))


def _ends_phrase(token: Token) -> bool:
    """Whether the word before it has no noun to go with, unlike the first of `vieille corde`."""
    return token.kind != "word" or token.is_small or _word(token) in words.PLACINGS


def is_qualifier(tokens: Tokens) -> bool:
    """Such as `rouillée`, `très usé`, `volée au duc`, `à deux mains`, `en argent` or `si enragé`."""
    if not tokens or any(each.kind != "word" for each in tokens):
        return False
    cursor = Cursor(tokens)
    first, second = _word(cursor.peek()), _word(cursor.peek(1))
    if first in words.COMPLEMENTS and tokens[0].text.islower():
        is_some = first == "de" and second in words.PARTITIVES
        return 1 < len(tokens) <= _LONGEST_COMPLEMENT and not is_some
    if second in ("main", "mains") and len(tokens) == 2:
        return first in ("une", "deux")
    if first == "d'":
        return len(tokens) == 1 and tokens[0].text.islower()
    cursor.at = 2 if (first, second) == ("un", "peu") else int(first in words.ADVERBS)
    word = cursor.peek()
    # Before more words, a colour may be a noun: `rouge à lèvres`.
    if _is_among(word, words.COLOURS):
        return len(cursor.rest()) == 1
    is_adjective = _is_among(word, words.QUALIFIERS) or (cursor.at and _ADJECTIVE.fullmatch(word.text))
    return bool(is_adjective or first in ("très", "trop")) and _ends_phrase(cursor.peek(1))


def is_no_item(name: Tokens) -> bool:
    """Such as `pas d'arme`, `se bat à mains nues`, `fuit le combat`, `Poids total` or `Moral 60`."""
    first, second = name[0], Cursor(name).peek(1)
    nouns = [each.key for each in name if each.kind == "word"]
    is_total = nouns[0] in words.TOTAL_WORDS and all(
        each in words.TOTAL_WORDS or each in COINS for each in nouns
    )
    is_opened = _word(first) in words.CLAUSE_OPENERS or first.text in words.PREPOSITIONS
    # With a capital, `Bijou la mule` is a name.
    is_verb = first.text.islower() and not first.is_small and _word(second) in words.DETERMINERS
    if (first.key, second.key) == ("le", "tout"):
        return True
    if first.key in words.WHOLES:
        return _word(second) not in words.DETERMINERS
    is_fact = second.kind != "word" and (is_own_score(first.text) or first.key in words.FACT_LABELS)
    return (
        is_total
        or is_opened
        or is_verb
        or (is_fact and first.key not in ARMOUR_LABELS)
        or is_qualifier(list(takewhile(lambda each: each.kind == "word", name)))
    )


def may_qualify(tokens: Tokens) -> bool:
    """Whether the first word ends like an adjective: `ciselée` or `redoutable`, but not `poignée de clous`."""
    first, second = Cursor(tokens).peek(), Cursor(tokens).peek(1)
    is_noun = _is_among(first, words.NOUNS_LIKE_ADJECTIVES) or _word(second) in ("de", "d'", "du", "des")
    is_adjective = first.text.islower() and _ADJECTIVE.fullmatch(first.text)
    return bool(is_adjective) and _ends_phrase(second) and not is_noun

"""The language in force, and translation into it. Source strings are English."""

import gettext
import os
import sys
from collections.abc import Sequence
from functools import cache

from ls_sheet.messages import Message, UserError, Words
from ls_sheet.resources import resource

LANGUAGES = {"fr": "Français", "en": "English"}

_language = "en"
_catalogue = gettext.NullTranslations()


def system_language() -> str:
    """French when the system asks for it, and otherwise English."""
    asked = (os.environ.get(name, "") for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, asked), "")
    if not name and sys.platform == "win32":
        import ctypes
        import locale

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    codes = (choice[:2].lower() for choice in name.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")


def set_language(code: str) -> None:
    global _language, _catalogue
    _language, _catalogue = code, _catalogue_of(code)


@cache
def _catalogue_of(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    with resource("translations", f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def in_every_language(message: Message) -> list[str]:
    """A label as each language writes it, so that it can be read back whatever the language in force."""

    def said(words: object, code: str) -> object:
        if not isinstance(words, Message):
            return words
        values = {key: said(value, code) for key, value in words.values.items()}
        return _catalogue_of(code).gettext(words.template).format_map(values)

    return [str(said(message, code)) for code in LANGUAGES]


def language() -> str:
    return _language


def tr(template: str, /, **values: object) -> str:
    return _fill(_catalogue.gettext(template), values)


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Either template may use `{count}`."""
    return _fill(_catalogue.ngettext(singular, plural, count), {"count": count, **values})


def say(words: Words) -> str:
    return words if isinstance(words, str) else _fill(_catalogue.gettext(words.template), words.values)


def labelled(label: Words, value: Words) -> str:
    """`label: value`, with the colon spaced as the language has it."""
    return tr("{place}: {problem}", place=label, problem=value)


def first_few(texts: Sequence[str], most: int) -> list[str]:
    """The first `most` of them, then an ellipsis if any are left out."""
    return [*texts[:most], "…"] if len(texts) > most else list(texts)


def say_error(error: UserError) -> str:
    return "\n".join(map(say, error.problems))


def in_language(texts: dict[str, str]) -> str:
    """Choose among a user's own wordings of one text."""
    return texts.get(_language) or next(filter(None, texts.values()), "")


def _fill(template: str, values: dict[str, object]) -> str:
    return template.format_map({key: _spoken(value) for key, value in values.items()}) if values else template


def _spoken(value: object) -> object:
    if isinstance(value, tuple):
        return ", ".join(str(_spoken(item)) for item in value)
    if isinstance(value, int) and value < 0:
        return f"−{-value}"
    return say(value) if isinstance(value, Message) else value

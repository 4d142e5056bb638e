"""Words and options from the command line. `getopt` leaves the wording, and so the language, to us."""

import getopt
import re
import sys
from collections.abc import Iterable, Sequence

from msgspec import Struct

from ls_sheet.messages import Message, UserError, msg
from ls_sheet.text import shorten, whole_number, with_suggestion
from ls_sheet.wording.language import LANGUAGES, say, tr


class Arguments(Struct, frozen=True):
    words: list[str]
    # By name, without the dashes. A switch holds an empty text.
    options: dict[str, str]
    language: str | None = None
    # The words after `--against`, which are not among `words`.
    against: list[str] = []

    def seed(self) -> int | None:
        if "seed" not in self.options:
            return None
        seed = whole_number(self.options["seed"])
        if seed is None:
            raise UserError(
                msg("--seed takes a whole number, not “{text}”.", text=shorten(self.options["seed"]))
            )
        return seed


def warn(warnings: Iterable[Message]) -> None:
    for warning in warnings:
        complain(tr("Warning: {problem}", problem=say(warning)))


def as_typed(word: str) -> str:
    """Recover the accents of a word that an ASCII locale could not decode."""
    return re.sub(
        "[\udc80-\udcff]+", lambda run: run[0].encode(errors="surrogateescape").decode(errors="replace"), word
    )


def complain(text: str) -> None:
    print(f"ls-sheet: {as_typed(text)}", file=sys.stderr)


def take_language(words: list[str]) -> str | None:
    """Remove `--lang` first of all, since it decides how any other mistake is worded."""
    for index, word in enumerate(words):
        name, joined, code = word.partition("=")
        if name == "--lang":
            del words[index]
            code = (code if joined or index == len(words) else words.pop(index)).lower()
            if code not in LANGUAGES:
                raise UserError(msg("--lang takes one of: {choices}.", choices=tuple(LANGUAGES)))
            return code
    return None


def parse_arguments(words: Sequence[str], known: Sequence[str], language: str | None) -> Arguments:
    try:
        pairs, rest = getopt.gnu_getopt(list(words), "h", list(known))
    except getopt.GetoptError as error:
        option = f"--{shorten(error.opt)}"
        if f"{error.opt}=" in known:
            raise UserError(msg("{option} needs a value.", option=option)) from None
        if error.opt in known:
            raise UserError(msg("{option} takes no value.", option=option)) from None
        problem = msg("This command has no option {option}.", option=option if error.opt[1:] else option[1:])
        raise UserError(
            with_suggestion(problem, option, (f"--{name.rstrip('=')}" for name in known))
        ) from None
    options: dict[str, str] = {}
    for option, value in pairs:
        name = "help" if option == "-h" else option.removeprefix("--")
        if name in options:
            raise UserError(msg("“{key}” is given twice.", key=option))
        options[name] = value
    if "against" not in options:
        return Arguments(rest, options, language)
    # getopt gathers the words wherever they stand, so count those that come before the option.
    cut = next(at for at, word in enumerate(words) if word[2:] and "--against".startswith(word))
    before = len(getopt.gnu_getopt(list(words[: cut + 1]), "h", list(known))[1])
    return Arguments(rest[:before], options, language, rest[before:])

"""Words and options from the command line. `getopt` leaves the wording, and so the language, to us."""

import getopt
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.house import HouseRules, default_rules
from ls_sheet.storage.codec import R
from ls_sheet.storage.formats import RULES, Format
from ls_sheet.storage.table.folder import table_in
from ls_sheet.text import shorten, whole_number, with_suggestion
from ls_sheet.wording.language import LANGUAGES, say, tr

_UNDECODED = re.compile("[\udc80-\udcff]+")


class Arguments(Struct, frozen=True):
    words: list[str]
    # By name, without the dashes. A switch holds an empty text.
    options: dict[str, str]
    language: str | None = None

    def rules(self, sheet: Path | None = None) -> HouseRules:
        """Those that are named, or else those of the table that `sheet` sits at, or else the game's own."""
        if (path := self.options.get("rules")) is not None:
            return read_and_warn(RULES, Path(path))
        if sheet and (table := table_in(sheet.absolute().parent)):
            from ls_sheet.storage.table.pages import latest_notice

            if notice := latest_notice(table):
                return notice.rules
        return default_rules()

    def seed(self) -> int | None:
        if "seed" not in self.options:
            return None
        seed = whole_number(self.options["seed"])
        if seed is None:
            raise UserError(
                msg("--seed takes a whole number, not “{text}”.", text=shorten(self.options["seed"]))
            )
        return seed


def read_and_warn(format: Format[R], path: Path) -> R:
    loaded = format.read(path)
    warn(loaded.warnings)
    return loaded.value


def warn(warnings: Iterable[Message]) -> None:
    for warning in warnings:
        complain(tr("Warning: {problem}", problem=say(warning)))


def as_typed(word: str) -> str:
    """Recover the accents of a word that an ASCII locale could not decode."""
    return _UNDECODED.sub(_recovered, word)


def _recovered(match: re.Match[str]) -> str:
    data = match[0].encode("utf-8", "surrogateescape")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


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
    return Arguments(rest, options, language)

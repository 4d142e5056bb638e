"""The `ls-sheet` command."""

import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ls_sheet import __version__
from ls_sheet.cli.arguments import complain, parse_arguments, take_language
from ls_sheet.messages import UserError, msg
from ls_sheet.text import near_match, shorten
from ls_sheet.wording.language import say, set_language, system_language

__all__ = ["main"]

# Command → module, function and options. A module is loaded only when its command runs.
_COMMANDS = {
    "roll": ("rolling", "roll", ("dice=", "seed=", "rules=", "json")),
    "odds": ("rolling", "odds", ("rules=", "json")),
    "forecast": ("forecasting", "forecast", ("against", "tactics=", "fights=", "seed=", "rules=", "json")),
    "check": ("checking", "check", ()),
    "export": ("exporting", "export", ("rules=",)),
    "merge": ("merging", "merge_files", ()),
    "recap": ("recap", "recap", ("since=", "summary")),
    "import": ("importing", "import_table", ("encoding=",)),
}
_WINDOW = ("window", "open_window", ("seed=", "rules="))
BAD_INPUT = 2


def main(argv: Sequence[str] | None = None) -> int:
    """Run `ls-sheet` with these arguments (by default the process's own) and return its exit status."""
    _prepare_streams()
    set_language(system_language())
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        # A closed pipe shows here rather than at exit. A windowed build has no output at all.
        if sys.stdout:
            sys.stdout.flush()
        return status
    except UserError as error:
        for problem in error.problems:
            complain(say(problem))
        return BAD_INPUT
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130


def _run(words: list[str]) -> int:
    language = take_language(words)
    set_language(language or system_language())
    command = words.pop(0) if words and words[0] in _COMMANDS else None
    module, function, options = _COMMANDS[command] if command else _WINDOW
    arguments = parse_arguments(words, (*options, "help", "version"), language)
    if "version" in arguments.options:
        print(f"ls-sheet {__version__}")
        return 0
    if "help" in arguments.options:
        from ls_sheet.cli.usage import usage

        print(usage(arguments.words[0] if command in ("roll", "odds") and arguments.words else None))
        return 0
    if not command and arguments.words:
        _refuse_mistyped_command(arguments.words[0])
    return int(getattr(importlib.import_module(f"{__name__}.{module}"), function)(arguments))


def _refuse_mistyped_command(word: str) -> None:
    path = Path(word)
    if not path.suffix and not path.exists() and (match := near_match(path.name, _COMMANDS)):
        problem = msg("“{name}” is neither a command nor a file.", name=shorten(word))
        raise UserError(msg("{problem} Did you mean “{match}”?", problem=problem, match=match))


def _prepare_streams() -> None:
    """Pipes and ASCII locales get UTF-8, so that an accent never ends in an error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keep = stream.isatty() and stream.encoding.lower() not in ("ascii", "ansi_x3.4-1968")
            stream.reconfigure(encoding=stream.encoding if keep else "utf-8", errors="replace")

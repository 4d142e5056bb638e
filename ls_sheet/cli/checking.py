"""`check`: what is wrong with each file, if anything."""

from pathlib import Path
from typing import Any

from ls_sheet.cli.arguments import Arguments, as_typed, warn
from ls_sheet.messages import Message, UserError, located, msg
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.text_files import decode_text, read_limited
from ls_sheet.storage.journal.lines import torn_lines
from ls_sheet.storage.json.formats import CHARACTER, RULES, Format
from ls_sheet.storage.json.lenient_json import parse_json
from ls_sheet.storage.json.shapes import fields_of
from ls_sheet.storage.known_formats import format_named
from ls_sheet.wording.language import tr

_LINES_NAMED = 20


def check(arguments: Arguments) -> int:
    if not arguments.words:
        raise UserError(msg("Name at least one file to check."))
    problems: list[Message] = []
    for word in arguments.words:
        try:
            _check_file(Path(word))
        except UserError as error:
            problems += error.problems
        else:
            print(tr("{file}: valid", file=as_typed(word)))
    if problems:
        raise UserError(*problems)
    return 0


def _check_file(path: Path) -> None:
    with about_file(path):
        warnings = _journal_warnings(path) if path.suffix.lower() == ".jsonl" else _json_warnings(path)
    warn(located(str(path), warning) for warning in warnings)


def _journal_warnings(path: Path) -> tuple[Message, ...]:
    torn = torn_lines(path)[:_LINES_NAMED]
    return tuple(msg("Line {line} is damaged, and is skipped.", line=number) for number in torn)


def _json_warnings(path: Path) -> tuple[Message, ...]:
    members = parse_json(decode_text(read_limited(path)))
    return format_of(members).interpret(members, strict=True).warnings


def format_of(members: Any) -> Format[Any]:
    """A file is taken for a character unless it names another of our formats, or holds only house rules."""
    keys = {key.strip().lower(): value for key, value in members.items()} if isinstance(members, dict) else {}
    if (named := keys.get("format")) is not None:
        return format_named(str(named).strip().lower()) or CHARACTER
    return RULES if "name" not in keys and keys.keys() & fields_of(RULES.record).keys() else CHARACTER

"""`check`: what is wrong with each file, if anything."""

from pathlib import Path
from typing import Any

from ls_sheet.cli.arguments import Arguments, as_typed, read_and_warn
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.storage.formats import CHARACTER, RULES, SCENES, Format, WrongFormat
from ls_sheet.wording.language import tr

_FORMATS: tuple[Format[Any], ...] = (CHARACTER, RULES, SCENES)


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
    """A file is taken for a character unless it says that it is another of our formats."""
    refusals = []
    for format in _FORMATS:
        try:
            read_and_warn(format, path)
        except WrongFormat as refusal:
            refusals.append(refusal)
        else:
            return
    raise refusals[0]

"""`ls-sheet [FILE... | FOLDER]`: the window."""

import gc
from pathlib import Path

from ls_sheet.cli.arguments import Arguments
from ls_sheet.messages import UserError, msg
from ls_sheet.text import near_match, shorten
from ls_sheet.ui.launch.system_libraries import require_libraries

_COMMANDS = ("roll", "odds", "check", "export", "import")


def open_window(arguments: Arguments) -> int:
    paths = [Path(word) for word in arguments.words]
    if (
        paths
        and not paths[0].exists()
        and not paths[0].suffix
        and (match := near_match(paths[0].name, _COMMANDS))
    ):
        problem = msg("“{name}” is neither a command nor a file.", name=shorten(arguments.words[0]))
        raise UserError(msg("{problem} Did you mean “{match}”?", problem=problem, match=match))
    if len(paths) > 1 and any(path.is_dir() for path in paths):
        raise UserError(msg("Give either sheets or one campaign folder."))
    arguments.rules()  # A bad file is refused here, before any window.
    rules_file = Path(arguments.options["rules"]).absolute() if "rules" in arguments.options else None
    seed = arguments.seed()
    require_libraries(window=True)

    # Start-up makes many objects and frees almost none, so collecting meanwhile only costs time.
    gc.disable()
    from ls_sheet.ui.launch.application import run

    return run(paths, rules_file, seed, arguments.language)

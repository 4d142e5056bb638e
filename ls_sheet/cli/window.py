"""`ls-sheet [FILE... | FOLDER]`: the window."""

from pathlib import Path

from ls_sheet.cli.arguments import Arguments
from ls_sheet.messages import UserError, msg
from ls_sheet.ui.launch.qt_loading import load_qt
from ls_sheet.ui.launch.system_libraries import require_libraries


def open_window(arguments: Arguments) -> int:
    paths = [Path(word) for word in arguments.words]
    if len(paths) > 1 and any(path.is_dir() for path in paths):
        raise UserError(msg("Give either sheets or one campaign folder."))
    rules_file = None
    if "rules" in arguments.options:
        from ls_sheet.cli.reading import house_rules

        house_rules(arguments)  # A bad file is refused here, before any window.
        rules_file = Path(arguments.options["rules"]).absolute()
    seed = arguments.seed()
    require_libraries(window=True)
    load_qt()
    from ls_sheet.ui.launch.application import run

    return run(paths, rules_file, seed, arguments.language)

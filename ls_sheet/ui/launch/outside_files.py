"""Files that the system or a later launch hands over, while a window is already open."""

from collections.abc import Sequence
from pathlib import Path

from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.widgets.dialogs import ask
from ls_sheet.wording.language import tr

_NAMES_SHOWN = 5
_LEAVE, _ADD = range(2)


def open_from_outside(window: MainWindow, paths: Sequence[Path]) -> None:
    """Opening a file is not asking for it to join the campaign, still less to be shared."""
    workspace = window.workspace
    paths = [path for path in paths if path != workspace.folder]
    foreign = [path for path in paths if not path.is_dir() and not path.is_relative_to(workspace.folder)]
    answer: int | None = _ADD
    if workspace.is_campaign and foreign:
        question = tr(
            "A campaign is open. What is to be done with {names}? A player's sheet that joins the campaign "
            "is copied to the folder that the players share.",
            names=tuple(tr("“{text}”", text=path.name) for path in foreign[:_NAMES_SHOWN]),
        )
        answer = ask(window, question, [tr("Close the campaign and open it"), tr("Add it to the campaign")])
    if answer == _LEAVE:
        window.session.open_sheets(paths)
    elif answer == _ADD:
        window.open_paths(paths)

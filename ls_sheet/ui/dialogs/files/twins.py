"""The banner that asks whether two files with one id are the same character, or two."""

from functools import partial

from PySide6.QtCore import QObject

from ls_sheet.app.workspace import Workspace
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.wording.language import tr

_TWINS = "twins"


class TwinsBanner(QObject):
    def __init__(self, workspace: Workspace, banners: Banners) -> None:
        super().__init__(banners)
        self._workspace, self._banners = workspace, banners
        workspace.twins.changed.connect(self._refresh)
        workspace.secrecy.mask_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._banners.withdraw(_TWINS)
        twins = self._workspace.twins
        if not (pair := twins.pair) or self._workspace.secrecy.masked:
            return
        paths = pair.original.path, pair.copy
        is_one_folder = paths[0].parent == paths[1].parent
        files = [each.name if is_one_folder else f"{each.parent.name}/{each.name}" for each in paths]
        text = tr(
            "“{name}” ({file}) and “{other}” ({other_file}) come from one sheet. The same character, or two?",
            name=shorten(pair.original.name),
            file=files[0],
            other=shorten(pair.copy_name),
            other_file=files[1],
        )
        buttons = [
            (tr("Two characters"), partial(twins.separate, pair)),
            (tr("The same: merge"), partial(twins.merge, pair)),
        ]
        self._banners.post(_TWINS, text, buttons, serious=False, closable=True)

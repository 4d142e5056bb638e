"""Choosing a campaign's folder. The chooser starts in Documents, where one hasty click would put the campaign."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QWidget

from ls_sheet.messages import UserError
from ls_sheet.storage.campaign.folder import CAMPAIGN_FILE
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.ui.widgets.dialogs import ask, choose_folder, show_error
from ls_sheet.wording.language import tr

_Place = QStandardPaths.StandardLocation
_CROWDED = (_Place.HomeLocation, _Place.DocumentsLocation, _Place.DesktopLocation, _Place.DownloadLocation)


def choose_campaign_folder(parent: QWidget) -> Path | None:
    folder = choose_folder(parent, tr("Choose the campaign's folder, or make a new one"))
    crowded = [Path(QStandardPaths.writableLocation(place)) for place in _CROWDED]
    if folder is None or folder not in crowded or (folder / CAMPAIGN_FILE).exists():
        return folder
    inner = folder / tr("Campaign")
    answer = ask(
        parent,
        tr("A campaign makes many files. In “{name}”, they would be mixed with your own.", name=folder.name),
        [tr("Use a subfolder “{name}”", name=inner.name), tr("Use “{name}” anyway", name=folder.name)],
    )
    if answer != 0:
        return None if answer is None else folder
    try:
        with about_file(inner):
            inner.mkdir(exist_ok=True)
    except UserError as error:
        show_error(parent, error)
        return None
    return inner

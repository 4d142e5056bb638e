"""NPCs for another campaign: through the library, or on the clipboard under a type of their own."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from ls_sheet.app.campaign.reused_npcs import add_npcs, entries_of, free_names
from ls_sheet.storage.library import ENTRY
from ls_sheet.ui.sheet.keeping import ask_and_keep
from ls_sheet.ui.shell.pasting import NPCS_TYPE
from ls_sheet.ui.widgets.progress import job
from ls_sheet.ui.windows.mj.layout import CampaignLayout
from ls_sheet.wording.language import tr, trn

# JSON holds none.
_SEPARATOR = b"\0"


def keep_npcs(window: CampaignLayout, links: list[str]) -> None:
    entries = []
    with job(window, tr("Reading the campaign"), len(links)) as progress:
        entries = entries_of(window.workspace, links, progress)
    ask_and_keep(window, window.workspace.library, entries)


def copy_npcs(window: CampaignLayout, links: list[str]) -> None:
    with job(window, tr("Reading the campaign"), len(links)) as progress:
        if entries := entries_of(window.workspace, links, progress):
            data, count = QMimeData(), len(entries)
            data.setData(NPCS_TYPE, _SEPARATOR.join(map(ENTRY.dump, entries)))
            # Not even their names: that of an NPC who is off stage is a secret.
            data.setText(trn("{count} NPC from ls-sheet", "{count} NPCs from ls-sheet", count))
            QGuiApplication.clipboard().setMimeData(data)
            window.banners.notify(
                trn(
                    "{count} NPC copied, fresh and with its notes. Paste it into any campaign.",
                    "{count} NPCs copied, fresh and with their notes. Paste them into any campaign.",
                    count,
                )
            )


def paste_npcs(window: CampaignLayout) -> list[str]:
    """Gives their links."""
    parts = bytes(QGuiApplication.clipboard().mimeData().data(NPCS_TYPE).data()).split(_SEPARATOR)
    with job(window, tr("New NPCs"), len(parts)) as progress:
        entries = [ENTRY.parse(part).value for part in parts]
        return add_npcs(window.workspace, entries, free_names(window.workspace, entries), 0, progress)
    return []

"""Waits, with a progress bar and Cancel, for the edits and saves that go on in the background."""

from PySide6.QtWidgets import QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.sliced_work import SlicedWork
from ls_sheet.ui.widgets.progress import job
from ls_sheet.wording.language import tr

# Jobs grow and follow one another, so the bar shows a share rather than a count.
_BAR_STEPS = 10_000


def work_name(work: SlicedWork, workspace: CampaignWorkspace) -> str:
    """A step may bear the name of a secret state."""
    return workspace.secrecy.shown_text(work.label) or tr("Editing")


def wait_for_work(parent: QWidget, workspace: CampaignWorkspace, *, saves: bool = True) -> bool:
    """Say whether the work is done. After Cancel it goes on in the background as before."""
    for work in (workspace.undo_stack.work, workspace.characters.saving)[: 2 if saves else 1]:
        if work.is_busy:
            with job(
                parent, tr("Finishing “{step}”…", step=work_name(work, workspace)), _BAR_STEPS
            ) as progress:
                while work.is_busy:
                    work.go_on()
                    progress(_BAR_STEPS * work.done // max(work.total, 1))
            if work.is_busy:
                return False
    return True

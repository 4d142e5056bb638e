"""Showing the players the passage that is selected in a page of the scenario."""

from functools import partial

from PySide6.QtWidgets import QMenu

from ls_sheet.app.campaign.scenario import scenario_of
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.messages import UserError
from ls_sheet.text import shorten
from ls_sheet.ui.notebook.text import PageText
from ls_sheet.ui.widgets.dialogs import ask
from ls_sheet.wording.language import say_error, tr


def add_show_command(workspace: CampaignWorkspace, text: PageText, menu: QMenu) -> None:
    action = menu.addAction(tr("Show to the players"), partial(show_selection, workspace, text))
    action.setEnabled(bool(text.selected_text()))


def show_selection(workspace: CampaignWorkspace, text: PageText) -> None:
    """Only what is selected goes out. A true name that players don't know yet is asked about first."""
    scenario, passage = scenario_of(workspace), text.selected_text()
    told, refused = tr("The players have this passage. Ctrl+Z takes it back."), not passage
    if (veiled := scenario.with_public_names(passage)) != passage:
        question = tr(
            "This passage gives a true name that the players don't know. With the names that they know, it reads:"
        )
        answers = [tr("Show it so"), tr("Show the true name")]
        answer = ask(text, f"{question}\n\n{shorten(veiled, 400)}", answers)
        if answer is None:
            return
        passage = (veiled, passage)[answer]
    try:
        scenario.show_passage(passage)
    except UserError as error:
        told, refused = say_error(error), True
    text.hint.say(
        told if passage else tr("Select the passage first."), refused=refused, under=text.cursorRect()
    )
    text.hint.linger()

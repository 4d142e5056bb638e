"""What a click on a link of the scenario does in the MJ's window."""

from collections.abc import Sequence

from ls_sheet.app.notebook.notebook import roll_meant
from ls_sheet.app.notebook.targets import Target
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.rolling.declaration import MAX_SHEETS
from ls_sheet.ui.windows.mj.layout import CampaignLayout
from ls_sheet.wording.language import say_error


def follow_link(window: CampaignLayout, target: Target, page: Target) -> None:
    """On a character's own page, dice and tests are that character's."""
    own = page.key if page.kind == "character" else ""
    match target.kind:
        case "page":
            window.show_page(target)
        case "character":
            window.show_character(target.key)
            window.show_sheet()
        case "encounter":
            window.workspace.fight.choose(target.key)
            window.show_encounter().table.setFocus()
        case "lock":
            window.show_locks().picker.set_key(target.key)
        case "dice":
            panel = window.roll_panels.open("dice", {"expr": target.key, "name": ""})
            panel.set_document(window.workspace.characters.get(own) if own else None, named=True)
            panel.roll()
        case "test":
            try:
                _roll_test(window, target, [own] if own else _players(window))
            except UserError as error:
                window.banners.notify(say_error(error), serious=True)


def _players(window: CampaignLayout) -> list[str]:
    """Those who are visibly selected in the party, or else all. A fight leaves a selection that is out of sight."""
    party = [row.link for row in window.workspace.roster.ordered_rows() if row.kind == "player"]
    selection = set(window.party.table.selection if window.party.isVisible() else ())
    if not party:
        raise UserError(msg("The campaign has no player's character to roll this."))
    return ([link for link in party if link in selection] or party)[:MAX_SHEETS]


def _roll_test(window: CampaignLayout, test: Target, links: Sequence[str]) -> None:
    """A roll whose target the text does not give is left ready. One that it gives stays secret."""
    documents = window.workspace.characters.get_all(links)
    meant = roll_meant(test, [each.value for each in documents])
    is_whole = set(ACTIONS[meant.action].secret_keys).isdisjoint({"target"} - meant.given.keys())
    if len(documents) == 1:
        panel = window.roll_panels.open(meant.action, document=documents[0])
        panel.fill(meant.given, (), afresh=True)
        panel.secret_target.setChecked(True)
        dice_bar = panel.dice_bar
    else:
        group = window.group
        window.roster.reveal(links)
        window.show_group_roll()
        group.action_box.set_key(meant.action)
        group.inputs_changed()
        group.form.fill(meant.given, afresh=True)
        group.form.secret_target.setChecked(True)
        group.inputs_changed()
        dice_bar = group.dice_bar
    if is_whole:
        dice_bar.start()

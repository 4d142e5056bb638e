"""Tells the MJ which folder to share, and what the players will see in it."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.folder import PLAYERS, is_shared
from ls_sheet.storage.disk.text_files import decode_text, read_limited
from ls_sheet.storage.json.codec import keyword
from ls_sheet.storage.json.lenient_json import parse_json
from ls_sheet.ui.widgets.basics import GAP, STRETCH, button, check_box, column, frame, label, row
from ls_sheet.ui.widgets.dialogs import ask, fit_screen, run_dialog, showing_errors
from ls_sheet.ui.widgets.form_dialog import FittedForm
from ls_sheet.wording.campaign import names_list
from ls_sheet.wording.language import tr


def _part(heading: str, text: str) -> QWidget:
    return frame(column(label(heading, "strong"), label(text, wrap=True), gap=2))


class ShareDialog(FittedForm):
    def __init__(
        self, parent: QWidget, workspace: CampaignWorkspace, show_folder: Callable[[], None]
    ) -> None:
        super().__init__(
            parent, tr("Share with the players"), tr("OK") if workspace.sharing.host else tr("Share")
        )
        rows = workspace.roster.ordered_rows()
        self.outside = [each for each in rows if each.kind == "player" and not is_shared(each.link)]
        path = label(str(workspace.sharing.folder), "strong", wrap=True)
        path.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        folder = frame(
            row(path, button(tr("Show"), show_folder, icon_name="folder-open"), grow=path, margin=GAP),
            "inset",
        )
        how = tr(
            "Share this folder, and only this one, with Syncthing, Dropbox, Nextcloud or any such tool. "
            "A player who opens her sheet from it is at the table."
        )
        seen = tr(
            "The sheets in this folder, public rolls and narration from now on, your house rules, "
            "and the order of play. Whoever has the folder can read and change all that is in it."
        )
        kept = tr(
            "NPCs' sheets and scores, those who are off stage, secret rolls and targets, and your notes."
        )
        parts = [label(how, wrap=True), folder, _part(tr("They will see"), seen), _part(tr("You keep"), kept)]
        if npcs := [each.name for each in rows if each.kind == "npc" and is_shared(each.link)]:
            warning = tr(
                "These NPCs are in that folder, so players can read them: {names}", names=names_list(npcs)
            )
            parts.append(label(warning, "error", wrap=True))
        self.move_in = check_box(tr("Move these sheets there"), ticked=True)
        if self.outside:
            parts += [
                self.move_in,
                label(names_list([each.name for each in self.outside]), "muted", wrap=True),
            ]
        self.lay_out(*parts, STRETCH)
        fit_screen(self, 36, 22)
        self.go.setFocus()


def offer_to_share(parent: QWidget, workspace: CampaignWorkspace, show_folder: Callable[[], None]) -> None:
    workspace.roster.finish_loading()
    dialog = ShareDialog(parent, workspace, show_folder)
    if run_dialog(dialog):
        with showing_errors(parent):
            if dialog.outside and dialog.move_in.isChecked():
                workspace.files.move([each.link for each in dialog.outside], PLAYERS)
            workspace.sharing.share()


def cleared_for_players(parent: QWidget, workspace: CampaignWorkspace, links: list[str]) -> list[str]:
    """Those of `links` that may go to the shared folder. An NPC goes only if it is to become a player's."""
    npcs = {link: each.name for link in links if (each := workspace.roster.rows[link]).kind == "npc"}
    if not npcs:
        return links
    question = tr(
        "In the players' folder, these NPCs become players' characters, whose whole sheet every player "
        "can read: {names}",
        names=names_list(list(npcs.values())),
    )
    answer = ask(parent, question, [tr("Keep the NPCs to myself"), tr("Give them to the players")])
    return [] if answer is None else [link for link in links if answer or link not in npcs]


def with_kind_known(parent: QWidget, sheet: Character, path: Path) -> Character | None:
    """At a shared table, a player's sheet goes where all can read it. So ask, if its file does not say it is one."""
    if "kind" in map(keyword, parse_json(decode_text(read_limited(path)))):
        return sheet
    question = tr(
        "This file does not say what {name} is. A player's character goes to the shared folder, "
        "where every player can read the whole sheet.",
        name=sheet.name,
    )
    answer = ask(parent, question, [tr("An NPC"), tr("A player's character")])
    return None if answer is None else replace(sheet, kind="player" if answer else "npc")

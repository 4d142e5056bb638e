"""The manual's pages, which are the Markdown files of `resources/manual`, and which one explains a widget."""

import re
from functools import cache
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ls_sheet.resources import resource
from ls_sheet.text import fold

# Named so that a repository's site shows it when the folder is opened.
CONTENTS = "README"
# The page for the widgets of each module or package of `ui`. The longest name that fits is taken.
TOPICS = {
    "campaign.encounter": "fights",
    "campaign.encounter.screen_switch": "mj-evening",
    "campaign.gift_dialog": "mj-evening",
    "campaign.group_roll.panel": "mj-evening",
    "campaign.group_roll.results": "mj-evening",
    "campaign.locks_panel": "secrets",
    "campaign.page_box": "scenario",
    "campaign.roster.party_view": "mj-evening",
    "dialogs.explorer": "evening",
    "dialogs.files": "files",
    "dialogs.help": CONTENTS,
    "dialogs.house_rules": "rules",
    "dialogs.importing": "importing",
    "difficulty.panel": "gear",
    "journal": "journal",
    "library": "library",
    "players_screen": "mj-evening",
    "remote": "remote",
    "remote.ask_dialog": "requests",
    "remote.call_card": "requests",
    "remote.host_table": "requests",
    "rolls.panel": "evening",
    "rolls.quick_line": "quick-line",
    "rolls.rest_dialog": "powers",
    "scenes": "scenes",
    "sheet.action_chips": "evening",
    "sheet.experience": "evening",
    "sheet.pages.gear": "gear",
    "sheet.power_dialog": "powers",
    "sheet.pages.notes": "notebook",
    "sheet.search": "notebook",
    "sheet.tallies": "evening",
    "sheet.view": "first-character",
    "widgets.banners": "files",
    "windows.mj.scenario_pane": "scenario",
    "windows.mj.switches": "secrets",
    "windows.mj.window": "campaign",
    "windows.player": "first-character",
}
_LISTED = re.compile(r"^## (.+)$|^- \[(.+)\]\((.+)\.md\)$", re.MULTILINE)


def page_path(code: str, page: str) -> Path:
    return resource("manual", code, f"{page}.md")


def contents(code: str) -> list[tuple[str, str]]:
    """The titles on the contents page, in order, each with its page. The heading of a part has none."""
    text = page_path(code, CONTENTS).read_text(encoding="utf-8")
    return [(heading or title, page) for heading, title, page in _LISTED.findall(text)]


def anchor_of(heading: str) -> str:
    """What follows `#` in a link to a heading, as GitHub and GitLab spell it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@cache
def page_words(code: str, page: str) -> str:
    """What a search may find: the text, without the links' targets."""
    return fold(re.sub(r"\]\([^)]*\)", "", page_path(code, page).read_text(encoding="utf-8")))


def page_about(widget: QWidget | None) -> str:
    """The page for that widget, or else for the nearest one around it that has a page."""
    while widget:
        module = type(widget).__module__.removeprefix("ls_sheet.ui.")
        while module:
            if module in TOPICS:
                return TOPICS[module]
            module = module.rpartition(".")[0]
        widget = widget.parentWidget()
    return CONTENTS

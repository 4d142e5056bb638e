"""The notebook, in ms: the first time and later ones, on a sheet of 200 pages and in a scenario of 2,000.

A page has about 1,000 characters, with links, dice and a test. The campaign has 2,000 characters too.
"""

import random

from msgspec.structs import replace
from PySide6.QtTest import QTest

from ls_sheet.app.notebook.targets import Target
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.rules.sheet.notebook import NotePage
from ls_sheet.storage.campaign.folder import CAMPAIGN, CAMPAIGN_FILE
from ls_sheet.storage.json.formats import CHARACTER
from tests.fighters import swordsman
from tests.ui.settling import settle

from .gestures import at_both_scales, play
from .support import write_campaign

_PAGES = 200
_WORDS = "le la de un brume épée rivière château garde marché forêt cœur l’aube traverse découvre très où"


def measure():
    return at_both_scales(__name__)


def _pages(count):
    chance = random.Random(1)

    def paragraph():
        words = " ".join(chance.choices(_WORDS.split(), k=36))
        return f"{words}, vers Lieu {chance.randrange(count)} : 2d6+1, ou un test de Vue -2."

    return tuple(
        NotePage(f"Lieu {n}", "\n".join(paragraph() for _ in range(4)), str(n)) for n in range(count)
    )


def _write(folder, scale):
    if scale == 1:
        CHARACTER.write(folder / "a.json", replace(swordsman("A", "player", 10, 20, 1), pages=_pages(_PAGES)))
        return folder / "a.json"
    campaign = write_campaign(folder / "campaign", scale)
    CAMPAIGN.write(campaign / CAMPAIGN_FILE, Campaign(pages=_pages(_PAGES * scale)))
    return campaign


def _gestures(watch, window, _, scale):
    if scale == 1:
        watch.time("showing the notebook", lambda _: window.sheet.pages.setCurrentIndex(3), 1)
        editor = window.sheet.notes_page.editor
    else:
        window.workspace.roster.finish_loading()
        watch.time("showing the notebook", lambda _: window.show_page(), 1)
        editor = window.scenario.editor

    def type_and_save(_):
        QTest.keyClick(editor.text, "e")
        window.workspace.flush()

    watch.time("turning to a page", lambda n: editor.open(Target("page", str(n * 17))))
    watch.time("a key in a page", lambda _: QTest.keyClick(editor.text, "e"), 21)
    watch.time("a key, until saved", type_and_save, 5)
    watch.time("a new page", lambda _: editor.new_page(), 5)
    window.start_finding()
    settle()
    field = window.focusWidget()
    watch.time("a key in the search", lambda n: field.setText("chateau lieu 12"[: n + 1]), 15)


if __name__ == "__main__":
    play(_write, _gestures)

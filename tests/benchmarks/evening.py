"""An evening's play, in ms: the first time and later ones, for a party of 5 and then of 50.

The campaign has 200 or 2,000 characters, and each player the example sheet.
"""

from msgspec.structs import replace

from ls_sheet.app.exporting import export_sheet
from ls_sheet.rules.sheet.character import Counter, SavedRoll
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.storage.campaign.folder import PLAYERS
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.campaign.gift_dialog import LootDialog
from ls_sheet.ui.rolls.rest_dialog import RestDialog
from tests.fighters import swordsman
from tests.ui.settling import settle

from .gestures import at_both_scales, play
from .support import EXAMPLE, write_campaign, write_sheet

_PARTY, _REPEATS = 5, 5
_HEALING = SavedRoll("Soin", action="test", inputs={"skill": "Vue"}, cost="mana -1", effect="fatigue -1d4")


def measure():
    return at_both_scales(__name__)


def _party(workspace, size):
    sheet = CHARACTER.read(EXAMPLE).value
    sheet = replace(sheet, kind="player", counters=(Counter("Mana", 99),), saved_rolls=(_HEALING,))
    return workspace.files.add("", [replace(sheet, id=f"p{n}", name=f"P {n}") for n in range(size)], PLAYERS)


def _blows(watch, window):
    workspace = window.workspace
    links = workspace.files.add("", [swordsman(name, "npc", 10, 999, 1) for name in "AB"], "")
    window.show_character(links[0])

    def strike(_):
        workspace.attacks.attack(*links, {"weapon": "Épée", "modifier": "3"})

    def strike_until_it_waits():
        while not window.blow.has_choice:
            strike(0)
        settle()

    watch.time("a blow is struck", strike, after=window.blow.play_default)
    strike_until_it_waits()
    watch.time("its defence and its wound", lambda _: window.blow.play_default(), after=strike_until_it_waits)
    window.blow.play_default()


def _time_dialog(watch, name, make, fill=lambda dialog: None):
    """Opening it, and then accepting it once it is filled in."""
    dialogs = []

    def show(_=0):
        dialogs.append(make())
        dialogs[-1].show()

    def prepare():
        show()
        fill(dialogs[-1])
        settle()

    watch.time(f"{name}: the dialog", show, _REPEATS, lambda: dialogs[-1].reject())
    prepare()
    watch.time(f"{name}: carried out", lambda _: dialogs[-1].accept(), _REPEATS, prepare)
    dialogs[-1].reject()


def _gestures(watch, window, folder, scale):
    workspace = window.workspace
    workspace.roster.finish_loading()
    links = _party(workspace, _PARTY * scale)
    party = workspace.characters.get_all(links)
    window.set_playing(True)
    _blows(watch, window)
    window.show_character(links[0])
    watch.time("a power", lambda _: window.roll_panels.open_row("power", {"power": _HEALING.name}))

    def tire(_):
        workspace.characters.edit_each("", links, lambda sheet: with_criterion(sheet, "fatigue", value=9))

    def fill_pile(dialog):
        dialog.typed.setText("500 or, 3 potions, 50 XP")
        # With text in the field, this only adds it to the pile.
        dialog.accept()

    _time_dialog(watch, "a rest", lambda: RestDialog(window, workspace, party), tire)
    _time_dialog(watch, "loot", lambda: LootDialog(window, workspace, None, party, party), fill_pile)

    sheet = workspace.characters.open(write_sheet(folder / "campaign" / "phone.json", scale))
    page = folder / "phone.html"
    watch.time(
        "the phone page of an ordinary or a tenfold sheet",
        lambda _: export_sheet(sheet.file.revision, workspace.rules, page),
    )
    journal = window.side_dialogs.browse_journal()
    while not journal.model.whole.finished:
        settle()
    watch.time(
        "the evening's summary",
        lambda _: journal.show_recap(),
        _REPEATS,
        lambda: (journal.tabs.setCurrentIndex(0), settle()),
    )


if __name__ == "__main__":
    play(lambda folder, scale: write_campaign(folder / "campaign", scale), _gestures)

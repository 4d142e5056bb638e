"""The MJ's gestures, in ms: the first time and later ones, with 200 characters and then with 2,000."""

from PySide6.QtCore import Qt

from ls_sheet.rules.fight.encounters import with_changed
from tests.fighters import swordsman
from tests.ui.settling import settle

from .gestures import at_both_scales, play
from .support import CAMPAIGN_SIZE, write_campaign

_FIGHTERS = 12


def measure():
    return at_both_scales(__name__)


def _preparing(watch, window, scale):
    workspace, roster, table = window.workspace, window.roster, window.roster.table
    links = [row.link for row in workspace.roster.ordered_rows()]
    assert len(links) == CAMPAIGN_SIZE * scale
    watch.time("selecting an NPC", lambda n: window.show_character(links[n]), 17)
    watch.time("a key in the search", lambda n: roster.search.setText("région 12 g"[: n + 1]))
    roster.search.clear()
    watch.time("sorting", lambda n: table.sortByColumn(n % 4, Qt.SortOrder.DescendingOrder))
    table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    window.show_character(links[0])
    roster.bar.amount.set_number(1)
    watch.time("wounding one", lambda _: roster.bar.wound())
    watch.time("a zoom step", lambda n: window.session.restyle(zoom=100 if n % 2 else 110), 4)
    watch.time_dialogs()
    table.selectAll()
    watch.time("wounding all, until saved", lambda _: roster.bar.wound(), 1)
    watch.time("undoing that, until saved", lambda _: workspace.undo_stack.undo(), 1)
    table.select(links[: 5 * scale])
    window.show_group_roll()
    settle()
    watch.time("a group roll for 5, or 50", lambda _: window.group.dice_bar.start(), 5)


def _fighting(watch, window, scale):
    workspace = window.workspace
    cast = [
        swordsman(f"Épéiste {n}", "npc" if n > 4 else "player", n % 20, 99, 1)
        for n in range(_FIGHTERS * scale)
    ]
    workspace.fight.create("Bataille", workspace.files.add("", cast, ""))
    window.set_playing(True)
    window.screen_button.setChecked(True)
    settle()

    watch.time("a fight of 12, or 120: next turn", lambda _: window.encounter.next_button.click())
    newest = [workspace.journal.entries[0]]

    def check_attack():
        assert workspace.journal.entries[0] != newest[0], "The button made no attack."
        newest[0] = workspace.journal.entries[0]

    attack = window.fighter.attack_button
    watch.time("a fight of 12, or 120: an attack", lambda _: attack.click(), after=check_attack)

    def reach_the_last():
        workspace.fight.edit("", lambda encounter: with_changed(encounter, encounter.links, played=True))

    reach_the_last()
    watch.time("a fight of 12, or 120: a new round", lambda _: workspace.next_turn(), after=reach_the_last)


def _gestures(watch, window, _, scale):
    _preparing(watch, window, scale)
    _fighting(watch, window, scale)


if __name__ == "__main__":
    play(lambda folder, scale: write_campaign(folder / "campaign", scale), _gestures)

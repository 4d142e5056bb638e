import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign import forecasts
from ls_sheet.rules.fight.forecast import forecaster
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.ui.campaign.encounter.order_model import FALLS, NAME
from ls_sheet.ui.campaign.encounter.state_dialog import GroupStateDialog
from ls_sheet.ui.sheet.dialogs import ItemDialog
from ls_sheet.ui.sheet.view import GEAR
from tests.fighters import write_ambush


class Ambush:
    """An MJ who is preparing the four against seven."""

    def __init__(self, mj, links):
        self.mj, self.user, self.window, self.fight = mj, mj.user, mj.window, mj.workspace.fight
        self.party, self.foes = links[:4], links[4:]
        self.fight.create("Le gué", links)
        self.panel = mj.window.show_encounter()
        self.card, self.line = self.panel.forecast, self.panel.forecast.series[0]

    def figure(self, widget):
        """The percentage that ends its text, once the forecast is done."""
        while self.card.forecasts.advance():
            pass
        assert widget.isVisible()
        return int(widget.text().split()[-2].lstrip("<>"))

    def win(self):
        return self.figure(self.card.usual.chance)

    def falls(self):
        lines = self.panel.table.lines
        return {lines.text(row, NAME): lines.text(row, FALLS) for row in range(len(lines.links))}

    def edit(self, links, **changes):
        self.mj.workspace.characters.edit_each("Test", links, lambda sheet: replace(sheet, **changes))


@pytest.fixture
def ambush(empty, monkeypatch):
    monkeypatch.setattr(forecaster, "USUAL_FIGHTS", 1000)
    monkeypatch.setattr(forecasts, "_OF_A_VARIANT", 0.5)
    links = write_ambush(empty.folder)
    return Ambush(empty.start(empty.folder), links)


def test_it_gives_both_tactics_the_length_and_who_falls(ambush):
    card = ambush.card
    assert ambush.win() == pytest.approx(78, abs=4)
    assert ambush.figure(card.swapped.chance) == pytest.approx(15, abs=5)
    assert (card.length.text(), card.usual.margin.text().split()) == ("in about 11 rounds", ["±", "3", "%"])
    assert int(ambush.falls()["Bran"].split()[0]) == pytest.approx(35, abs=5)
    assert card.left_out.isVisible() and not card.reinforcements.isVisible()


def test_one_fewer_and_one_more_give_what_they_promised_and_make_no_needless_sheet(ambush):
    seven, files = ambush.win(), len(ambush.mj.workspace.roster.rows)
    six, eight = ambush.figure(ambush.line.fewer), ambush.figure(ambush.line.more)
    assert six > seven + 8 and eight < seven - 15
    ambush.user.click(ambush.line.fewer)
    assert ambush.win() == pytest.approx(six, abs=5) and "Spadassin 7" not in ambush.falls()
    for _ in range(2):
        ambush.user.click(ambush.line.more)
    assert ambush.win() == pytest.approx(eight, abs=6) and {"Spadassin 7", "Spadassin 8"} < set(
        ambush.falls()
    )
    assert len(ambush.mj.workspace.roster.rows) == files + 1
    ambush.mj.undo()
    assert ambush.win() == seven and len(ambush.mj.workspace.roster.rows) == files


def test_it_follows_the_sheets_and_counts_reinforcements_when_asked(ambush):
    seven = ambush.win()
    ambush.fight.set_aside(ambush.foes[-2:], True)
    assert ambush.win() > 95 and ambush.falls()["Spadassin 7"] == ""
    ambush.user.click(ambush.card.reinforcements)
    assert ambush.win() == seven
    ambush.mj.workspace.characters.edit_each(
        "Test", ambush.party, lambda sheet: with_criterion(sheet, "health", value=14)
    )
    assert ambush.win() < 10


def test_it_says_that_it_counts_only_the_wounds_of_a_poison(ambush):
    ambush.mj.select("Bran")
    dialog = GroupStateDialog(ambush.window, ambush.mj.workspace, ambush.party[:1])
    dialog.open()
    ambush.user.type(dialog.name, "Venin")
    ambush.user.type(dialog.each_round, "mana -1")
    ambush.user.click(dialog.go)
    assert "mana" in dialog.problem.text()
    ambush.user.type(dialog.each_round, "pv -1d4, fatigue +1")
    ambush.user.click(dialog.go)
    assert ambush.win() and ambush.card.left_out.text().endswith("only the wounds count: Venin.")


def test_a_third_side_is_declined_by_name(ambush):
    ambush.fight.set_side(ambush.foes[:1], "third")
    ambush.mj.qtbot.waitUntil(ambush.card.problem.isVisible)
    assert "Spadassin 1" in ambush.card.problem.text() and not ambush.card.usual.isVisible()
    assert not any(ambush.falls().values())


def test_what_sheets_lack_is_named_and_mended_for_a_whole_series(ambush):
    ambush.edit(ambush.foes, hit_points=None)
    ambush.edit(ambush.party[3:], items=(), defence="")
    points, weapon, _ = ambush.card.lacks
    ambush.mj.qtbot.waitUntil(weapon.isVisible)
    assert points.text.text() == "Spadassin 1 has no hit points. The same goes for 6 others."
    ambush.mj.answer(lambda: ambush.user.click(points.mend), "14")
    assert ambush.win() < 60 and points.text.text().startswith("Corvin has no weapon")
    ambush.user.click(points.mend)
    view = ambush.window.sheet.view
    assert view.isVisible() and (view.document.name, view.pages.currentIndex()) == ("Corvin", GEAR)


def test_in_play_it_folds_into_one_line_and_the_mask_hides_all_of_it(ambush):
    card = ambush.card
    ambush.mj.command("Next turn")
    assert ambush.figure(card.summary) == pytest.approx(78, abs=4) and not card.isVisible()
    ambush.user.click(card.summary)
    assert ambush.figure(ambush.line.more) < 65
    ambush.user.click(ambush.line.more)
    assert ambush.fight.links[7] in ambush.mj.workspace.stage.links
    ambush.mj.workspace.secrecy.set_masked(True)
    assert not (card.isVisible() or card.summary.isVisible() or card.forecasts.advance())
    assert not any(ambush.falls().values()) and ambush.panel.table.isColumnHidden(FALLS)


def test_with_no_usable_weapon_it_gives_no_figure_and_leads_to_the_weapons_skill(ambush):
    card = ambush.card
    ambush.edit([*ambush.party, *ambush.foes], items=(Item("Gourdin", damage="1D6"),), defence="")
    ambush.mj.qtbot.waitUntil(card.problem.isVisible)
    assert card.problem.text() == "The forecast is waiting for this:" and not card.usual.isVisible()
    ambush.user.click(card.lacks[0].mend)
    dialog = ambush.window.findChild(ItemDialog)
    ambush.user.type(dialog.score, "14", enter=True)
    assert ambush.window.document.value.items[0].skill

"""Whose sheet a typed line changes."""

import pytest
from msgspec.structs import replace

from ls_sheet.app import quick_line
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Counter
from tests.app.campaign.test_fight import BRAN, CELIA, FIRST, SECOND, Table
from tests.fighters import write_bridge


@pytest.fixture
def table(opened, tmp_path):
    write_bridge(tmp_path / "pont")
    return Table(opened(CampaignWorkspace, tmp_path / "pont"))


def moves(table, text, selection):
    found = quick_line.meanings(table.workspace, text, None, selection)
    return [each for each in found if isinstance(each, quick_line.QuickMove)]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("sante +3", [CELIA]),
        ("bran sante +3", [BRAN]),
        ("bra sante +3", [BRAN]),
        ("garde 2 sante +3", [SECOND]),
        ("garde sante +3", [FIRST, SECOND]),
        ("br sante +3", []),
        ("ran sante +3", []),
        ("personne sante +3", []),
    ],
)
def test_a_move_is_for_whoever_is_named_or_else_the_selection(table, text, links):
    assert [link for each in moves(table, text, [CELIA]) for link in each.links] == links


def test_in_a_large_selection_those_who_cannot_take_a_move_are_left_out_and_told_once(table, monkeypatch):
    monkeypatch.setattr(quick_line, "_SAMPLED", 1)
    rich = Character(name="Riche", kind="npc", counters=(Counter("Or", 10),))
    first, last = table.workspace.files.add("Add", [rich, replace(rich, name="Autre")])
    quick_line.apply_move(table.workspace, moves(table, "or -3 auberge", [first, BRAN, CELIA, last])[0])
    assert [table.sheet(link).counters[0].value for link in (first, last)] == [7, 7]
    assert [each.comment for each in table.workspace.journal.entries] == ["auberge"] * 2
    (refusal,) = table.refusals
    assert "Bran" in refusal and "Sheets like it are left as they are." in refusal

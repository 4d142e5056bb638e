"""One sheet view serves every character of the roster."""

from msgspec.structs import replace

from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.gear import Counter


def test_the_same_view_shows_and_edits_whoever_is_selected(mj, user):
    mj.select("Garde 2")
    view, first = mj.window.sheet.view, mj.window.document
    states, counters = (State("custom", name="Ivre"),), (Counter("Or", 3),)
    first.edit("", lambda sheet: replace(sheet, states=states, counters=counters, game="both"))
    before = first.value
    mj.select("Garde 10")
    second = mj.window.document
    assert mj.window.sheet.view is view and view.header.name.text() == "Garde 10"
    assert not view.header.states.chips and not view.header.tallies.counters
    user.type(view.header.moral, "12", enter=True)
    user.type(view.header.name, "Sergent")
    assert (second.value.moral, second.value.name) == (12, "Sergent") and first.value is before
    first.edit("", lambda sheet: replace(sheet, name="Caporal"))
    assert view.header.name.text() == "Sergent"


def test_what_is_being_typed_goes_to_the_character_who_leaves(mj, user):
    mj.select("Garde 2")
    view, first = mj.window.sheet.view, mj.window.document
    user.type(view.header.moral, "12")
    mj.window.visit("Garde 10.json")
    assert first.value.moral == 12 != mj.window.document.value.moral
    assert view.header.moral.text() == str(mj.window.document.value.moral)

"""Each kind of edit on a sheet of 200 skills and 100 items, from the edit until it is painted."""

from msgspec.structs import replace

from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.states import with_states

from .support import milliseconds, percentile_95

_SKILLS, _GEAR = 0, 2
# The page in view, and the edit of each turn.
EDITS = {
    "a score": (
        _SKILLS,
        lambda sheet, turn: edits.with_skill_changed(sheet, (turn % 9,), score=turn % 19 + 1),
    ),
    "a skill's name": (_SKILLS, lambda sheet, turn: edits.with_skill_changed(sheet, (2,), name=f"S {turn}")),
    "wounds": (_SKILLS, lambda sheet, turn: edits.with_criterion(sheet, "health", value=turn * 13 % 50)),
    "a state": (
        _SKILLS,
        lambda sheet, turn: with_states(sheet, [State("custom", None, turn % 7 + 1, name="A")]),
    ),
    "a counter": (_SKILLS, lambda sheet, turn: edits.with_entry_changed(sheet, "counters", 0, value=turn)),
    "a quantity": (_GEAR, lambda sheet, turn: edits.with_item_changed(sheet, 3, quantity=turn % 90)),
    "a note": (_SKILLS, lambda sheet, turn: replace(sheet, notes=f"Note {turn}")),
}


def edit_figures(window, settle):
    figures = {}
    for name, (page, change) in EDITS.items():
        window.sheet.pages.setCurrentIndex(page)
        settle()

        def edit(turn, name=name, change=change):
            window.document.apply(name, lambda sheet: change(sheet, turn))
            settle()

        times = [milliseconds(lambda turn=turn: edit(turn)) for turn in range(100)]
        figures[f"{name}, 200 skills and 100 items: 95th percentile, ms"] = percentile_95(times)
    return figures

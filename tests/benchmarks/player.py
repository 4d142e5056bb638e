"""The player's gestures, in ms: the first time and later ones, at ordinary size and then at ten times that."""

import os
from pathlib import Path

from msgspec.structs import replace

from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.character import Skill, State, new_id
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.states import with_states
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.sheet.view import GEAR, NOTES, SKILLS

from .gestures import at_both_scales, play
from .support import write_journal, write_sheet

# The page in view, and the edit of each repeat.
_EDITS = {
    "a score": (SKILLS, lambda sheet, n: edits.with_skill_changed(sheet, (n % 5,), score=n + 1)),
    "a skill's name": (SKILLS, lambda sheet, n: edits.with_skill_changed(sheet, (2,), name=f"S {n}")),
    "wounds": (SKILLS, lambda sheet, n: edits.with_criterion(sheet, "health", value=(n + 1) * 13 % 50)),
    "a state": (SKILLS, lambda sheet, n: with_states(sheet, [State("custom", None, n % 7 + 1, name="A")])),
    "a counter": (SKILLS, lambda sheet, n: edits.with_entry_changed(sheet, "counters", 0, value=n)),
    "a quantity": (GEAR, lambda sheet, n: edits.with_item_changed(sheet, 3, quantity=n + 2)),
    "a skill comes or goes": (
        SKILLS,
        lambda sheet, n: replace(sheet, skills=_toggled(sheet.skills, Skill("A"), n)),
    ),
    "an item comes or goes": (
        GEAR,
        lambda sheet, n: replace(sheet, items=_toggled(sheet.items, Item("A"), n)),
    ),
    "a note": (NOTES, lambda sheet, n: replace(sheet, notes=f"Note {n}")),
}


def _toggled(entries, first, repeat):
    return entries[1:] if repeat % 2 else (first, *entries)


def measure():
    return at_both_scales(__name__)


def _write(folder, scale):
    write_journal(Path(os.environ["LS_SHEET_HOME"]), scale)
    return write_sheet(folder / "sheet.json", scale)


def _gestures(watch, window, folder, scale):
    document, pages, panels = window.document, window.sheet.pages, window.roll_panels
    watch.time("another page of the sheet", lambda n: pages.setCurrentIndex(SKILLS if n % 2 else GEAR))
    for name, (page, change) in _EDITS.items():
        pages.setCurrentIndex(page)
        watch.time(f"edit: {name}", lambda n, change=change: document.apply("", lambda each: change(each, n)))
    pages.setCurrentIndex(SKILLS)
    watch.time("undo", lambda _: window.workspace.undo_stack.undo())
    watch.time("a skill's odds", lambda n: panels.preview("test", {"skill": ("Vue", "Ouïe")[n % 2]}))
    watch.time("a roll", lambda _: panels.open_row("test", {"skill": "Vue"}))
    watch.time("a key in the quick line", lambda n: window.quick_line.insert("discrétion+"[n]))
    window.quick_line.clear()
    actions = list(ACTIONS)[1:]
    watch.time("another action's panel", lambda n: panels.open(actions[n]), 12)
    watch.time("a zoom step", lambda n: window.session.restyle(zoom=100 if n % 2 else 110), 6)
    others = [folder / f"other {n}.json" for n in range(4)]
    for path in others:
        CHARACTER.write(path, replace(document.value, id=new_id()))
    watch.time("a second sheet", lambda n: window.open_paths([others[n]]), 4, lambda: window.close_tab(1))
    watch.time_dialogs()


if __name__ == "__main__":
    play(_write, _gestures)

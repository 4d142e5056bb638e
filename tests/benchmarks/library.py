"""The library's gestures, in ms: the first time and later ones, with 200 entries of each kind and then 2,000."""

from msgspec.structs import replace
from PySide6.QtTest import QTest

from ls_sheet.rules.library.entries import LibraryEntry, item_entry, npc_entry
from ls_sheet.rules.sheet.character import new_id
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.storage.library import ENTRY, copy_library, kind_folder, library_folder
from ls_sheet.ui.campaign.new_npcs import NewNpcsDialog
from ls_sheet.ui.library.dialog import LibraryDialog
from ls_sheet.ui.sheet.pages.skills import SkillsPage
from tests.bundled import bundled_npcs
from tests.ui.settling import settle

from .gestures import at_both_scales, play
from .support import write_campaign

_EACH_KIND = 200


def measure():
    return at_both_scales(__name__)


def _write(folder, scale):
    models = bundled_npcs()
    for n in range(_EACH_KIND * scale):
        model = models[n % len(models)]
        for entry in (
            npc_entry(model, f"{model.name} d'Orvède {n}", "Sert le baron."),
            item_entry(Item(f"Épée de maître {n}", weight=1.5, damage="1D8+2")),
            LibraryEntry(f"Trouvailles {n}", table="\n".join(f"{k} Bourse de 2d6 po" for k in range(1, 101))),
        ):
            path = library_folder() / kind_folder(entry.kind) / f"{entry.name}.json"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(ENTRY.dump(replace(entry, id=new_id())))
    return write_campaign(folder)


def _gestures(watch, window, folder, scale):
    workspace, library = window.workspace, window.workspace.library
    workspace.roster.finish_loading()
    links = [row.link for row in workspace.roster.ordered_rows()]
    window.show_character(links[0])
    settle()
    ready = window.findChild(SkillsPage).weapons.ready
    watch.time("a key in a ready row", lambda n: QTest.keyClicks(ready, "epee de maitre 1"[n]), 16)
    ready.suggestions.popup().hide()
    ready.give_up()
    watch.time(
        "a key in the quick line", lambda n: QTest.keyClicks(window.quick_line, "trouvailles 1"[n]), 13
    )
    QTest.keyClick(window.quick_line, "\r")

    def close(kind):
        for each in window.findChildren(kind):
            each.close()

    new_npcs = lambda _: NewNpcsDialog(window, workspace, None).show()  # noqa: E731
    watch.time("opening New NPCs", new_npcs, 5, after=lambda: close(NewNpcsDialog))
    watch.time("opening the library", lambda _: window.show_library(), 5, after=lambda: close(LibraryDialog))
    settle()
    window.show_library()
    dialog = next(each for each in window.findChildren(LibraryDialog) if each.isVisible())
    picker = dialog.picker
    watch.time("previewing an NPC", lambda n: picker.list.setCurrentIndex(picker.choices.index(n + 1)))
    watch.time("a key in its search", lambda n: picker.search.setText("garde orv 12"[: n + 1]))
    dialog.tabs.setCurrentIndex(dialog.tabs.count() - 1)
    assert dialog.kind == "table"
    watch.time("a key in a table of 100 lines", lambda _: dialog.text.insertPlainText("s"))
    dialog.close()
    table = library.read(library.listed("table")[1])
    watch.time("a draw", lambda _: window.random_tables.draw_on(table))
    sheet = window.document.value
    watch.time("keeping an NPC", lambda n: library.keep([npc_entry(sheet, f"Nouveau {n}")]))
    copy = folder / ".copy"

    def copy_all(_):
        copy_library(library.everything(), copy, with_notes=False, progress=lambda _: None)

    watch.time("copying it all for a friend", copy_all, 1)
    watch.time("adding that copy back", lambda _: library.take_in(copy, lambda _: None), 1)


if __name__ == "__main__":
    play(_write, _gestures)

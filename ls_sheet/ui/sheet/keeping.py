"""Puts entries in the library, and asks first about those whose names it already has."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from ls_sheet.app.library.library import Library
from ls_sheet.rules.library.entries import LibraryEntry, is_like
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.dialogs import ask
from ls_sheet.ui.widgets.progress import job
from ls_sheet.wording.entries import names_text
from ls_sheet.wording.language import tr


def ask_and_keep(parent: QWidget, library: Library, entries: Sequence[LibraryEntry]) -> bool:
    """They are of one kind. Says whether the library now has them."""
    if not entries:
        return False
    find, answer = library.finder(entries[0].kind), 1
    new, namesakes = [], []
    for entry in entries:
        old = find(entry.name)
        if not (old and is_like(library.read(old), entry)):
            new.append(entry)
            namesakes += [entry.name] * bool(old)
    if namesakes:
        question = tr("The library already has: {names}.", names=names_text(namesakes))
        if (chosen := ask(parent, question, (tr("Replace"), tr("Keep both")))) is None:
            return False
        answer = chosen
    with job(parent, tr("Keep in the library"), len(new)) as progress:
        if new:
            library.keep(new, replacing=answer == 0, progress=progress)
        if banners := parent.window().findChild(Banners):
            banners.notify(
                tr("Now in the library: {names}.", names=names_text([each.name for each in entries]))
            )
        return True
    return False

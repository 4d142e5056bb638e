"""Offers, in either window, the changes that could not be saved in an earlier run."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ls_sheet.app.documents.rescue import put_back
from ls_sheet.storage.rescue import Rescue
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.dialogs import (
    ask,
    choose_destination,
    choose_file,
    choose_folder,
    documents_folder,
)
from ls_sheet.wording.campaign import names_list
from ls_sheet.wording.language import tr

# Told the campaign's folder, or the sheet's file, that has its changes back.
Done = Callable[[Path], object]


def report_rescues(banners: Banners, done: Sequence[Rescue], waiting: list[Rescue], opened: Done) -> None:
    """Say what was put back, and offer what is `waiting`. A rescue leaves that list once it is settled."""
    if done:
        text = tr(
            "Changes that could not be saved last time are now back in their files: {names}.",
            names=names_list([each.note.name for each in done]),
        )
        banners.post(report_rescues, text, serious=False, closable=True)
    for place in dict.fromkeys(each.place for each in waiting):
        rescues = [each for each in waiting if each.place == place]
        text = tr(
            "Changes could not be saved to “{place}” last time, and were kept: {names}.",
            place=place.name,
            names=names_list([each.note.name for each in rescues]),
        )
        offer = _Offer(banners, waiting, rescues, opened)
        buttons = [(tr("Put them back…"), offer.put_back), (tr("Delete them…"), offer.delete)]
        banners.post(place, text, buttons, closable=True)


class _Offer:
    def __init__(
        self, banners: Banners, waiting: list[Rescue], rescues: Sequence[Rescue], done: Done
    ) -> None:
        self._banners, self._waiting, self._rescues, self._done = banners, waiting, list(rescues), done
        self._place = rescues[0].place

    def delete(self) -> None:
        question = tr("Delete these changes for good?")
        if ask(self._banners, question, [tr("Delete")], tr("Keep them")) is not None:
            for rescue in self._rescues:
                rescue.remove()
                self._waiting.remove(rescue)
            self._banners.withdraw(self._place)

    def put_back(self) -> None:
        if target := self._ask_where():
            while self._rescues:
                put_back(self._rescues[0], target / self._rescues[0].path.relative_to(self._place))
                self._waiting.remove(self._rescues.pop(0))
            self._banners.withdraw(self._place)
            self._done(target)

    def _ask_where(self) -> Path | None:
        question = tr("Where is “{name}” now?", name=self._place.name)
        if self._rescues[0].note.campaign:
            return choose_folder(self._banners, question)
        suggestion = documents_folder() / self._place.name
        answer = ask(self._banners, question, [tr("Find the file…"), tr("Make a new file…")])
        kinds = f"{tr('ls-sheet files')} (*{suggestion.suffix})"
        if answer == 0:
            return choose_file(self._banners, question, kinds)
        return choose_destination(self._banners, tr("Save As…"), kinds, suggestion) if answer else None

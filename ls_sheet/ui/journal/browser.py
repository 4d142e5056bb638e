"""The whole journal in a window of its own: its entries, the recap, progress, and the dice's fairness."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QDialog, QMenu, QTabWidget, QWidget

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.rolling.outcomes import outcome_label
from ls_sheet.storage.campaign.searching import natural_order
from ls_sheet.storage.journal.index import Filter
from ls_sheet.ui.journal.commands import ClipboardLink
from ls_sheet.ui.journal.entries_page import EntriesPage
from ls_sheet.ui.journal.faces_page import FacesPage
from ls_sheet.ui.journal.progress_page import ProgressPage
from ls_sheet.ui.journal.recap_page import RecapPage
from ls_sheet.ui.journal.table_model import JournalTable
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.basics import (
    GAP,
    MARGIN,
    STRETCH,
    button,
    captioned,
    column,
    label,
    menu_button,
    row,
)
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.dialogs import fit_screen, problem_text
from ls_sheet.ui.widgets.lazy_page import LazyPage
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.entries import evening_labels, kind_label, skill_label
from ls_sheet.wording.language import say, tr, trn
from ls_sheet.wording.markup import one_line

_REFRESH_MS = 250


def _choices(everything: str, keys: Iterable[str], name: Callable[[str], str]) -> list[tuple[str, str]]:
    """In alphabetical order, where "Garde 2" comes before "Garde 10"."""
    return [
        ("", everything),
        *sorted(((key, name(key)) for key in set(keys) if key), key=lambda choice: natural_order(choice[1])),
    ]


class JournalBrowser(QDialog):
    """The journal's window: filters over four pages, which share one model."""

    def __init__(self, workspace: Workspace, parent: QWidget | None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.setWindowTitle(tr("Journal"))
        self.model = JournalTable(workspace, self)
        self.banners = Banners()
        ClipboardLink(workspace.posting, self.banners)
        names = (tr("Evening"), tr("Character"), tr("Action"), tr("Skill"), tr("Outcome"))
        boxes = self.evening, self.who, self.action, self.skill, self.outcome = [
            ComboBox(name, 16) for name in names
        ]
        self._filters = {box: captioned(box.accessibleName(), box) for box in boxes}
        self.entries = EntriesPage(self.model, workspace)
        self.recap = LazyPage(partial(RecapPage, self.model, workspace))
        self.progress = LazyPage(partial(ProgressPage, self.model))
        self.faces = LazyPage(partial(FacesPage, self.model))
        # Each page, with its title and the filters that it follows.
        self._pages: dict[QWidget, tuple[str, list[ComboBox]]] = {
            self.entries: (tr("Journal"), boxes),
            self.recap: (tr("Recap"), boxes[:1]),
            self.progress: (tr("Progress"), boxes[:2]),
            self.faces: (tr("Are the dice fair?"), boxes[:3]),
        }
        self.tabs = QTabWidget()
        # Qt would keep room for the tallest page, even out of sight.
        keep_size(self.tabs.setMinimumHeight, 14)
        self.tabs.tabBar().setAccessibleName(tr("Journal"))
        for page, (title, _) in self._pages.items():
            page.setContentsMargins(0, GAP, 0, 0)
            self.tabs.addTab(page, title)
        self.count = label(role="muted", wrap=True)
        self.copy_button = menu_button(tr("Copy"), self._fill_copy_menu, icon_name="copy")
        self.export_button = menu_button(tr("Export"), self._fill_export_menu, icon_name="save")
        filters = row(*self._filters.values(), STRETCH, gap=MARGIN)
        footer = row(
            self.count, self.copy_button, self.export_button, button(tr("Close"), self.close), grow=self.count
        )
        self.setLayout(column(self.banners, filters, self.tabs, footer, grow=self.tabs, margin=MARGIN))
        fit_screen(self, 76, 46)
        self.entries.table.setFocus()

        self._refresh_soon = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._refresh_soon.timeout.connect(self._refresh)
        for box in boxes:
            keep_size(box.setMinimumWidth, 5)
            box.currentIndexChanged.connect(self._refresh)
        self.tabs.currentChanged.connect(self._enter_page)
        self.model.grown.connect(self._follow_growth)
        workspace.secrecy.mask_changed.connect(self._refresh)
        workspace.tables.view_changed.connect(self._refresh)
        workspace.refused.connect(self.banners.notify)
        self._refresh()

    def show_recap(self) -> None:
        self.tabs.setCurrentWidget(self.recap)

    def show_progress(self, who: str = "") -> None:
        self.tabs.setCurrentWidget(self.progress)
        self.evening.set_key("")
        if not self.who.set_key(who):
            self.who.set_key("")

    def _exported_page(self) -> EntriesPage | RecapPage:
        return self.recap.content() if self.tabs.currentWidget() is self.recap else self.entries

    def _fill_copy_menu(self, menu: QMenu) -> None:
        self._exported_page().fill_copy_menu(menu)

    def _fill_export_menu(self, menu: QMenu) -> None:
        self._exported_page().fill_export_menu(menu, self.banners.notify)

    def _enter_page(self) -> None:
        if self.tabs.currentWidget() is self.recap and not self.evening.key():
            with QSignalBlocker(self.evening):
                self.evening.set_key(str(self.recap.content().latest_evening()))
        self._refresh()

    def _follow_growth(self) -> None:
        if self.model.whole.finished:
            self._refresh()
        elif not self._refresh_soon.isActive():
            self._refresh_soon.start()

    def _offer_filters(self) -> None:
        traits, starts = self.model.traits(), self.model.whole.evening_starts
        numbers = sorted({each.evening for each in traits})
        evenings = zip(map(str, numbers), evening_labels([starts[number] for number in numbers]), strict=True)
        self.evening.set_choices([("", tr("All evenings")), *evenings])
        self.who.set_choices(_choices(tr("Everyone"), (each.who for each in traits), one_line))
        self.action.set_choices(_choices(tr("All actions"), (each.action for each in traits), kind_label))
        skills = (skill for each in traits for skill in each.skills)
        self.skill.set_choices(_choices(tr("All skills"), skills, skill_label))
        outcomes = (each.outcome for each in traits)
        self.outcome.set_choices(_choices(tr("All outcomes"), outcomes, lambda key: say(outcome_label(key))))

    def _refresh(self) -> None:
        model, page = self.model, self.tabs.currentWidget()
        self._offer_filters()
        for box, holder in self._filters.items():
            holder.setVisible(box in self._pages[page][1])
        wanted = Filter(
            evening=int(self.evening.key()) if self.evening.key() else None,
            who=self.who.key(),
            action=self.action.key(),
            skill=self.skill.key(),
            outcome=self.outcome.key(),
            elsewhere=self._workspace.tables.elsewhere,
        )
        model.set_filter(wanted)
        for each in (self.copy_button, self.export_button):
            each.setVisible(page in (self.entries, self.recap))
        filled = page is self.recap or bool(model.rows)
        self.copy_button.setEnabled(filled)
        self.export_button.setEnabled(filled and model.whole.finished)
        count = trn("{count} entry", "{count} entries", len(model.rows)) if page is self.entries else ""
        self.count.setText(
            " · ".join(filter(None, (count, "" if model.whole.finished else tr("Reading the journal…"))))
        )
        if isinstance(page, LazyPage):
            page.content().refresh()
        if model.problem:
            self.banners.post("problem", problem_text(model.problem))

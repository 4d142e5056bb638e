"""The house rules, each explained in a sentence. Nothing takes effect until all of them are valid."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QStackedWidget, QToolButton, QWidget

from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.games import Game
from ls_sheet.rules.house.house_rules import HouseRules, default_rules
from ls_sheet.rules.house.settings import SETTINGS, Setting, setting_groups
from ls_sheet.storage.json.codec import validated
from ls_sheet.storage.json.formats import RULES
from ls_sheet.ui.dialogs.house_rules.editors import Editor, editor_for
from ls_sheet.ui.rolls.problems import captioned_problem
from ls_sheet.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    button,
    column,
    frame,
    icon_button,
    label,
    menu_button,
    row,
    scrolled,
    show_text,
)
from ls_sheet.ui.widgets.dialogs import (
    ask,
    choose_destination,
    choose_file,
    documents_folder,
    fit_screen,
    json_filter,
    run_dialog,
    showing_errors,
)
from ls_sheet.ui.widgets.tab_order import OrderedDialog
from ls_sheet.ui.widgets.theme import em, follow_look
from ls_sheet.wording.language import say, tr


class HouseRulesDialog(OrderedDialog):
    """The editor of the house rules. Once it is accepted, `rules` are the rules to play by."""

    def __init__(self, workspace: Workspace, parent: QWidget, game: Game = "both") -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("House rules"))
        self.rules = workspace.rules
        self._workspace, self._groups = workspace, setting_groups(game)
        self.editors: dict[str, Editor] = {}
        self.resets: dict[str, QToolButton] = {}
        self.groups = QListWidget()
        self.groups.setAccessibleName(tr("Groups of rules"))
        self.groups.setSpacing(2)
        self._entries: list[QListWidgetItem] = []
        self._pages: dict[int, QWidget] = {}
        self._stack = QStackedWidget()
        for title, _ in self._groups:
            self._entries.append(QListWidgetItem(say(title), self.groups))
        self.groups.currentRowChanged.connect(self._show_group)
        self.problem = label(role="error", wrap=True)
        self.file_button = menu_button(tr("File"), self._fill_file_menu)
        self.defaults_button = button(tr("Restore all defaults"), lambda: self._show(default_rules()))
        self.apply_button = button(tr("Apply"), self.accept, "primary")
        buttons = row(
            self.file_button,
            self.defaults_button,
            STRETCH,
            button(tr("Cancel"), self.close_unchanged),
            self.apply_button,
        )
        body = row(frame(column(self.groups, margin=6), "card"), self._stack, grow=self._stack)
        self.setLayout(column(body, self.problem, buttons, grow=body, margin=MARGIN))
        follow_look(self, lambda: self.groups.setFixedWidth(self.groups.sizeHintForColumn(0) + em(2)))
        self.groups.setCurrentRow(0)
        fit_screen(self, 80, 38)

    def close_unchanged(self) -> None:
        super().reject()

    def reject(self) -> None:
        """Escape and the close box are easy to hit by mistake."""
        if (
            self.rules == self._workspace.rules
            or ask(self, tr("Drop these changes to the house rules?"), [tr("Discard")]) is not None
        ):
            self.close_unchanged()

    def _show_group(self, position: int) -> None:
        """A page is built when it is first shown: all of them make 600 widgets."""
        if position not in self._pages:
            cards = map(self._card, self._groups[position][1])
            self._pages[position] = scrolled(column(*cards, STRETCH))
            self._stack.addWidget(self._pages[position])
            self._review()
        self._stack.setCurrentWidget(self._pages[position])

    def _card(self, setting: Setting) -> QWidget:
        key, name = setting.key, say(setting.label)
        editor = self.editors[key] = editor_for(setting)
        editor.show_value(getattr(self.rules, key))
        editor.edited.connect(partial(self._set, key))
        reset = self.resets[key] = icon_button(
            "undo-2", tr("Restore the default: {rule}", rule=name), partial(self._reset, key)
        )
        heading = row(label(name, "strong"), STRETCH, reset)
        return frame(
            column(
                heading, label(say(setting.explanation), "muted", wrap=True), editor, gap=4, margin=MARGIN
            ),
            "card",
        )

    def _show(self, rules: HouseRules) -> None:
        self.rules = rules
        for key, editor in self.editors.items():
            editor.show_value(getattr(rules, key))
        self._review()

    def _set(self, key: str, value: Any) -> None:
        self.rules = replace(self.rules, **{key: value})
        self._review()

    def _reset(self, key: str) -> None:
        self._set(key, getattr(default_rules(), key))
        self.editors[key].show_value(getattr(self.rules, key))

    def _review(self) -> None:
        problem = ""
        try:
            validated(self.rules)
        except UserError as error:
            problem = captioned_problem(error, {key: say(setting.label) for key, setting in SETTINGS.items()})
        show_text(self.problem, problem)
        self.apply_button.setEnabled(not problem)
        changed = {key for key in SETTINGS if getattr(self.rules, key) != getattr(default_rules(), key)}
        for key, reset in self.resets.items():
            reset.setVisible(key in changed)
        for entry, (title, settings) in zip(self._entries, self._groups, strict=True):
            mark = " •" if any(setting.key in changed for setting in settings) else ""
            entry.setText(say(title) + mark)

    def _fill_file_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Save a copy for the players…"), self._export).setEnabled(
            self.apply_button.isEnabled()
        )
        menu.addAction(tr("Load the MJ's rules…"), self._import)
        menu.addAction(tr("Earlier versions…"), self._browse_history)

    def _export(self) -> None:
        suggestion = documents_folder() / f"{tr('House rules')}.json"
        with showing_errors(self):
            if path := choose_destination(
                self, tr("Save a copy for the players…"), json_filter(), suggestion
            ):
                RULES.write(path, self.rules)

    def _import(self) -> None:
        with showing_errors(self):
            if path := choose_file(self, tr("Load the MJ's rules…"), json_filter()):
                loaded = RULES.read(path)
                self._show(loaded.value)
                show_text(self.problem, "\n".join(map(say, loaded.warnings[:3])))

    def _browse_history(self) -> None:
        from ls_sheet.ui.dialogs.files.versions import HistoryDialog

        dialog = HistoryDialog(self, self._workspace.house_rules.file, self._workspace.secrecy)
        if run_dialog(dialog):
            self._show(dialog.chosen)

"""The campaign's small dialogs: a name, new NPCs and the trash."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.campaign.npcs import MAX_COPIES, MAX_SPREAD, for_campaign, rested, series_name
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.folder import relative_path
from ls_sheet.storage.campaign.templates import load_templates
from ls_sheet.storage.campaign.trash import Discarded, discarded
from ls_sheet.text import shorten, tidy_name
from ls_sheet.ui.campaign.lists import Cell, PlainList
from ls_sheet.ui.item_views.selection import selected_positions
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, Part, button, captioned, column, label, row
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.dialogs import fit_screen, run_dialog
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.ui.widgets.text_fields import TextField, enter_fields
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import say, tr


class FormDialog(QDialog):
    """Its parts, above Cancel and one default button."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.go = button(verb, self.accept, "primary")
        self.go.setDefault(True)
        # A click must not take the focus, or a field would give up refused text and the old value be used.
        self.go.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def accept(self) -> None:
        if enter_fields(self):
            super().accept()

    def lay_out(self, *parts: Part) -> None:
        buttons = row(STRETCH, button(tr("Cancel"), self.reject), self.go)
        self.setLayout(column(*parts, buttons, gap=MARGIN, margin=MARGIN))
        keep_size(self.setMinimumWidth, 22)


def ask_name(parent: QWidget, title: str, caption: str, start: str = "") -> str | None:
    dialog, field = FormDialog(parent, title, tr("OK")), TextField(caption)
    field.textChanged.connect(lambda text: dialog.go.setEnabled(bool(tidy_name(text))))
    dialog.go.setEnabled(False)
    field.setText(start)
    field.selectAll()
    dialog.lay_out(captioned(caption, field))
    field.setFocus()
    return tidy_name(field.text()) if run_dialog(dialog) else None


class NewNpcsDialog(FormDialog):
    """From a name alone, a template, or a copy of `current`. With `copying`, it starts on that copy."""

    def __init__(
        self,
        parent: QWidget,
        workspace: CampaignWorkspace,
        current: Character | None,
        *,
        copying: bool = False,
    ) -> None:
        super().__init__(parent, tr("New NPCs"), tr("Create"))
        self._files = workspace.files
        self._game = workspace.campaign.game or "both"
        templates = load_templates(workspace.folder, self._game)
        models: list[tuple[str, Character | None]] = [(tr("None: a blank sheet"), None)]
        if current:
            models.append((tr("A copy of {name}", name=shorten(current.name)), rested(current)))
        models += [(tr("{name} (your template)", name=shorten(each.name)), each) for each in templates.own]
        models += [
            (f"{each.name} ({each.tags[-1]})" if self._game == "both" else each.name, each)
            for each in sorted(templates.bundled, key=lambda each: each.tags[-1])
        ]
        self._models = [model for _, model in models]
        self.name = TextField(tr("Name"))
        self.template = ComboBox(tr("Template"), 28)
        self.template.set_choices([(str(position), text) for position, (text, _) in enumerate(models)])
        self.template.setCurrentIndex(int(copying and current is not None))
        self.count = NumberField(tr("How many"), 1, MAX_COPIES)
        self.spread = NumberField(tr("Random variation"), 0, MAX_SPREAD)
        self.summary = label(role="muted", wrap=True)
        keep_size(self.summary.setMinimumHeight, 3.2)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        steppers = (captioned(each.accessibleName(), Stepper(each)) for each in (self.count, self.spread))
        problems = [label(say(problem), "error", wrap=True) for problem in templates.problems[:3]]
        self.lay_out(
            captioned(tr("Name"), self.name),
            captioned(tr("Template"), self.template),
            row(*steppers, gap=MARGIN),
            self.summary,
            *problems,
        )
        for signal in (
            self.name.textChanged,
            self.template.currentIndexChanged,
            self.count.valueChanged,
            self.spread.valueChanged,
        ):
            signal.connect(self._sum_up)
        self._sum_up()
        self.name.setFocus()

    def model(self) -> Character:
        return for_campaign(self._models[self.template.currentIndex()], self._game)

    def names(self) -> list[str]:
        typed, chosen = tidy_name(self.name.text()), self._models[self.template.currentIndex()]
        name = typed or (chosen.name if chosen else "")
        return self._files.names_for(name, self.count.value(), numbered=not typed) if name else []

    def _sum_up(self) -> None:
        chosen, names, spread = self._models[self.template.currentIndex()], self.names(), self.spread.value()
        self.name.setPlaceholderText(series_name(chosen.name) if chosen else "")
        self.go.setEnabled(bool(names))
        lines = [" … ".join(map(shorten, dict.fromkeys((names[0], names[-1]))))] if names else []
        if names and spread:
            lines.append(
                tr("Scores vary by up to {points}; moral by more, and bonuses by less.", points=spread)
            )
        self.summary.setText("\n".join(lines) or tr("Type a name, or choose a template."))


class TrashDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: CampaignWorkspace) -> None:
        super().__init__(parent, tr("Deleted characters"), tr("Recover"))
        self._items = discarded(workspace.folder)
        self.list = PlainList(
            tr("Deleted characters"), (tr("File"), tr("Deleted on")), tr("The trash is empty.")
        )
        self.list.show_lines(
            [
                (
                    Cell(relative_path(item.link)),
                    Cell(f"{item.time:%Y-%m-%d %H:%M}" if item.time else "", "muted"),
                )
                for item in self._items
            ]
        )
        self.list.selectionModel().selectionChanged.connect(lambda: self.go.setEnabled(bool(self.chosen())))
        self.list.doubleClicked.connect(self.accept)
        self.go.setEnabled(False)
        self.list.setCurrentIndex(self.list.lines.index(0, 0))
        hint = tr("They stay in the campaign's “trash” folder until you remove them from there.")
        self.lay_out(self.list, label(hint, "muted", wrap=True))
        fit_screen(self, 32, 24)

    def chosen(self) -> Sequence[Discarded]:
        return [self._items[position] for position in selected_positions(self.list)]

"""The results of a group roll, best first."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.rolling.roller import Request, RollResult
from ls_sheet.rules.campaign.groups import Placing, placings, rival_placings
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.outcomes import outcome_label, outcome_tone
from ls_sheet.ui.campaign.lists import Cell, PlainList
from ls_sheet.ui.item_views.selection import selected_positions
from ls_sheet.ui.journal.commands import add_copy_commands
from ls_sheet.ui.rolls.audience import AudienceButton
from ls_sheet.ui.widgets.basics import GAP, announce, column, label, menu_button, row, show_text
from ls_sheet.wording import rolls as words
from ls_sheet.wording.entries import marks
from ls_sheet.wording.language import in_language, say, tr, trn
from ls_sheet.wording.numbers import number, signed
from ls_sheet.wording.throws import throw_lines, working

_MARGIN = 2


class GroupResults(QFrame):
    """The list of results. Choosing lines emits their links, so that those who failed can be wounded at once."""

    chosen = Signal(list, str)

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._made: Sequence[RollResult] = ()
        # Those of them that the screen may show, as they now stand, and their requests.
        self._rolls: list[Roll] = []
        self._requests: list[Request] = []
        self._facing = False
        self._lines: list[Placing] = []
        self.title = label(role="strong", wrap=True)
        self.copy = menu_button(tr("Copy"), self._fill_copy_menu, "flat")
        self.list = PlainList(tr("Results"), (tr("Name"), tr("Total"), tr("Margin"), tr("Outcome")))
        self.list.selectionModel().selectionChanged.connect(self._follow_choice)
        self.list.hint = tr("This roll is secret, and secrets are masked.")
        self.list.explain = self._explanation
        self.detail = label(role="caption", wrap=True)
        self.setProperty("role", "card")
        self.audience = AudienceButton(workspace)
        top = row(self.title, self.audience, self.copy, grow=self.title)
        self.setLayout(column(top, self.list, self.detail, grow=self.list, gap=4, margin=GAP))
        workspace.secrecy.mask_changed.connect(self._refresh)
        workspace.blows.changed.connect(self._refresh)
        self.hide()

    def show_rolls(self, made: Sequence[RollResult], facing: bool) -> None:
        """With `facing`, there is one roll, and the lines are its opponents'."""
        self._made, self._facing = made, facing
        self.audience.show_entries(each.roll for each in made)
        self.show()
        self._refresh(is_new=True)
        announce(
            self, " ".join((self.title.text(), *(f"{line[0]} {line[-1]}." for line in self.list.texts())))
        )

    def _refresh(self, *, is_new: bool = False) -> None:
        latest, shown = self._workspace.blows.latest, self._workspace.secrecy.shown_entry
        seen = [(roll, each.request) for each in self._made if (roll := shown(latest(each.roll)))]
        rolls = [roll for roll, _ in seen]
        if rolls == self._rolls and not is_new:
            return
        self._rolls, self._requests = rolls, [request for _, request in seen]
        lines = rival_placings(rolls[0]) if rolls and self._facing else placings(rolls)
        self._lines = lines
        self.list.clearSelection()
        findings = (
            [in_language(roll.finding) for roll in rolls] if any(each.finding for each in rolls) else []
        )
        self.list.setColumnHidden(_MARGIN, all(line.margin is None for line in lines))
        self.list.show_lines([_cells(line, findings) for line in lines], wrapped=bool(findings))
        self.list.setHeaderHidden(not lines)
        show_text(self.title, self._heading(rolls, lines) if rolls else "")
        self.copy.setVisible(bool(rolls))
        self._explain()

    def _heading(self, rolls: Sequence[Roll], lines: Sequence[Placing]) -> str:
        first = rolls[0]
        parts = [words.title(first), *marks(replace(first, secret=False))]
        if self._facing:
            better = sum(line.outcome == "win" for line in lines)
            parts[0] = tr(
                "{name}, {skill}: margin {margin}",
                name=first.who,
                skill=first.subject,
                margin=signed(first.throws[0].merit),
            )
            parts.append(
                trn("{count} opponent does better", "{count} opponents do better", better)
                if better
                else tr("nobody does better")
            )
        return " · ".join(parts)

    def _links_of(self, line: Placing) -> list[str]:
        if self._facing:
            documents = self._requests[0].documents[line.member : line.member + 1]
        else:
            request = self._requests[line.member]
            documents = request.documents if request.action.id == "strength" else request.documents[:1]
        return [self._workspace.characters.link(document) for document in documents]

    def _explanation(self, position: int) -> str:
        line = self._lines[position]
        if self._facing and line.thrown:
            return "\n".join(throw_lines(line.thrown))
        roll = self._rolls[line.member]
        return "\n".join(filter(None, (*working(roll), words.meaning(roll))))

    def _explain(self) -> None:
        """The chosen line, or else the roll that they all faced."""
        positions, rolls = selected_positions(self.list), self._rolls
        if len(positions) == 1:
            text = self._explanation(positions[0])
        elif self._facing and rolls:
            text = f"{rolls[0].who} – {' ; '.join(throw_lines(rolls[0].throws[0]))}"
        else:
            text = self._explanation(0) if len(rolls) == 1 else ""
        show_text(self.detail, text)

    def _follow_choice(self) -> None:
        self._explain()
        lines = (self._lines[position] for position in selected_positions(self.list))
        if links := [link for line in lines for link in self._links_of(line)]:
            self.chosen.emit(links, "")

    def _fill_copy_menu(self, menu: QMenu) -> None:
        posting, rolls = self._workspace.posting, [each.roll for each in self._made]
        add_copy_commands(menu, posting, lambda: posting.copy_entries(rolls))


def _cells(line: Placing, findings: Sequence[str]) -> list[Cell]:
    """A tier is told by what it finds."""
    finding = findings[line.member] if line.member < len(findings) else ""
    return [
        Cell(line.who),
        Cell(number(line.thrown.total) if line.thrown else ""),
        Cell("" if line.margin is None else signed(line.margin)),
        Cell(finding or say(outcome_label(line.outcome)), outcome_tone(line.outcome), bold=not finding),
    ]

"""What a player's journal shows in its spare room until it has an entry."""

from functools import cached_property

from PySide6.QtWidgets import QGridLayout, QWidget

from ls_sheet.ui.widgets.basics import GAP, MARGIN, label
from ls_sheet.ui.widgets.if_room import IfRoom
from ls_sheet.wording.language import tr

_LINES = 12


class FirstSteps(IfRoom):
    def __init__(self) -> None:
        super().__init__(_LINES)

    def content(self) -> QWidget:
        return self._examples

    @cached_property
    def _examples(self) -> QWidget:
        examples = {
            "discr -2": tr("Roll a skill, with a modifier"),
            "2d6+3": tr("Roll any dice"),
            tr("hit 9"): tr("Take a blow, less your protection"),
            tr("hp +4"): tr("Heal wounds"),
            tr("gold -12 inn"): tr("Move a counter, with the reason"),
            tr("arrows +20"): tr("Change an item's quantity"),
            "xp +5": tr("Gain experience"),
        }
        holder = QWidget()
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(2 * MARGIN)
        grid.setVerticalSpacing(GAP)
        grid.addWidget(label(tr("To type in the quick line").upper(), "section"), 0, 0, 1, 2)
        for line, (typed, effect) in enumerate(examples.items(), 1):
            grid.addWidget(label(typed, "strong"), line, 0)
            grid.addWidget(label(effect, "muted", wrap=True), line, 1)
        grid.setColumnStretch(1, 1)
        return holder

"""What a player's journal shows in its spare room until it has an entry."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from ls_sheet.ui.widgets.basics import GAP, MARGIN, label
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import tr

_LINES = 12


class FirstSteps(QWidget):
    """Examples to type. They never ask for room, and are neither built nor shown while there is too little."""

    def __init__(self) -> None:
        super().__init__()
        self.examples: QWidget | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.height() >= em(_LINES):
            self.examples = self.examples or self._make_examples()
            self.examples.setGeometry(self.rect())
            self.examples.show()
        elif self.examples:
            self.examples.hide()

    def _make_examples(self) -> QWidget:
        examples = {
            "discr -2": tr("Roll a skill, with a modifier"),
            "2d6+3": tr("Roll any dice"),
            tr("hit 9"): tr("Take a blow, less your protection"),
            tr("hp +4"): tr("Heal wounds"),
            tr("gold -12 inn"): tr("Move a counter, with the reason"),
            tr("arrows +20"): tr("Change an item's quantity"),
            "xp +5": tr("Gain experience"),
        }
        holder = QWidget(self)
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

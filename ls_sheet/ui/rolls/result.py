"""A result that explains itself, and the table of tiers that some results are read from."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QWidget

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.actions.percentile import tier_outcome
from ls_sheet.rules.house.house_rules import Tier
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.checks import Odds
from ls_sheet.rules.rolling.declaration import Offer
from ls_sheet.rules.rolling.outcomes import outcome_tone
from ls_sheet.ui.charts.odds_bar import outcome_colours
from ls_sheet.ui.rolls.audience import AudienceButton
from ls_sheet.ui.rolls.dice_picture import DicePicture
from ls_sheet.ui.widgets.basics import (
    button,
    clear_layout,
    column,
    frame,
    label,
    row,
    set_look,
    show_text,
)
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.theme import em, follow_look, keep_size
from ls_sheet.wording import rolls as words
from ls_sheet.wording.entries import marks
from ls_sheet.wording.language import in_language, labelled, say, tr
from ls_sheet.wording.numbers import percent, value_range
from ls_sheet.wording.throws import working


class OfferButtons(Flow):
    chosen = Signal(object)

    def show_offers(self, offers: Sequence[Offer]) -> None:
        self.set_widgets(
            button(say(offer.label), partial(self.chosen.emit, offer), "", "dices") for offer in offers
        )
        self.setVisible(bool(offers))


class ResultView(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.audience = AudienceButton(workspace)
        self.roll: Roll | None = None
        self.is_fresh = True
        self.verdict = label(role="badge")
        self.dice = DicePicture()
        self.caption = label(role="caption", wrap=True)
        self.working = label(wrap=True)
        self.working.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.meaning = label(role="strong", wrap=True)
        self.offers = OfferButtons()
        top = row(self.dice, self.verdict, grow=self.dice)
        top.setAlignment(self.verdict, Qt.AlignmentFlag.AlignVCenter)
        self.setProperty("role", "inset")
        self.setLayout(
            column(
                row(self.caption, self.audience, grow=self.caption),
                top,
                self.working,
                self.meaning,
                self.offers,
                gap=2,
                margin=6,
            )
        )

    def show_roll(
        self, roll: Roll, offers: Sequence[Offer] = (), *, brief: bool = False, fresh: bool = True
    ) -> None:
        """A `brief` result has no working, which a table of tiers shows. One that is not `fresh` is a grey line."""
        self.roll, self.is_fresh = roll, fresh
        self.audience.show_entries([roll] if fresh else [])
        # The button says who sees it, and follows when that changes.
        roll = replace(roll, secret=False) if fresh else roll
        self.verdict.setText(words.verdict(roll, in_full=True))
        set_look(self.verdict, "tone", outcome_tone(roll.outcome))
        self.dice.show_throws(roll.throws)
        caption = " · ".join(filter(None, (roll.who, words.title(roll), *marks(roll))))
        earlier = labelled(tr("Earlier roll"), f"{caption} · {words.verdict(roll)}")
        self.caption.setText(caption if fresh else earlier)
        self.caption.setVisible(not brief or bool(roll.subject or marks(roll)))
        lines = working(roll, brief=len(roll.throws) > 1) if fresh and not brief else ()
        show_text(self.working, "\n".join(lines))
        show_text(self.meaning, words.meaning(roll) if fresh else "")
        self.verdict.setVisible(fresh)
        self.dice.setVisible(fresh)
        self.offers.show_offers(offers)


def _paint_swatch(swatch: QLabel, odds: Odds, outcome: str) -> None:
    patch = QPixmap(em(0.6), em(0.6))
    patch.fill(outcome_colours(odds).get(outcome, Qt.GlobalColor.transparent))
    swatch.setPixmap(patch)


class TierTable(QWidget):
    """Every tier with its range, chance and finding. The one that was hit is marked."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: object = None
        self._rows = QGridLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setSpacing(0)

    def show_tiers(self, tiers: Sequence[Tier], odds: Odds, hit: str) -> None:
        if (tiers, hit) == self._shown:
            return
        self._shown = (tiers, hit)
        clear_layout(self._rows)
        # The table is also the legend of the odds bar above it.
        lowest = 1
        for index, tier in enumerate(tiers):
            is_hit = tier_outcome(tier) == hit
            span = value_range(lowest, 100 if tier is tiers[-1] else tier.up_to)
            reach = label(f"▶ {span}" if is_hit else span, "strong")
            chance = label(percent(odds.get(tier_outcome(tier), 0.0)), "caption")
            for cell, lines in ((reach, 4.4), (chance, 2.2)):
                keep_size(cell.setFixedWidth, lines)
                cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            text = label(in_language(tier.text), "small", wrap=True)
            swatch = label()
            follow_look(swatch, partial(_paint_swatch, swatch, odds, tier_outcome(tier)))
            line = frame(
                row(reach, swatch, chance, text, grow=text, gap=5, margin=2), "notice" if is_hit else ""
            )
            self._rows.addWidget(line, index, 0)
            lowest = tier.up_to + 1

"""Hit points, moral and counters, at the top of the sheet. A click on a figure, `-12` and Enter move it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.ordering import index_of
from ls_sheet.rules.sheet.tallies import (
    Tally,
    counter_tally,
    hit_points_tally,
    moral_tally,
    with_tally,
)
from ls_sheet.rules.typed_numbers import NumberKind, read_number
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.basics import Slot, button, label, literal, row, set_look, set_role, show_text
from ls_sheet.ui.widgets.number_fields import TallyField
from ls_sheet.ui.widgets.theme import colour, em
from ls_sheet.wording.language import say, tr

TallyOf = Callable[[Character], Tally | None]


def store_tally(document: SheetDocument, field: TallyField, tally_of: TallyOf, value: int) -> None:
    """Clicks on a stepper join into one undo step. A typed move stands alone, with its reason."""
    name = field.accessibleName()

    def change(sheet: Character) -> Character:
        tally = tally_of(sheet)
        return with_tally(sheet, tally, value) if tally else sheet

    document.apply(
        name, change, name if field.is_stepping else "", reason=field.reason(), setting=field.is_setting
    )


class _Gauge(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._share = 1.0

    def show_share(self, share: float) -> None:
        if share != self._share:
            self._share = share
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(em(3.5), em())

    def paintEvent(self, event: QPaintEvent) -> None:
        thickness = em(0.5)
        track = QRectF(0, (self.height() - thickness) / 2, self.width(), thickness)
        ink = "accent" if self._share >= 0.5 else "bad" if self._share > 0.25 else "awful"
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for name, share in (("line", 1.0), (ink, max(0.0, min(self._share, 1.0)))):
                painter.setBrush(colour(name))
                painter.drawRoundedRect(
                    track.adjusted(0, 0, (share - 1) * track.width(), 0), thickness / 2, thickness / 2
                )


class TallyBox(QFrame):
    """A name, which a click opens, then the figure and what it is out of."""

    def __init__(self, document: SheetDocument, tally_of: TallyOf, open_: Slot | None = None) -> None:
        super().__init__()
        self.document, self._tally_of = document, tally_of
        self._shown: object = None
        self._has_gauge = self._roomy = True
        self.caption = button("", open_ or self._start_typing, "muted")
        if not open_:
            self.caption.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.field = TallyField("", optional=True)
        set_role(self.field, "figure")
        self.field.store_with(self._store)
        self._most, self._gauge = label(role="muted"), _Gauge()
        self.setProperty("role", "tally")
        self.setLayout(row(self.caption, self.field, self._most, self._gauge, gap=2))
        self.setContentsMargins(2, 1, 6, 1)

    def show_tally(self, name: str, tally: Tally | None, most: int | None, note: str = "") -> None:
        if (name, tally, most, note) == self._shown:
            return
        self._shown = (name, tally, most, note)
        self.caption.setText(literal(shorten(name, 20)))
        self.caption.setAccessibleName(name)
        self.field.setAccessibleName(say(tally.label) if tally else name)
        self.field.kind = tally.limits if tally else NumberKind(1)
        self.field.show_number(tally.value if tally else None)
        out_of = f"/ {most}" if most is not None and tally and tally.kind != "moral" else ""
        show_text(self._most, f"{out_of} {note}".strip())
        set_look(self._most, "role", "error" if note else "muted")
        self._has_gauge = bool(tally and most)
        self._gauge.show_share(tally.value / most if tally and most else 0)
        self.set_roomy(self._roomy)

    def set_roomy(self, roomy: bool) -> None:
        """Gauges are left out where room is short."""
        self._roomy = roomy
        self._gauge.setVisible(roomy and self._has_gauge)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._start_typing()

    def _start_typing(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _store(self, value: int) -> None:
        store_tally(self.document, self.field, self._tally_of, value)


class _HitPointsBox(TallyBox):
    def _store(self, value: int) -> None:
        """On a sheet that has none, the first number typed is the hit points themselves."""
        if self.document.value.hit_points is None:
            self.document.apply(tr("Hit points"), lambda sheet: replace(sheet, hit_points=value))
        else:
            super()._store(value)


class _BlowField(TallyField):
    """The field for a blow that is taken. The damage typed in it becomes wounds, less the protection."""

    def __init__(self, document: SheetDocument) -> None:
        super().__init__(tr("Damage of a blow that is taken"), 0, optional=True)
        self.document = document
        self.store_with(self._take)

    def preview(self, text: str) -> str:
        if not text.strip() or not super().preview(text):
            return ""
        from ls_sheet.rules.move_text import BlowMove
        from ls_sheet.wording.moves import JOINER, blow_reason, move_summary

        sheet, blow = self.document.value, BlowMove(str(read_number(text, self.kind)))
        return (
            "\n".join((*move_summary(sheet, blow), blow_reason(sheet, blow, "")))
            .replace(JOINER, "\n")
            .strip()
        )

    def step(self, by: int) -> None:
        """An arrow or the wheel must deal no blow."""

    def _take(self, damage: int) -> None:
        from ls_sheet.rules.move_text import BlowMove
        from ls_sheet.rules.rolling.moves import with_move
        from ls_sheet.wording.moves import blow_reason

        blow = BlowMove(str(damage))
        reason = blow_reason(self.document.value, blow, self.reason())
        self.document.apply(tr("Blow taken"), partial(with_move, move=blow), reason=reason)


class BlowBox(QFrame):
    """The box "Blow taken", which is shown for a character who wears armour."""

    def __init__(self, document: SheetDocument) -> None:
        super().__init__()
        self.protection = 0
        self.field = _BlowField(document)
        set_role(self.field, "figure")
        self._caption = button(tr("Blow taken"), self.field.setFocus, "muted")
        self._caption.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setProperty("role", "tally")
        self.setLayout(row(self._caption, self.field, gap=2))
        self.setContentsMargins(2, 1, 6, 1)

    def show_protection(self, protection: int) -> None:
        if protection != self.protection:
            self.protection = protection
            self.setToolTip(tr("Type the damage: your protection ({value}) is taken off.", value=protection))

    def set_roomy(self, roomy: bool) -> None:
        self._caption.setText(tr("Blow taken") if roomy else tr("Blow"))


def _counter_tally(key: str, sheet: Character) -> Tally:
    return counter_tally(sheet, index_of(sheet.counters, key))


class TallyBoxes:
    """The header's boxes. Each counter keeps its own, so a change that arrives never replaces one being typed in."""

    def __init__(
        self, document: SheetDocument, open_hit_points: Slot, open_counter: Callable[[str], object]
    ) -> None:
        self._document, self._open_counter = document, open_counter
        self.hit_points = _HitPointsBox(document, hit_points_tally, open_hit_points)
        self.blow = BlowBox(document)
        self.moral = TallyBox(document, moral_tally)
        self.counters: dict[str, TallyBox] = {}

    def follow(self, document: SheetDocument) -> list[TallyBox | BlowBox]:
        if document is not self._document:
            self._document = self.hit_points.document = self.moral.document = document
            self.blow.field.document = document
            self.counters = {}
        sheet = document.identified
        left = hit_points_tally(sheet)
        self.hit_points.show_tally(
            tr("HP"), left, sheet.hit_points, tr("down") if left and left.value <= 0 else ""
        )
        self.blow.show_protection(figures(sheet).protection)
        self.moral.show_tally(tr("Moral"), moral_tally(sheet), 100)
        before, self.counters = self.counters, {}
        for index, counter in enumerate(sheet.counters):
            box = self.counters[counter.id] = before.get(counter.id) or TallyBox(
                self._document, partial(_counter_tally, counter.id), partial(self._open_counter, counter.id)
            )
            box.show_tally(counter.name, counter_tally(sheet, index), counter.max)
        return [self.hit_points, self.blow, self.moral, *self.counters.values()]

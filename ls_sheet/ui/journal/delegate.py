"""Draws an entry in the side list: on one line when the list is compact, and otherwise with its figures."""

from datetime import datetime

from msgspec.structs import replace
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPixmap
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from ls_sheet.rules.journal.entries import MJ, Entry
from ls_sheet.rules.journal.events import Narration, NewRound
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.ui.item_views.model import Index
from ls_sheet.ui.journal.model import JournalModel
from ls_sheet.ui.widgets.painting import fitted
from ls_sheet.ui.widgets.theme import HEADING, SMALL, TITLE, colour, em, follow_look, scaled_font
from ls_sheet.ui.widgets.typeface import Typeface
from ls_sheet.wording.blows import brief_verdict
from ls_sheet.wording.entries import EntryWords, by_text, clock, entry_words, marks
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import one_line

_INDENT, _GAP = 9, 6
_NARRATION_LINES = 3
# A list that is shorter than this is compact.
_ROOMY_LINES = 18
_PICTURES_KEPT = 200


class EntryDelegate(QStyledItemDelegate):
    """The painter of the side list's rows. Where there is room, the newest roll is drawn large."""

    def __init__(self, journal: JournalModel, view: QListView, *, compact: bool) -> None:
        super().__init__(view)
        self._journal, self._view, self._always_compact = journal, view, compact
        # By entry id, all that a row's picture depends on, and that picture.
        self._pictures: dict[str, tuple[object, QPixmap]] = {}
        follow_look(view, self._read_look)

    def _read_look(self) -> None:
        self._pictures.clear()
        self._plain, self._small = Typeface(scaled_font()), Typeface(scaled_font(SMALL))
        self._bold, self._heading, self._title = (
            Typeface(scaled_font(scale, bold=True)) for scale in (1, HEADING, TITLE)
        )
        self._italic = scaled_font()
        self._italic.setItalic(True)
        self._one_line, self._roomy_height = QSize(0, em(1.4)), em(_ROOMY_LINES)

    @property
    def _compact(self) -> bool:
        return self._always_compact or self._view.height() < self._roomy_height

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry = self._journal.entry(index.row())
        if isinstance(entry, Narration):
            room = QRect(0, 0, self._view.viewport().width() - _INDENT - _GAP, 0)
            height = (
                QFontMetrics(self._italic).boundingRect(room, Qt.TextFlag.TextWordWrap, _told(entry)).height()
            )
            return QSize(0, em(min(round(height / em()), _NARRATION_LINES) + 0.4))
        if self._compact or entry is None or isinstance(entry, NewRound):
            return self._one_line
        return QSize(0, em(5.8 if self._is_large(index, entry) else 2.5))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Each new entry moves every row down, so a row is worded and drawn once, into a picture."""
        key, entry, box = self._journal.keys[index.row()], self._journal.entry(index.row()), option.rect
        selected = self._view.selectionModel().isSelected(index)
        large, ratio = self._is_large(index, entry), self._view.devicePixelRatio()
        name = entry and self._journal.name_on(entry)
        basis = (entry, name, datetime.now().date(), box.size(), ratio, selected, large)
        known = self._pictures.get(key)
        if not known or known[0] != basis:
            if len(self._pictures) >= _PICTURES_KEPT:
                self._pictures.clear()
            picture = QPixmap(box.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(colour("card"))
            with QPainter(picture) as own:
                self._paint_row(own, QRect(0, 1, box.width(), box.height() - 2), index, selected=selected)
            known = self._pictures[key] = basis, picture
        painter.drawPixmap(box.topLeft(), known[1])

    def _paint_row(self, painter: QPainter, box: QRect, index: Index, *, selected: bool) -> None:
        entry = self._journal.entry(index.row())
        large = self._is_large(index, entry)
        if selected or large:
            painter.fillRect(box, colour("selection" if selected else "window"))
        stripe = QRect(box.left(), box.top(), 3, box.height())
        box.adjust(_INDENT, 4 if large else em(0.2) - 1, -_GAP, 0)
        if entry is None:
            _write(painter, box, self._plain, "muted", index.data())
        elif isinstance(entry, Narration):
            painter.fillRect(stripe, colour("accent"))
            self._paint_narration(painter, box, entry)
        elif isinstance(entry, NewRound):
            title = _with_marks(entry, entry_words(entry).title)
            _write(
                painter,
                box,
                self._bold,
                "muted",
                title,
                Qt.AlignmentFlag.AlignHCenter,
                struck=entry.withdrawn,
            )
        else:
            words = entry_words(entry)
            tone = "neutral" if entry.withdrawn else words.tone
            painter.fillRect(stripe, colour(tone))
            (self._paint_large if large else self._paint_line)(painter, box, entry, words, tone)

    def _is_large(self, index: Index, entry: Entry | None) -> bool:
        """The newest roll is, even once its arrow or its wound has followed it."""
        if self._compact or not isinstance(entry, Roll) or index.row() > 2:
            return False
        return not any(isinstance(each, Roll) for each in self._journal.shown[: index.row()])

    def _paint_narration(self, painter: QPainter, box: QRect, entry: Narration) -> None:
        metrics = QFontMetrics(self._italic)
        lines = max(1, box.height() // metrics.height())
        text = _told(entry)
        if metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, text).height() > box.height():
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, round(box.width() * (lines - 0.5)))
        painter.setFont(_struck(self._italic) if entry.withdrawn else self._italic)
        painter.setPen(colour("muted" if entry.withdrawn else "text"))
        painter.drawText(box, Qt.TextFlag.TextWordWrap, text)

    def _paint_large(self, painter: QPainter, box: QRect, entry: Entry, words: EntryWords, tone: str) -> None:
        verdict = self._bold if self._title.width(words.verdict) > box.width() else self._title
        _write(painter, box, self._small, "muted", _joined(clock(entry), self._journal.name_on(entry)))
        _write(painter, box, self._heading, "text", words.title)
        _write(painter, box, verdict, tone, words.verdict, struck=entry.withdrawn)
        _write(painter, box, self._plain, "muted", _joined(words.figures, *marks(entry), entry.comment))

    def _paint_line(self, painter: QPainter, box: QRect, entry: Entry, words: EntryWords, tone: str) -> None:
        subject, who = words.title, self._journal.name_on(entry)
        target = ""
        if self._compact and isinstance(entry, Roll) and entry.action == "attack" and entry.others:
            target, words = entry.others[0], replace(words, verdict=brief_verdict(entry))
        if self._compact:
            # One line has room for a name or for the die.
            named = f"{who} – {subject}" if who and subject else _joined(who, subject)
            subject = _joined(named, "" if who else words.figures, *_remote_marks(entry), entry.comment)
            subject = _with_marks(entry, subject)
        verdict, share = self._bold.width(words.verdict) + 1, box.width() * 3 // 5
        if verdict > share:
            spare = box.width() - self._plain.width(subject) - _GAP - 1
            verdict = min(verdict, max(share, spare))
        left, right = box.adjusted(0, 0, -verdict - _GAP, 0), box.adjusted(box.width() - verdict, 0, 0, 0)
        if self._compact and who and words.title and self._plain.width(subject) > left.width():
            # Who struck whom matters more than the weapon.
            link, rest = (" → ", target) if target else (" – ", words.title)
            rest = _joined(rest, *_remote_marks(entry))
            subject = _fitted_pair(self._plain.metrics, _with_marks(entry, who), link, rest, left.width())
        _write(painter, left, self._plain, "muted" if entry.withdrawn else "text", subject)
        _write(
            painter,
            right,
            self._bold,
            tone,
            words.verdict,
            Qt.AlignmentFlag.AlignRight,
            struck=entry.withdrawn,
        )
        if not self._compact:
            box.setTop(left.top())
            details = _joined(words.figures, entry.comment, who, *marks(entry), clock(entry))
            _write(painter, box, self._small, "muted", details)


def _fitted_pair(metrics: QFontMetrics, first: str, link: str, second: str, width: int) -> str:
    """The longer of the two gives way."""
    room = width - metrics.horizontalAdvance(link) - 2
    second = fitted(metrics, second, max(room // 2, room - metrics.horizontalAdvance(first)))
    return fitted(metrics, first, room - metrics.horizontalAdvance(second)) + link + second


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _remote_marks(entry: Entry) -> list[str]:
    """Nobody here saw a roll from another computer: were its dice typed, and did the MJ roll for a player?"""
    if not (isinstance(entry, Roll) and entry.author):
        return []
    by_mj = entry.author == MJ and entry.who and not entry.about_npc
    return [by_text(MJ) if by_mj else "", tr("typed in") if entry.typed else ""]


def _with_marks(entry: Entry, text: str) -> str:
    """A line with no room for marks still says that it is secret."""
    return f"({tr('secret')}) {text}" if entry.secret else text


def _told(entry: Narration) -> str:
    return _with_marks(entry, one_line(entry.text[:2000]))


def _struck(font: QFont) -> QFont:
    font = QFont(font)
    font.setStrikeOut(True)
    return font


def _write(
    painter: QPainter,
    box: QRect,
    face: Typeface,
    ink: str,
    text: str,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
    *,
    struck: bool = False,
) -> None:
    """Draw one line at the top of `box`, and take it out of the box."""
    painter.setFont(_struck(face.font) if struck else face.font)
    painter.setPen(colour(ink))
    painter.drawText(box, side | Qt.AlignmentFlag.AlignTop, face.elided(text.replace("\n", " "), box.width()))
    box.setTop(box.top() + face.metrics.height() + 1)

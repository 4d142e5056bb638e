"""Measuring text for the lists that paint it themselves."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics


class Typeface:
    """A font that remembers its measurements."""

    def __init__(self, font: QFont) -> None:
        self.font, self.metrics = font, QFontMetrics(font)
        self.width = lru_cache(maxsize=4096)(lambda text: self.metrics.horizontalAdvance(text))
        self.elided = lru_cache(maxsize=256)(
            lambda text, width: self.metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
        )
        self.height = lru_cache(maxsize=1024)(self._height)

    def flags(self, text: str, width: int) -> int:
        """How to wrap `text`: between words, unless one word alone is too long."""
        fits = all(self.width(word) <= width for word in text.split(" "))
        return int(Qt.TextFlag.TextWordWrap if fits else Qt.TextFlag.TextWrapAnywhere)

    def _height(self, text: str, width: int) -> int:
        return self.metrics.boundingRect(QRect(0, 0, width, 0), self.flags(text, width), text).height()

"""Clicks on the words of a page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from tests.ui.settling import settle


def click_word(text, word):
    settle()
    cursor = text.document().find(word)
    assert text.isVisible() and not cursor.isNull(), word
    cursor.setPosition(cursor.selectionStart() + 1)
    QTest.mouseClick(text.viewport(), Qt.MouseButton.LeftButton, pos=text.cursorRect(cursor).center())


def select_words(text, words):
    text.moveCursor(QTextCursor.MoveOperation.Start)
    assert text.find(words)


def titles(articles):
    return [each.target.name for each in articles.articles]

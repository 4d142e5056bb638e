import pytest
from PySide6.QtGui import Qt

from ls_sheet.ui.widgets.basics import plain_tip


@pytest.mark.parametrize(
    "text", ["<b>Épée</b>", "a &lt; b", "<!DOCTYPE html>", "<img src=x> & " * 20, "mot " * 60]
)
def test_a_tooltip_holds_the_words_alone_in_short_lines_and_is_never_taken_for_markup(text):
    tip = plain_tip(text)
    assert not Qt.mightBeRichText(tip)
    seen = tip.replace("\u200b", "")
    assert seen.split() == text.split() and max(map(len, seen.split("\n"))) <= 80

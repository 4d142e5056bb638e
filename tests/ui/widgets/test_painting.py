from PySide6.QtGui import QFontMetrics

from ls_sheet.text import shorten
from ls_sheet.ui.widgets.painting import fitted


def test_a_name_that_is_cut_short_keeps_its_number(qapp):
    metrics, name = QFontMetrics(qapp.font()), "Spadassin du baron de Montfaucon 12"
    width = metrics.horizontalAdvance(name) // 2
    cut = fitted(metrics, name, width)
    assert cut.startswith("Spadassin") and cut.endswith("… 12") and metrics.horizontalAdvance(cut) <= width
    assert fitted(metrics, name, 3 * width) == name
    assert shorten(name, 12) == "Spadassin… 12"

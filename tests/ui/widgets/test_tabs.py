from PySide6.QtWidgets import QLabel, QWidget

from ls_sheet.ui.widgets.basics import column, frame
from ls_sheet.ui.widgets.tabs import Tabs
from tests.ui.settling import settle


class Painted(QWidget):
    count = 0

    def paintEvent(self, event):
        self.count += 1


def test_a_label_that_grows_repaints_no_neighbour_but_the_bar_and_the_corner_follow_their_texts(qtbot):
    tabs, text, neighbour, corner = Tabs(), QLabel("a"), Painted(), QLabel("b")
    tabs.addTab(frame(column(text, neighbour, grow=neighbour)), "Tab")
    tabs.setCornerWidget(corner)
    qtbot.addWidget(tabs)
    tabs.resize(500, 300)
    tabs.show()
    text.setText("aa")
    settle()
    painted = neighbour.count
    text.setText("a much longer text")
    settle()
    assert neighbour.count == painted > 0
    corner.setText("a longer corner")
    tabs.setTabText(0, "A longer title")
    settle()
    assert corner.width() >= corner.sizeHint().width()
    assert tabs.tabBar().width() == tabs.tabBar().sizeHint().width()

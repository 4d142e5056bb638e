"""The yardstick for launch time and memory: a Qt window with one table, which exits once it is painted."""

import sys

from PySide6.QtWidgets import QApplication, QMainWindow, QTableWidget, QTableWidgetItem

from first_paint import exit_when_painted

ROWS, COLUMNS = 20, 4

if __name__ == "__main__":
    application = QApplication(sys.argv)
    table = QTableWidget(ROWS, COLUMNS)
    for cell in range(ROWS * COLUMNS):
        table.setItem(*divmod(cell, COLUMNS), QTableWidgetItem(str(cell)))
    window = QMainWindow()
    window.setCentralWidget(table)
    window.resize(1366, 738)
    exit_when_painted(table)
    window.show()
    sys.exit(application.exec())

import subprocess
import sys
from datetime import date, time

import pytest
from python_calamine import CalamineWorkbook

from ls_sheet.messages import UserError
from ls_sheet.storage.disk.spreadsheets import write_table
from tests.stress.libreoffice import AWKWARD


def test_a_workbook_keeps_each_cell_and_its_type(tmp_path):
    row = [*AWKWARD, 12, -1.5, date(2026, 12, 19), time(21, 5, 9)]
    write_table(tmp_path / "out.XLSX", [["Name"] * len(row), row])
    assert (
        CalamineWorkbook.from_path(tmp_path / "out.XLSX")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()[1]
        == row
    )


@pytest.mark.parametrize("row", [["a" * 32_768], [1] * 16_385])
def test_what_a_workbook_cannot_hold_is_refused_and_not_cut(tmp_path, row):
    with pytest.raises(UserError, match="Export it as CSV"):
        write_table(tmp_path / "out.xlsx", [["Notes"], row])
    assert list(tmp_path.iterdir()) == []


def test_the_library_is_loaded_only_to_write_a_workbook():
    code = "import sys, ls_sheet.storage.disk.spreadsheets; sys.exit('xlsxwriter' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)

from msgspec.structs import replace
from python_calamine import CalamineWorkbook


def test_the_roster_is_exported_with_typed_cells(mj, monkeypatch, tmp_path):
    mj.workspace.characters.get("players/maelle.json").edit("", lambda sheet: replace(sheet, name="007"))
    path = tmp_path / "roster.xlsx"
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getSaveFileName", lambda *_: (str(path), ""))
    mj.command("Export the roster as a workbook…")
    heading, first, *others = (
        CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    assert (first[0], first[heading.index("Moral")], len(others)) == ("007", 60, 3)

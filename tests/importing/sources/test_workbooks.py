import io
import struct
import zipfile
from pathlib import Path

import pytest

from ls_sheet.importing.sources import unpacker
from ls_sheet.importing.sources.opening import open_bytes
from ls_sheet.messages import UserError
from ls_sheet.storage.disk.spreadsheets import write_table
from ls_sheet.wording.language import say_error


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_every_worksheet_is_read_whatever_its_layout(read, data, suffix):
    found = read((data / "tables" / f"classeur{suffix}").read_bytes(), suffix)
    guards = "#Guet, #Gardes, #Le guet de Valcour"
    assert found.lines == [
        f"Brunehaut: FORCE 14, VUE 12, {guards}, health 3, moral=75, water_breathing=True, "
        "hit_points=15, secret=Espionne",
        f"007: FORCE 11, VUE 9, {guards}, moral=100, notes=PV: 2025-10-08",
        "Gontran: FORCE 11, Épée 8, #Brigands",
        "Zoé: FORCE 9, Épée 12, #Brigands",
        "Frère Anselme: POUVOIR 16, Soins 14, moral=90, hit_points=12",
    ]
    said = "\n".join(found.warnings)
    for part in (
        "Gardes: Line 8: “Moyenne",
        "Armes: Line 1",
        "Lisez-moi: No table",
        "column G (PV): “2025-10-08” is a date",
    ):
        assert part in said


@pytest.fixture
def altered(data):
    """A sample workbook with some text of its worksheet replaced."""

    def alter(suffix, old, new):
        out = io.BytesIO()
        with (
            zipfile.ZipFile(data / "imports" / f"pnj{suffix}") as sample,
            zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
        ):
            for name in sample.namelist():
                content = sample.read(name)
                if name.endswith(("sheet1.xml", "content.xml")):
                    assert old.encode() in content
                    content = content.replace(old.encode(), new.encode(), 1)
                copy.writestr(name, content)
        return out.getvalue()

    return alter


def refusal(content):
    with pytest.raises(UserError) as error:
        open_bytes(content)
    return say_error(error.value)


def ods_rows(rows, columns, text="x"):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"
    )


@pytest.mark.parametrize(
    ("suffix", "old", "new"),
    [
        (".xlsx", "</sheetData>", '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'),
        (".ods", "</table:table>", ods_rows(1_000_000, 16_000)),
        (".ods", "</table:table>", ods_rows(5_000, 1_000, "x" * 1000)),
        (".ods", "</table:table>", ods_rows(30_000, 2)),
        (".ods", "</table:table>", ods_rows(90_000, 1_000)),
    ],
    ids=["sparse", "repeated cells", "repeated text", "repeated rows", "within the library's own limit"],
)
def test_a_small_file_that_unpacks_to_too_much_is_refused(altered, suffix, old, new):
    said = refusal(altered(suffix, old, new))
    assert "too large once unpacked" in said or "too many rows" in said


def test_an_archive_that_declares_too_much_is_refused_without_being_unpacked(data, monkeypatch):
    monkeypatch.delattr("subprocess.Popen")
    content = bytearray((data / "imports" / "pnj.xlsx").read_bytes())
    struct.pack_into("<I", content, content.index(b"PK\x01\x02") + 24, 2_000_000_000)
    assert "too large once unpacked" in refusal(bytes(content))


def test_a_million_empty_rows_are_no_reason_to_refuse(read, altered):
    empty = '<table:table-row table:number-rows-repeated="1048000">'
    empty += '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    assert read(altered(".ods", "</table:table>", f"{empty}</table:table>")).lines == [
        "Brunehaut: FORCE 14, VUE 12"
    ]


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_a_workbook_cut_short_is_called_damaged(data, suffix):
    assert "damaged" in refusal((data / "tables" / f"classeur{suffix}").read_bytes()[:3000])


def test_reading_can_be_given_up(data, monkeypatch):
    def give_up():
        raise KeyboardInterrupt

    monkeypatch.setattr("ls_sheet.importing.sources.workbooks._POLL_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        open_bytes((data / "tables" / "classeur.xlsx").read_bytes(), waiting=give_up)


def test_a_comment_on_a_cell_is_said_to_be_left_out(read, altered):
    comment = "<office:annotation><text:p>Espionne</text:p></office:annotation>"
    found = read(altered(".ods", "<text:p>Brunehaut", f"{comment}<text:p>Brunehaut"))
    assert found.lines == ["Brunehaut: FORCE 14, VUE 12"]
    assert found.warnings == ["The workbook's pictures, text boxes and cell comments are not imported."]


@pytest.mark.parametrize("cell", ['t="e"><v>#DIV/0!</v>', "><f>1+1</f><v/>"])
def test_a_cell_without_a_result_is_not_passed_over_in_silence(read, altered, cell):
    row = f'<row r="3"><c r="A3" t="inlineStr"><is><t>Zoé</t></is></c><c r="B3" {cell}</c></row>'
    assert "read as empty" in read(altered(".xlsx", "</sheetData>", f"{row}</sheetData>")).warnings[0]


def test_a_header_alone_is_no_character(read, tmp_path):
    write_table(tmp_path / "t.xlsx", [["Nom", "Force", "Vue"]])
    with pytest.raises(UserError, match="no row"):
        read((tmp_path / "t.xlsx").read_bytes())


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_a_percentage_is_read_as_it_is_shown_and_an_error_is_told(read, data, suffix):
    """Aude's Moral is 70 with a sign that is only printed, and Basile's Force is a division by 0."""
    found = read((data / "tables" / f"formats{suffix}").read_bytes(), suffix)
    assert found.lines == [
        "Aude: FORCE 9, Ratiches 65, Épée 100, moral=70",
        "Basile: Ratiches 7, Épée 7, moral=100",
    ]
    assert "read as empty" in found.warnings[0]
    assert any("column D (Ratiches): Percentages" in warning for warning in found.warnings)


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
@pytest.mark.parametrize("name", ["picture", "text-box"])
def test_a_drawing_is_said_to_be_left_out(read, data, name, suffix):
    found = read((data / "tables" / f"{name}{suffix}").read_bytes(), suffix)
    assert found.lines == ["Aude: FORCE 9"]
    assert found.warnings == ["The workbook's pictures, text boxes and cell comments are not imported."]


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_a_workbook_without_drawings_has_no_such_warning(read, data, suffix):
    assert not any(
        "pictures" in each for each in read((data / "tables" / f"classeur{suffix}").read_bytes()).warnings
    )


@pytest.mark.parametrize(
    ("old", "new", "detail"),
    [
        ("load_merged_cells=not is_ods", "load_merged_cells=True", "MergedCellsNotSupported"),
        ("load_merged_cells=not is_ods", "merged=False", "TypeError"),
        ("details.percentages[about.name]", "{}[about.name]", "KeyError"),
        ("    import python_calamine\n", "    import python_calamine2\n", "ModuleNotFoundError"),
    ],
)
def test_a_fault_of_our_own_is_never_blamed_on_the_file(data, monkeypatch, tmp_path, old, new, detail):
    script = Path(unpacker.__file__).read_text("utf-8")
    assert old in script
    (tmp_path / "faulty.py").write_text(script.replace(old, new), "utf-8")
    monkeypatch.setattr(unpacker, "__file__", str(tmp_path / "faulty.py"))
    with pytest.raises(UserError) as refusal:
        open_bytes(next(data.rglob("*.ods")).read_bytes())
    said = say_error(refusal.value)
    assert said.startswith("ls-sheet failed") and detail in said and "damaged" not in said


def test_an_unpacker_that_cannot_start_is_not_a_missing_file(data, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "gone"))
    with pytest.raises(UserError) as refusal:
        open_bytes(next(data.rglob("*.ods")).read_bytes())
    assert say_error(refusal.value).startswith("ls-sheet failed")

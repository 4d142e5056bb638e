import os
import shutil
import subprocess
import sys

import pytest
from pypdf import PdfReader

from ls_sheet.storage.json.formats import CHARACTER

_EXPORT_THEN_TELL = (
    "import sys; from ls_sheet.cli import main; status = main(sys.argv[1:]); "
    "print('PySide6' in sys.modules); sys.exit(status)"
)


def export_alone(data, target):
    """In a process of its own, with no display and no hint about Qt's platform."""
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "QT_QPA_FONTDIR")
    return subprocess.run(
        [sys.executable, "-c", _EXPORT_THEN_TELL, "export", data / "sheets" / "maelle.json", target],
        env={name: value for name, value in os.environ.items() if name not in hints},
        cwd=data.parent.parent,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )


def test_a_pdf_needs_no_display(data, tmp_path):
    assert export_alone(data, tmp_path / "maelle.pdf").stderr == ""
    assert "Rivière de diamants" in " ".join(
        PdfReader(tmp_path / "maelle.pdf").pages[0].extract_text().split()
    )


def test_text_needs_no_qt(data, tmp_path):
    assert export_alone(data, tmp_path / "maelle.md").stdout.strip() == "False"


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.md", "# Maëlle d'Orvède"), ("a.TXT", "Maëlle d'Orvède\n===="), ("a.bbcode", "[b][u]Maëlle")],
)
def test_the_suffix_chooses_the_markup(cli, tmp_path, name, start):
    assert cli("export", "maelle.json", tmp_path / name).status == 0
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_json_reads_back_as_the_same_character(cli, sheet, tmp_path):
    assert cli("export", "maelle.json", tmp_path / "copy.json").status == 0
    assert CHARACTER.read(tmp_path / "copy.json").value == sheet("maelle")


def test_house_rules_apply(cli, tmp_path):
    (tmp_path / "rules.json").write_text('{"difficulty_limits": [18, 13]}', encoding="utf-8")
    cli("export", "maelle.json", tmp_path / "a.txt", "--rules", tmp_path / "rules.json")
    assert "1D20 sf.13+" in (tmp_path / "a.txt").read_text(encoding="utf-8")


def test_the_source_is_never_overwritten_under_any_name(cli, tmp_path):
    source = tmp_path / "maelle.json"
    shutil.copy("maelle.json", source)
    before = source.read_bytes()
    (tmp_path / "twin.txt").hardlink_to(source)
    for target in (source, tmp_path / ".." / tmp_path.name / "maelle.json", tmp_path / "twin.txt"):
        run = cli("export", source, target)
        assert run.status == 2
        assert "another name" in run.err
    assert source.read_bytes() == before


@pytest.mark.parametrize(
    ("source", "targets", "cause"),
    [
        ("maelle.json", [], "SHEET OUT"),
        ("maelle.json", ["a.docx"], ".bbcode"),
        ("maelle.json", ["nowhere/a.md"], "not there"),
        ("maelle.json", ["nowhere/a.pdf"], "not there"),
        ("absent.json", ["a.md"], "absent.json"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(qapp, cli, tmp_path, source, targets, cause):
    run = cli("export", source, *(tmp_path / target for target in targets))
    assert run.status == 2
    assert cause in run.err
    assert not list(tmp_path.iterdir())

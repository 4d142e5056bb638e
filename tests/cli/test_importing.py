from ls_sheet.storage.formats import CHARACTER


def test_import_makes_one_file_a_row_and_overwrites_none(cli, data, tmp_path):
    folder = tmp_path / "nouvelle" / "campagne"
    assert cli("import", data / "tables" / "pnj.csv", folder).out.endswith("3 characters imported.\n")
    first = {path: path.read_bytes() for path in folder.iterdir()}
    assert CHARACTER.read(folder / "Père Anselme.json").value.moral == 35
    assert cli("import", data / "tables" / "pnj.csv", folder).status == 0
    assert len(list(folder.iterdir())) == 6
    assert {path: path.read_bytes() for path in first} == first


def test_a_bad_row_imports_nothing(cli, tmp_path):
    (tmp_path / "t.csv").write_text("Nom;Moral\nA;50\nB;beaucoup\n", encoding="utf-8")
    run = cli("import", tmp_path / "t.csv", tmp_path / "campagne")
    assert run.status == 2
    assert "t.csv: Line 3, column B (Moral)" in run.err
    assert not (tmp_path / "campagne").exists()


def test_wrong_arguments_are_named(cli, data):
    assert "FILE FOLDER" in cli("import", "a.csv").err
    assert "not a folder" in cli("import", data / "tables" / "pnj.csv", "garde.json").err
    assert "absent.csv" in cli("import", "absent.csv", "x").err

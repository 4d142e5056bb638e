from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.storage.campaign.folder import CAMPAIGN
from ls_sheet.storage.json.formats import CHARACTER


def test_import_makes_one_file_a_row_and_overwrites_none(cli, data, tmp_path):
    folder = tmp_path / "nouvelle" / "campagne"
    assert cli("import", data / "tables" / "pnj.csv", folder).out.endswith("3 characters imported.\n")
    first = {path: path.read_bytes() for path in folder.iterdir() if path.stem != "campaign"}
    assert CHARACTER.read(folder / "Père Anselme.json").value.moral == 35
    assert cli("import", data / "tables" / "pnj.csv", folder).status == 0
    assert len(list(folder.iterdir())) == 7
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


def test_secrets_join_the_campaign_file_and_never_the_sheet(cli, tmp_path):
    (tmp_path / "t.csv").write_text("Nom;Secret\nZoé;Espionne\nGaël;\n", encoding="utf-8")
    for _ in range(2):
        assert "MJ's notes" in cli("import", tmp_path / "t.csv", tmp_path / "c").out
    notes = CAMPAIGN.read(tmp_path / "c" / "campaign.json").value.notes
    assert [(note.link, note.text) for note in notes] == [
        ("Zoé.json", "Espionne"),
        ("Zoé (2).json", "Espionne"),
    ]
    assert "Espionne" not in (tmp_path / "c" / "Zoé.json").read_text("utf-8")


def test_secrets_go_neither_over_a_damaged_campaign_nor_to_the_players(cli, tmp_path):
    (tmp_path / "t.csv").write_text("Nom;Secret\nZoé;Espionne\n", encoding="utf-8")
    (tmp_path / "campaign.json").write_text('{"notes": [', encoding="utf-8")
    assert "campaign.json" in cli("import", tmp_path / "t.csv", tmp_path).err
    assert "shared with the players" in cli("import", tmp_path / "t.csv", tmp_path / "players").err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["campaign.json", "t.csv"]
    assert (tmp_path / "campaign.json").read_text("utf-8") == '{"notes": ['


def test_an_older_encoding_is_named_and_another_can_be_chosen(cli, tmp_path):
    table = tmp_path / "t.csv"
    table.write_bytes("Nom;Force\nAïcha;12".encode("cp850"))
    guessed = cli("import", table, tmp_path / "a")
    assert "is read as Windows-1252" in guessed.err and "--encoding" in guessed.err
    chosen = cli("import", table, tmp_path / "b", "--encoding", "DOS")
    assert (chosen.status, chosen.err) == (0, "")
    assert '"Aïcha"' in next((tmp_path / "b").glob("*.json")).read_text("utf-8")
    for encoding, said in (("unicode", "another encoding"), ("ebcdic", "takes one of"), ("", "takes one of")):
        refused = cli("import", table, tmp_path / "c", "--encoding", encoding)
        assert refused.status == 2 and said in refused.err and not (tmp_path / "c").exists()


def test_the_campaigns_game_says_what_a_name_means(cli, tmp_path):
    CAMPAIGN.write(tmp_path / "campaign.json", Campaign(game="other_actions"))
    (tmp_path / "a.txt").write_text(
        "Vega\nPV 9\nCompétences : Tir 3, Athlétisme 2, Moral 65", encoding="utf-8"
    )
    (tmp_path / "b.csv").write_text("Nom;Tir;Athlétisme;Moral\nOrion;3;2;65", encoding="utf-8")
    for file, name in (("a.txt", "Vega"), ("b.csv", "Orion")):
        assert cli("import", tmp_path / file, tmp_path).status == 0
        sheet = CHARACTER.read(tmp_path / f"{name}.json").value
        assert (sheet.skills, sheet.action_skills, sheet.athletics_level, sheet.moral) == (
            (),
            {"Tir": 3},
            2,
            65,
        )


def test_prose_reaches_no_sheet_whatever_its_label(cli, tmp_path):
    labels = (
        "Notes",
        "Entre nous",
        "Race",
        "Groupe",
        "Type",
        "États",
        "Équipement",
        "Inventaire",
        "Défense",
        "Armes",
    )
    lines = [f"{label} : il a trahi le duc" for label in labels] + [
        "Inventaire : lettre (preuve qu'il a trahi)"
    ]
    (tmp_path / "t.txt").write_text("\n".join(["Bailli (qui a trahi)", "PV 9", *lines]), encoding="utf-8")
    assert cli("import", tmp_path / "t.txt", tmp_path).status == 0
    assert "trahi" not in (tmp_path / "Bailli.json").read_text("utf-8")
    assert CAMPAIGN.read(tmp_path / "campaign.json").value.notes[0].text.count("trahi") == len(lines) + 1


def test_someones_name_under_joueur_makes_a_player_character_outside_the_shared_folder(cli, tmp_path):
    (tmp_path / "t.csv").write_text("Nom;Joueur;PV\nAude;Léa;9\nGarde;MJ;8\nLoup;;7", encoding="utf-8")
    cli("import", tmp_path / "t.csv", tmp_path)
    kinds = [CHARACTER.read(tmp_path / f"{name}.json").value.kind for name in ("Aude", "Garde", "Loup")]
    assert kinds == ["player", "npc", "npc"]


def test_prose_imported_into_a_subfolder_joins_the_notes_of_its_campaign(cli, tmp_path):
    CAMPAIGN.write(tmp_path / "campaign.json", Campaign())
    (tmp_path / "t.csv").write_text("Nom;Notes\nZoé;Espionne", encoding="utf-8")
    assert cli("import", tmp_path / "t.csv", tmp_path / "gardes").out.startswith(
        str(tmp_path / "gardes" / "Zoé.json")
    )
    notes = CAMPAIGN.read(tmp_path / "campaign.json").value.notes
    assert [(note.link, note.text) for note in notes] == [("gardes/Zoé.json", "Espionne")]
    assert [path.name for path in (tmp_path / "gardes").iterdir()] == ["Zoé.json"]


def test_it_names_every_character_that_it_makes(cli, tmp_path):
    (source := tmp_path / "notes.txt").write_text("Ysolde\nFOR 9, PV 12\n\nGrubb\nFOR 8, PV 6", "utf-8")
    assert cli("import", source, tmp_path / "out").out.endswith("“Ysolde”, “Grubb”: 2 characters imported.\n")

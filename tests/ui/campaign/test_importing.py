import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ls_sheet.app.campaign.importing import bring_in
from ls_sheet.importing.building.reading import Imported
from ls_sheet.messages import UserError
from ls_sheet.rules.campaign.campaign import with_note
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.folder import CAMPAIGN, CAMPAIGN_FILE


@pytest.fixture
def preview(mj, user, tmp_path):
    """Opens a table, runs `act` on its preview, and gives what that returns."""

    def show(text, act):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        return user.in_dialog(lambda: mj.window.open_paths([tmp_path / "t.csv"]), act)

    return show


def meanings(dialog):
    model = dialog.columns.model()
    return {model.index(line, 0).data(): model.index(line, 2).data() for line in range(model.rowCount())}


def change(user, dialog, header, meaning):
    user.click_cell(dialog.columns, dialog.columns.model().index(list(meanings(dialog)).index(header), 2))
    menu = QApplication.activePopupWidget()
    user.choose(menu, meaning)
    menu.close()
    QApplication.processEvents()


def secrets(mj):
    assert mj.workspace.flush()
    return {note.link: note.text for note in CAMPAIGN.read(mj.folder / CAMPAIGN_FILE).value.notes}


def test_a_table_is_previewed_then_imported_as_one_step(mj, user, preview):
    table, before = "Nom;FOR;Nage;Lieu;Secret\nZoé;14;9;Port;Espionne\nGaël;8;;;", mj.files()
    columns, shown = preview(table, lambda dialog: (meanings(dialog), dialog.characters.toPlainText()))
    assert list(columns.values()) == [
        "Name",
        "Characteristic: Force",
        "Skill: Nage",
        "MJ's notes",
        "MJ's notes",
    ]
    assert shown.splitlines()[:3] == ["Zoé", "Force 14 · Nage 9", "MJ's notes: Lieu: Port ; Espionne"]
    assert mj.files() == before

    preview(table, lambda dialog: user.click(dialog.go))
    assert mj.selected() == ["Gaël", "Zoé"]
    assert secrets(mj) == {"Zoé.json": "Lieu: Port\nEspionne"}
    assert "Espionne" not in (mj.folder / "Zoé.json").read_text("utf-8")
    mj.undo()
    assert (len(mj.column()), secrets(mj)) == (4, {})
    mj.redo()
    assert (len(mj.column()), secrets(mj)) == (6, {"Zoé.json": "Lieu: Port\nEspionne"})


def colours(dialog):
    """The text of each underlined stretch of the source, in Qt's own units."""
    document, found = dialog.text.editor.document(), []
    for block in map(document.findBlockByNumber, range(document.blockCount())):
        units = block.text().encode("utf-16-le")
        ranges = [each for each in block.layout().formats() if each.format.fontUnderline()]
        found += [
            units[2 * each.start : 2 * (each.start + each.length)].decode("utf-16-le") for each in ranges
        ]
    return " ".join(found)


def test_what_is_unread_is_marked_in_the_text_and_can_be_mended_there(mj, user, preview):
    def mend(dialog):
        before = colours(dialog), dialog.warnings.toPlainText(), dialog.columns.isVisible()
        dialog.text.editor.setPlainText(dialog.text.text().replace("Frce", "Force"))
        user.click(dialog.go)
        return before, colours(dialog)

    (unread, warning, has_columns), after = preview("Zoé\n🐉 PV 9, Frce 12\nElle ment.", mend)
    assert (unread, after, has_columns) == ("Frce 12", "", False) and "Frce 12" in warning
    assert secrets(mj) == {"Zoé.json": "Elle ment."}
    sheet = mj.workspace.characters.get("Zoé.json").value
    assert (sheet.characteristics, sheet.notes) == ({"Force": 12}, "")


def test_text_that_is_edited_down_to_nothing_cannot_be_imported(mj, user, preview):
    def empty(dialog):
        dialog.text.editor.setPlainText("Zoé")
        user.click(dialog.go)
        return dialog.isVisible(), dialog.go.isEnabled(), dialog.warnings.toPlainText()

    is_open, can_go, said = preview("Zoé\nPV 9", empty)
    assert is_open and not can_go and "No header was found" in said


def test_the_mask_hides_the_text_and_the_warnings_that_quote_it(mj, preview):
    mj.command("Mask the secrets")
    shown = preview(
        "Zoé\nPV 9\nEspionne 3D4",
        lambda dialog: dialog.text.text() + dialog.warnings.toPlainText() + dialog.characters.toPlainText(),
    )
    assert "Zoé" in shown and "Espionne" not in shown


def test_the_mask_hides_secrets_in_the_preview(mj, preview):
    mj.command("Mask the secrets")
    shown = preview(
        "Nom;Secret\nZoé;Espionne",
        lambda dialog: dialog.characters.toPlainText() + dialog.columns.model().index(1, 1).data(),
    )
    assert "Espionne" not in shown and "•••" in shown


def test_a_changed_column_is_remembered_for_other_tables_until_it_is_taken_back(mj, user, preview):
    def as_hit_points(dialog):
        assert "Santé" in dialog.warnings.toPlainText()
        change(user, dialog, "Santé", "Hit points")
        assert not dialog.warnings.isVisible()
        user.click(dialog.go)

    def take_back(dialog):
        assert meanings(dialog)["santé"] == "Hit points"
        change(user, dialog, "santé", "Back to the automatic reading")
        user.click(dialog.go)

    preview("Nom;Santé\nZoé;30", as_hit_points)
    assert (mj.saved("Zoé.json").hit_points, mj.saved("Zoé.json").difficulty.health.value) == (30, 0)
    preview("Nom;Vue;santé\nGaël;9;12", take_back)
    assert preview("Nom;Santé\nA;30", meanings)["Santé"] == "Santé"


def test_a_table_can_be_flipped_and_stays_so(mj, user, preview):
    def flip(dialog):
        user.click(dialog.flip)
        user.click(dialog.go)

    table = "Nom;Zoé;Gaël\nRuse;14;8\nPoigne;9;12"
    preview(table, flip)
    assert mj.selected() == ["Gaël", "Zoé"]
    assert list(preview(table, meanings)) == ["Nom", "Ruse", "Poigne"]


def test_the_preview_names_the_encoding_and_takes_another(mj, user, tmp_path):
    def choose(dialog):
        assert dialog.encoding.isVisible() and dialog.encoding.currentText() == "Accents: Windows-1252"
        QTest.keyClick(dialog.encoding, Qt.Key.Key_End)
        QApplication.processEvents()
        assert dialog.encoding.currentText() == "Accents: MS-DOS 850"
        assert dialog.characters.toPlainText().startswith("Aïcha")
        user.click(dialog.go)

    (tmp_path / "t.csv").write_bytes("Nom;Force\nAïcha;12".encode("cp850"))
    user.in_dialog(lambda: mj.window.open_paths([tmp_path / "t.csv"]), choose)
    assert mj.selected() == ["Aïcha"]


def test_a_table_without_accents_offers_no_encoding(preview):
    assert preview("Nom;Force\nBrute;12", lambda dialog: dialog.encoding.isHidden())


def test_every_warning_is_listed(preview):
    rows = "".join(f"P{number};{'12' if number % 3 else 'bof'}\n" for number in range(90))
    assert preview("Nom;Nage\n" + rows, lambda dialog: dialog.warnings.toPlainText()).count("“bof”") == 30


def test_a_bad_row_is_named_and_the_others_can_be_imported(mj, user, preview):
    def accept(dialog):
        assert "Line 3, column B (Bvit)" in dialog.warnings.toPlainText()
        user.press(dialog, "Import 1 character")

    preview("Nom;Bvit\nA;1\nB;vite\n", accept)
    assert (mj.selected(), len(mj.column())) == (["A"], 5)


def test_an_update_keeps_wounds_and_place_and_is_one_step(mj, user, preview):
    mj.select("Garde 1")
    mj.answer(lambda: mj.command("Add to the encounter"), "Le pont")
    mj.workspace.campaign_document.edit("", lambda campaign: with_note(campaign, "Garde 1.json", "Boit"))
    before, encounters = mj.saved("Garde 1.json"), mj.workspace.campaign.encounters
    table = "Nom;Ouie;PV;Nage;Secret\ngarde 1;17;30/30;6;Traître\nGarde 3;9;;;"
    preview(table, lambda dialog: user.press(dialog, "Import 1, update 1"))
    after = mj.saved("Garde 1.json")
    assert (after.name, after.characteristics, after.hit_points) == (
        "Garde 1",
        {"Ouïe": 17, "Initiative": 8},
        30,
    )
    assert [skill.name for skill in after.skills] == [*(skill.name for skill in before.skills), "Nage"]
    assert (after.id, after.difficulty, after.moral) == (before.id, before.difficulty, before.moral)
    assert before.difficulty.health.value > 0
    assert (mj.workspace.campaign.encounters, secrets(mj)) == (encounters, {"Garde 1.json": "Boit\nTraître"})
    mj.undo()
    assert (mj.saved("Garde 1.json").characteristics, len(mj.column())) == (before.characteristics, 4)
    assert secrets(mj) == {"Garde 1.json": "Boit"}


def test_namesakes_can_be_added_instead_and_a_player_is_never_updated(mj, user, preview):
    def add(dialog):
        assert dialog.go.text() == "Import 1, update 1"
        user.click(dialog.updating)
        user.press(dialog, "Import 2 characters")

    preview("Nom;Force\nGarde 1;3\nMaëlle d'Orvède;3", add)
    assert len(mj.column()) == 6


def test_a_cancelled_import_leaves_nothing(mj, user, preview, monkeypatch):
    monkeypatch.setattr("PySide6.QtWidgets.QProgressDialog.wasCanceled", lambda dialog: dialog.value() == 2)
    before = sorted(mj.folder.rglob("*"))
    preview("Nom;Force;Secret\nGarde 1;3;x\nA;1;y\nB;2;\nC;3;", lambda dialog: user.click(dialog.go))
    assert (sorted(mj.folder.rglob("*")), len(mj.column())) == (before, 4)
    assert "Force" not in mj.saved("Garde 1.json").characteristics


@pytest.mark.parametrize("focus", ["table", "search", "quick_line"])
def test_pasted_cells_are_imported_wherever_the_focus_rests(mj, user, qtbot, focus):
    QApplication.clipboard().setText("Nom\tForce\r\nZoé\t14\r\n")
    widget = getattr(mj.window if focus == "quick_line" else mj.roster, focus)
    widget.setFocus()
    user.in_dialog(
        lambda: qtbot.keyClick(mj.window.windowHandle(), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier),
        lambda dialog: user.click(dialog.go),
    )
    assert mj.saved("Zoé.json").characteristics == {"Force": 14}


def test_one_pasted_word_stays_in_the_search_field(mj, qtbot):
    QApplication.clipboard().setText("garde")
    mj.roster.search.setFocus()
    qtbot.keyClick(mj.window.windowHandle(), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert mj.roster.search.text() == "garde"


@pytest.mark.parametrize(
    ("text", "said"), [("", "Copy a spreadsheet"), ("Bonjour à tous.\nÀ demain.", "No header")]
)
def test_a_paste_without_characters_says_what_is_expected(mj, user, text, said):
    QApplication.clipboard().setText(text)
    assert said in user.in_dialog(lambda: mj.command("Paste characters…"), lambda box: box.text())


def test_secrets_that_the_campaign_file_cannot_hold_are_refused_before_anything_changes(mj):
    long = [Imported(Character(name="A"), "x" * 200_000, frozenset())] * 25
    with pytest.raises(UserError, match="too large"):
        bring_in(mj.workspace, long, [None] * 25, lambda done: None)
    assert (len(mj.column()), mj.workspace.campaign.notes) == (4, ())


def test_an_npc_renamed_since_its_import_is_updated_under_its_new_name(mj, user, preview):
    def update(dialog):
        assert "Zoé (update, now called “La Rousse”)" in dialog.characters.toPlainText()
        user.press(dialog, "Update 1 character")

    preview("Nom;Force\nZoé;9", lambda dialog: user.press(dialog, "Import 1 character"))
    document = mj.workspace.characters.get("Zoé.json")
    document.edit("", lambda sheet: replace(sheet, name="La Rousse"))
    assert mj.workspace.flush()
    preview("Nom;Force\nZoé;13", update)
    assert (document.name, document.value.characteristics, len(mj.column())) == (
        "La Rousse",
        {"Force": 13},
        5,
    )


def test_a_pasted_picture_is_the_portrait_of_the_chosen_character(mj, qtbot):
    QApplication.clipboard().setImage(_picture())
    mj.select()
    mj.command("Paste characters…")
    assert "Choose a character first, then paste its portrait." in mj.window.banners.texts()
    mj.select("Garde 1")
    with qtbot.waitSignal(mj.window.document.changed):
        mj.command("Paste characters…")
    assert mj.saved("Garde 1.json").portrait


def test_cells_that_come_with_a_picture_of_themselves_are_imported(mj, user):
    data = QMimeData()
    data.setText("Nom\tForce\nZoé\t9")
    data.setImageData(_picture())
    QApplication.clipboard().setMimeData(data)
    mj.select("Garde 1")
    user.in_dialog(
        lambda: mj.command("Paste characters…"), lambda dialog: user.press(dialog, "Import 1 character")
    )
    QApplication.clipboard().clear()
    assert (mj.selected(), mj.saved("Garde 1.json").portrait) == (["Zoé"], "")


def _picture():
    image = QImage(40, 60, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    return image


@pytest.mark.parametrize("header", ["Secret", "Notes MJ", "Vrai nom"])
def test_making_a_secret_column_public_holds_for_that_table_alone(user, preview, header):
    def make_public(dialog):
        change(user, dialog, header, "A line in the notes")
        user.click(dialog.go)

    table = f"Nom;Force;{header}\nZoé;9;Espionne"
    preview(table, make_public)
    assert preview(table, meanings)[header] == "A line in the notes"
    assert preview(f"Nom;Vue;{header}\nGaël;9;Traître", meanings)[header] == "MJ's notes"

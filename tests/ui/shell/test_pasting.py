import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication


def paste(window, qtbot, user, act):
    def press():
        qtbot.keyClick(window.windowHandle(), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)

    return user.in_dialog(press, act)


def test_a_pasted_post_opens_as_a_sheet_that_is_kept(window, launch, qtbot, user):
    original = window.document.value
    user.choose(window.menuBar(), "Copy as BBCode (forums)")
    paste(window, qtbot, user, lambda dialog: user.click(dialog.go))
    assert len(window.sheets()) == 3
    assert window.close()
    pasted = launch().document
    assert pasted.value.id != original.id
    assert (pasted.value.name, pasted.value.characteristics) == (original.name, original.characteristics)


def test_a_secret_is_said_to_be_left_out_of_a_players_sheet(launch, qtbot, user):
    def accept(dialog):
        assert "the secrets are left out" in dialog.warnings.toPlainText()
        user.click(dialog.go)

    window = launch()
    QApplication.clipboard().setText("Zoé\nFOR 12, PV 9\nSecret : espionne")
    paste(window, qtbot, user, accept)
    sheet = window.document.value
    assert (sheet.kind, sheet.hit_points, sheet.notes) == ("player", 9, "")


def test_a_file_of_stat_blocks_opens_one_sheet_for_each(window, user, data):
    user.in_dialog(
        lambda: window.open_paths([data / "imports" / "bloc.txt"]), lambda dialog: user.click(dialog.go)
    )
    assert [view.document.name for view in window.sheets()][2:] == ["Capitaine Roussel", "Frère Anselme"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_json_sheet_called_txt_still_opens_as_a_sheet(window, tmp_path, encoding):
    (tmp_path / "message.txt").write_text('{"name": "Zoé"}', encoding=encoding)
    window.open_paths([tmp_path / "message.txt"])
    assert window.document.path.name == "message.txt"


def test_a_whole_bestiary_is_sent_to_a_campaign(window, qtbot, user):
    QApplication.clipboard().setText("Nom\tForce\n" + "Rat\t3\n" * 21)
    shown = paste(window, qtbot, user, lambda dialog: (dialog.go.isEnabled(), dialog.warnings.toPlainText()))
    assert shown == (False, "✗ This window opens 20 sheets at most. Import them into a campaign.")

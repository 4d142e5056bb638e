from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage

from ls_sheet.ui.widgets.pictures import SIDE, portrait_image


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    actions, button, keys = (
        Qt.DropAction.CopyAction,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    window.dropEvent(QDropEvent(QPointF(5, 5), actions, data, button, keys))


def test_a_dropped_picture_is_scaled_into_the_portrait(window, tmp_path, qtbot):
    picture = QImage(3000, 1500, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "moi.png"))
    with qtbot.waitSignal(window.document.changed):
        drop(window, tmp_path / "moi.png")
    assert portrait_image(window.document.value.portrait).size().toTuple() == (SIDE, SIDE // 2)
    (tmp_path / "faux.jpg").write_text("no picture")
    with qtbot.waitSignal(window.document.refused):
        drop(window, tmp_path / "faux.jpg")
    assert "not a picture" in window.banners.texts()[0]


def test_a_dropped_sheet_opens_once_in_its_own_tab(window, copy_of):
    path = copy_of("ondine")
    drop(window, path, path)
    assert [window.tabs.tabText(index) for index in range(window.tabs.count())][1:] == [
        "Maëlle d'Orvède",
        "Ondine",
    ]
    assert window.windowTitle().startswith("Ondine")


def test_models_keep_qts_contract_through_edits(window, user, qtmodeltester):
    window.roll_panels.open("test", roll=True)
    user.type(window.quick_line, "d")
    for model in (window.difficulty.model, window.journal_list.view.model(), window.quick_line.completions):
        qtmodeltester.check(model)
        user.press(window.difficulty, "Raise Fatigue")
        window.roll_panels.roll_current()
        window.workspace.undo_stack.undo()
    assert len(window.workspace.journal.rolls) == 4

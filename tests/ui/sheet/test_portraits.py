import base64
import shutil
import struct
import zlib
from pathlib import Path

import pytest
from PySide6.QtCore import QBuffer, QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QContextMenuEvent, QImage, QImageIOHandler, QImageWriter
from PySide6.QtWidgets import QApplication

from ls_sheet.messages import UserError
from ls_sheet.ui.sheet.portrait import Portrait
from ls_sheet.ui.sheet.portrait_files import is_picture, set_portrait
from ls_sheet.ui.widgets.pictures import portrait_from_file, portrait_image
from ls_sheet.wording.language import say_error

PICTURES = Path(__file__).parents[2] / "data" / "pictures"
pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def clipboard():
    yield QApplication.clipboard()
    QApplication.clipboard().clear()


def marked(width=60, height=40):
    """White, with a black corner at the top left."""
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    for pixel in range(100):
        image.setPixelColor(pixel % 10, pixel // 10, QColor("black"))
    return image


def written(image, kind, transformation=0):
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind)
    writer.setTransformation(QImageIOHandler.Transformation(transformation))
    assert writer.write(image)
    writer.setDevice(None)
    return buffer.data().data()


def chunk(name, content):
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))


def read(data):
    return portrait_image(base64.b64encode(data).decode())


def dark_corners(image):
    xs, ys = (3, image.width() - 4), (3, image.height() - 4)
    return [image.pixelColor(x, y).lightness() < 128 for y in ys for x in xs]


@pytest.mark.parametrize(
    "name", ["portrait.jfif", "portrait.tif", "portrait-exif6.png", "portrait-exif6.webp"]
)
def test_each_sample_becomes_an_upright_portrait(window, qtbot, name):
    assert is_picture(PICTURES / name)
    with qtbot.waitSignal(window.document.changed):
        set_portrait(window.document, PICTURES / name)
    assert portrait_image(window.document.value.portrait).size().toTuple() == (40, 60)


def test_a_sheet_whose_portrait_is_a_tiff_opens(launch, qtbot, tmp_path):
    portrait = launch(Path(shutil.copy(PICTURES / "portrait-tiff.json", tmp_path))).findChild(Portrait)
    qtbot.waitUntil(lambda: not portrait.image.isNull())


# Qt's own numbers for the EXIF orientations from 1 to 8.
@pytest.mark.parametrize(("orientation", "qt"), list(enumerate((0, 1, 3, 2, 6, 4, 5, 7), 1)))
def test_a_png_is_turned_as_qt_turns_a_tiff(orientation, qt):
    png = written(marked(), b"png")
    exif = b"II*\0" + struct.pack("<IHHHIHH", 8, 1, 0x112, 3, 1, orientation, 0)
    ours, theirs = read(png[:33] + chunk(b"eXIf", exif) + png[33:]), read(written(marked(), b"tiff", qt))
    assert (ours.size(), dark_corners(ours)) == (theirs.size(), dark_corners(theirs))
    assert sum(dark_corners(ours)) == 1


def test_damaged_exif_data_leaves_the_picture_as_it_is():
    png = written(marked(), b"png")
    assert read(png[:33] + chunk(b"eXIf", b"MM\0*\xff\xff\xff\xff") + png[33:]).size().toTuple() == (60, 40)


def test_a_phone_photo_is_accepted(tmp_path):
    photo = QImage(6144, 8192, QImage.Format.Format_Grayscale8)
    photo.fill(128)
    photo.save(str(tmp_path / "photo.jpg"))
    assert portrait_image(portrait_from_file(tmp_path / "photo.jpg")).size().toTuple() == (384, 512)


def claiming(width, height, depth):
    png = written(marked(), b"png")
    return png[:8] + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, 2, 0, 0, 0)) + png[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a picture"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "not a picture"),
        (lambda: written(marked(), b"png")[:-60], "damaged"),
        (lambda: written(marked(600, 400), b"jpeg")[:-500], "damaged"),
        (lambda: (PICTURES / "portrait.tif").read_bytes()[:3000], "picture"),
        (lambda: claiming(30000, 30000, 8), "65 megapixels"),
        (lambda: claiming(7000, 7000, 16), "32 megapixels"),
    ],
)
@pytest.mark.qt_log_ignore(".*directory.*", extend=True)
def test_a_bad_picture_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "moi.png").write_bytes(content())
    with pytest.raises(UserError) as refusal:
        portrait_from_file(tmp_path / "moi.png")
    assert cause in say_error(refusal.value).partition("moi.png")[2]


def shown_portrait(window):
    return next(each for each in window.findChildren(Portrait) if each.isVisible())


def test_a_picture_is_pasted_with_the_keys_and_undone(window, qtbot, clipboard):
    before = window.document.value.portrait
    clipboard.setImage(marked(1024, 512))
    with qtbot.waitSignal(window.document.changed):
        qtbot.keyClick(shown_portrait(window), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert portrait_image(window.document.value.portrait).size().toTuple() == (512, 256)
    window.workspace.undo_stack.undo()
    assert window.document.value.portrait == before


def test_a_copied_file_is_pasted_from_the_context_menu(window, qtbot, user, clipboard):
    data, portrait = QMimeData(), shown_portrait(window)
    data.setUrls([QUrl.fromLocalFile(PICTURES / "portrait.jfif")])
    clipboard.setMimeData(data)
    QApplication.sendEvent(portrait, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint()))
    assert portrait.menu().isVisible()
    with qtbot.waitSignal(window.document.changed):
        user.choose(portrait.menu(), "Paste the picture")
    assert portrait_image(window.document.value.portrait).size().toTuple() == (40, 60)


def test_the_keys_paste_while_the_menu_is_open(window, qtbot, clipboard):
    clipboard.setImage(marked())
    menu = shown_portrait(window).menu()
    menu.popup(QPoint())
    with qtbot.waitSignal(window.document.changed):
        qtbot.keyClick(menu, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert not menu.isVisible()


def test_pasting_text_on_the_portrait_says_why_nothing_happens(window, qtbot, clipboard):
    clipboard.setText("Maëlle")
    qtbot.keyClick(shown_portrait(window), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert "no picture to paste" in window.banners.texts()[0]

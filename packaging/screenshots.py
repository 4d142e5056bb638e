"""Takes the manual's pictures again, in each language, by playing a short evening in the real windows.

    python packaging/screenshots.py

It needs no display, and touches none of the user's own data.
"""

import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from ls_sheet.app.notebook.targets import Target
from ls_sheet.resources import resource
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.storage.campaign.folder import PLAYERS, add_characters
from ls_sheet.storage.campaign.starting import copy_example
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.launch.session import Session
from ls_sheet.ui.remote.ask_dialog import AskDialog
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.widgets.theme import STYLE_ARGUMENTS
from ls_sheet.ui.windows.mj.window import CampaignWindow
from ls_sheet.ui.windows.player.window import PlayerWindow
from ls_sheet.wording.language import LANGUAGES

_WINDOW = (1200, 720)
_COLOURS = 255
# With these dice, each roll that is pictured succeeds.
_SEED = 1
_STORY = {
    "fr": ("Le pont du gué", "Deux gardes barrent le pont.", "carreau d’arbalète", "Le garde se retourne"),
    "en": ("The bridge", "Two guards bar the bridge.", "crossbow bolt", "The guard turns round"),
}
_TABLE = """Nom;Groupe;FOR;Ouïe;PV;Épée;Arme;Dégâts;Secret
Capitaine Roussel;Garde;14;12;22;15;Épée;1D8+2;Il écrit au duc.
Zoé la Rousse;Taverne;9;14;12;8;Épée;1D6;
Le passeur;Rivière;13;bonne;18;;;;
"""


def settle(milliseconds: int = 700) -> None:
    """Let the windows finish what they do between events, such as painting and working out odds."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def with_palette(image: QImage) -> QImage:
    """The commonest colour of each group of near ones. Qt's own palette would band the theme's tints."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    groups: dict[int, int] = {}
    for colour, _ in Counter(memoryview(image.constBits()).cast("I")).most_common():
        groups.setdefault(colour if len(groups) < 16 else colour & 0xF0F0F0, colour)
    palette = list(groups.values())[:_COLOURS]
    return image.convertToFormat(
        QImage.Format.Format_Indexed8, palette, Qt.ImageConversionFlag.ThresholdDither
    )


def bundled(*parts: str, name: str = "") -> Character:
    sheet = CHARACTER.read(resource(*parts)).value
    return replace(sheet, name=name or sheet.name, id=name or sheet.name)


def write_campaign(folder: Path) -> None:
    (folder / PLAYERS).mkdir(parents=True)
    bran = replace(bundled("templates", "brigand.json", name="Bran"), kind="player", tags=())
    add_characters(folder, [bundled("examples", "maelle.json"), bran], PLAYERS)
    cast = {"garde": ("Garde 1", "Garde 2"), "loup": ("Loup 1", "Loup 2", "Loup 3"), "marchand": ("Odon",)}
    add_characters(
        folder, [bundled("templates", f"{kind}.json", name=name) for kind in cast for name in cast[kind]]
    )


class Evening:
    """The pictures of one language."""

    def __init__(self, application: QApplication, code: str, scratch: Path) -> None:
        self._application, self._code, self._scratch = application, code, scratch
        self._place, self._narration, self._wound, self._context = _STORY[code]

    def play(self) -> None:
        alone = Path(shutil.copy(resource("examples", "maelle.json"), self._scratch))
        self._run(alone, self._play_alone)
        campaign = self._scratch / "campaign"
        write_campaign(campaign)
        self._run(campaign, self._play_as_mj)
        self._run(next((campaign / PLAYERS).glob("Ma*.json")), self._play_remotely)
        self._run(copy_example("lights_and_shadows", "example", self._scratch), self._prepare)

    def _run(self, path: Path, play: Callable[[MainWindow], None]) -> None:
        os.environ["LS_SHEET_HOME"] = tempfile.mkdtemp(dir=self._scratch)
        session = Session(self._application, seed=_SEED, language=self._code)
        window = session.start([path])
        window.resize(*_WINDOW)
        settle()
        play(window)
        window.save_now()
        session.end()
        settle()

    def _take(self, name: str, widget: QWidget) -> None:
        settle()
        path = resource("manual", self._code, "pictures", f"{name}.png")
        path.parent.mkdir(parents=True, exist_ok=True)
        # Through its window, which paints what shows between its parts.
        picture = widget.window().grab(widget.rect().translated(widget.mapTo(widget.window(), QPoint())))
        if not with_palette(picture.toImage()).save(str(path), quality=0):
            raise SystemExit(f"{path} could not be written.")
        print(f"{path.stat().st_size // 1024:4} KiB  {path}")

    def _in_dialog(self, opener: Callable[[], object], act: Callable[[QDialog], None]) -> None:
        def answer() -> None:
            if isinstance(dialog := QApplication.activeModalWidget(), QDialog):
                timer.stop()
                try:
                    act(dialog)
                finally:
                    if dialog.isVisible():
                        dialog.reject()

        timer = QTimer(interval=200)
        timer.timeout.connect(answer)
        timer.start()
        opener()

    def _play_alone(self, window: MainWindow) -> None:
        assert isinstance(window, PlayerWindow) and window.sheet
        window.roll_panels.open_row("test", {"skill": "Discrétion"})
        self._take("sheet", window)
        window.workspace.roller.reseed(_SEED)
        window.roll_panels.open_row("attack", {"weapon": "Rapière"})
        self._take("attack", window.roll_panels)

    def _play_as_mj(self, window: MainWindow) -> None:
        assert isinstance(window, CampaignWindow)
        workspace = window.workspace
        links = {name: link for link, name in workspace.characters.choices()}
        workspace.campaign_document.edit("", lambda campaign: replace(campaign, game="lights_and_shadows"))
        window.show_character(links["Garde 1"])
        self._take("campaign", window)

        table = self._scratch / "PNJ.csv"
        table.write_text(_TABLE, encoding="utf-8")
        self._in_dialog(lambda: window.open_paths([table]), self._preview)

        workspace.sharing.share()
        workspace.fight.create(self._place, [link for name, link in links.items() if name[0] in "MBG"])
        window.set_playing(True)
        window.resize(1366, 790)
        workspace.chronicle.narrate(self._narration)
        for bran in workspace.characters.get_all([links["Bran"]]):
            bran.edit("", lambda sheet: with_criterion_moved(sheet, "health", 5), reason=self._wound)
        workspace.fight.give_turn(links["Garde 1"])
        settle()
        window.fighter.weapon_buttons.buttons[0].click()
        window.encounter.table.fired.emit(window.encounter.table.target)
        self._take("fight", window)
        assert window.table
        self._in_dialog(window.table.ask, self._ask)
        settle(2000)

    def _prepare(self, window: MainWindow) -> None:
        assert isinstance(window, CampaignWindow)
        campaign = window.workspace.campaign
        window.resize(_WINDOW[0], 660)
        window.workspace.fight.choose(campaign.encounters[0].id)
        panel = window.show_encounter()
        settle()
        while panel.forecast.forecasts.advance():
            pass
        self._take("forecast", window)
        window.show_character("corvin.json")
        window.show_page(Target("page", campaign.pages[1].id, campaign.pages[1].name))
        self._take("scenario", window)

    def _preview(self, dialog: QDialog) -> None:
        dialog.resize(1060, 560)
        self._take("import", dialog)

    def _ask(self, dialog: QDialog) -> None:
        assert isinstance(dialog, AskDialog)
        dialog.everyone.click()
        dialog.action_box.set_key("test")
        dialog.form.fill({"skill": "Discrétion", "modifier": -2})
        dialog.form.changed.emit()
        dialog.context.setText(self._context)
        dialog.dice_bar.button.click()

    def _play_remotely(self, window: MainWindow) -> None:
        assert isinstance(window, PlayerWindow)
        settle(2000)
        assert window.table and window.table.card.isVisible(), "The MJ's request did not arrive."
        self._take("request", window.table)


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication([sys.argv[0], *STYLE_ARGUMENTS])
    for code in LANGUAGES:
        with tempfile.TemporaryDirectory() as scratch:
            Evening(application, code, Path(scratch)).play()


if __name__ == "__main__":
    main()

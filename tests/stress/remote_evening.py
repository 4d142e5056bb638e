"""An evening between an MJ and two players: three programs with their windows, joined by real Syncthing.

One player goes offline, plays on, and comes back. It needs `syncthing`, and takes about two minutes.

    python -m tests.stress.remote_evening [--pictures FOLDER]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication

from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.storage.campaign.folder import PLAYERS
from ls_sheet.storage.remote.folder import TABLE
from ls_sheet.ui.launch.session import Session

from .computers import NPC_HIT_POINTS, NPC_SKILL, SECRET_TARGET, common_form, make_campaign
from .syncthing import Instance

PATIENCE_SECONDS = 90


class Hands:
    """What a person does at one program's window, and what she sees there."""

    def __init__(self, window):
        self.window, self.workspace = window, window.workspace

    def _in_dialog(self, opener, act):
        QTimer.singleShot(300, lambda: act(QApplication.activeModalWidget()))
        opener()

    def _sheet(self, name):
        characters = self.workspace.characters
        return characters.get(next(link for link, each in characters.choices() if each == name))

    def share(self, picture):
        self._in_dialog(self.window.share, lambda dialog: (self.picture(picture, dialog), dialog.go.click()))

    def set_limit(self, limit):
        self.workspace.set_rules(replace(self.workspace.rules, difficulty_limits=(limit, 16, 11)))

    def narrate(self, text):
        self.window.journal_list.narration.setText(text)
        self.window.journal_list.narration.returnPressed.emit()

    def roll(self, action, given):
        self.window.roll_panels.open_row(action, given)
        return self.workspace.journal.rolls[0].throws[0].dice

    def wound(self, name, by, reason):
        self._sheet(name).edit(
            "Wound", lambda sheet: with_criterion_moved(sheet, "health", by), reason=reason
        )

    def wounds(self, name):
        return self._sheet(name).value.difficulty.health.value

    def ask(self, action, given, context, rival, picture):
        def fill(dialog):
            dialog.everyone.click()
            dialog.action_box.set_key(action)
            dialog.form.company.set_chosen([(f"{rival}.json", rival)] if rival else [])
            dialog.form.company.changed.emit()
            dialog.form.fill(given)
            dialog.form.changed.emit()
            dialog.context.setText(context)
            self.picture(picture, dialog)
            dialog.dice_bar.button.click()

        self._in_dialog(self.window.table.ask_button.click, fill)

    def is_asked(self):
        return bool(self.window.table and self.window.table.card.isVisible())

    def answer(self):
        self.window.table.card.dice_bar.button.click()

    def waiting(self):
        return [
            each.names[key] for each in self.workspace.sharing.host.requests.open() for key in each.waiting
        ]

    def roll_for_absent(self):
        list(self.window.table.lines.values())[-1].dice_bar.button.click()

    def start_fight(self, first):
        self.workspace.fight.create(
            "SECRET: embuscade", [link for link, _ in self.workspace.characters.choices()]
        )
        self.window.set_playing(True)
        self.workspace.fight.give_turn(self.workspace.characters.link(self._sheet(first)))

    def is_my_turn(self):
        return self.window.table.turn.isVisible()

    def aim(self, name):
        self.window.table.aim.set_key(name)
        self.window.table.aim.activated.emit(0)

    def damage_target(self):
        blow = next(iter(self.workspace.blows.waiting), self.workspace.blows.last)
        return blow and self.workspace.characters.link(self.workspace.blows.target(blow))

    def others(self):
        return self.window.table.company.lines() if self.window.table else []

    def news(self):
        return "\n".join(getattr(self.window.table, "banners", self.window.banners).texts())

    def journal(self):
        standing = (each for each in self.workspace.journal.file.reader() if not each.withdrawn)
        forms = filter(None, map(common_form, standing))
        return [(each.id, getattr(each, "outcome", ""), repr(getattr(each, "throws", ""))) for each in forms]

    def picture(self, path, widget=None):
        if path:
            for _ in range(10):
                QApplication.processEvents()
                time.sleep(0.01)
            (widget or self.window).grab().save(path)

    def quit(self):
        self.window.close()


def serve(path):
    """Be one program, which takes orders on its standard input."""
    application = QApplication(["ls-sheet", "-style", "fusion"])
    session = Session(application)
    hands = Hands(session.start([path]))

    def obey():
        name, *arguments = json.loads(sys.stdin.readline() or '["quit"]')
        try:
            print(json.dumps(getattr(hands, name)(*arguments)), flush=True)
        except Exception:
            application.exit(1)
            raise

    orders = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read)
    orders.activated.connect(obey)
    status = application.exec()
    session.end()
    return status


class Program:
    def __init__(self, home, path):
        environment = (
            {"QT_QPA_PLATFORM": "offscreen", "LANGUAGE": "fr"} | os.environ | {"LS_SHEET_HOME": str(home)}
        )
        words = [sys.executable, "-m", __spec__.name, "--serve", str(path)]
        self._process = subprocess.Popen(
            words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
        )

    def __getattr__(self, name):
        def order(*arguments):
            print(json.dumps([name, *arguments]), file=self._process.stdin, flush=True)
            return json.loads(self._process.stdout.readline())

        return order

    def end(self):
        self._process.stdin.close()
        try:
            self._process.wait(20)
        except subprocess.TimeoutExpired:
            self._process.kill()


def until(what, holds):
    start = time.monotonic()
    while not holds():
        assert time.monotonic() - start < PATIENCE_SECONDS, f"Never happened: {what}"
        time.sleep(0.1)
    print(f"{time.monotonic() - start:5.1f} s  {what}", flush=True)


def play(root, stack, picture):
    make_campaign(root / "campaign", ["Maëlle", "Bran"])
    folders = [root / "campaign" / PLAYERS, root / "Léa", root / "Paul"]
    tools = [Instance(root / f"syncthing {number}", folder) for number, folder in enumerate(folders)]
    for tool in tools:
        tool.configure(tools)
        tool.start()
        stack.callback(tool.stop)
        # Two that dial each other in the same instant both hang up, and wait a minute.
        time.sleep(1)

    def start(name, path):
        stack.callback((program := Program(root / f"home of {name}", path)).end)
        return program

    mj = start("MJ", root / "campaign")
    mj.set_limit(18)
    mj.share(picture("share"))
    until(
        "the table reaches both players",
        lambda: all(
            any(each.glob(f"{TABLE}/mj-*")) and len(list(each.glob("*.json"))) == 2 for each in folders
        ),
    )
    lea, paul = start("Léa", folders[1] / "Maëlle.json"), start("Paul", folders[2] / "Bran.json")
    everyone = (mj, lea, paul)

    def agree():
        return mj.journal() == lea.journal() == paul.journal()

    until("everyone sees the two others", lambda: all(len(each.others()) == 2 for each in everyone))
    mj.narrate("Le pont du gué craque sous vos pas.")
    assert lea.roll("test", {"skill": "Discrétion"}) == "1D20 sf.18+", "The house rule did not apply."
    until("a roll and a narration are in all three journals", lambda: len(mj.journal()) == 2 and agree())

    mj.ask(
        "opposed",
        {"skill": "Discrétion", "against": "Ouïe", "modifier": -2},
        "Le garde se retourne",
        "Garde",
        picture("ask"),
    )
    until("both are asked for an opposition", lambda: lea.is_asked() and paul.is_asked())
    lea.picture(picture("opposition"))
    lea.answer()
    paul.answer()
    until("both answers are judged", lambda: not mj.waiting() and agree())
    lea.picture(picture("judged"))

    mj.start_fight("Maëlle")
    mj.wound("Maëlle", 4, "flèche")
    until(
        "Léa is told of her turn and her wound",
        lambda: lea.is_my_turn() and "+4 blessures (flèche)" in lea.news(),
    )
    lea.aim("Garde")
    lea.roll("attack", {"weapon": "Arc court"})
    until("her attack reaches the guard", lambda: mj.damage_target() == "Garde.json" and agree())
    lea.picture(picture("fight"))

    mj.ask("agility", {"target": SECRET_TARGET}, "Le pont cède", "", "")
    until("both are asked against a secret target", lambda: lea.is_asked() and paul.is_asked())
    tools[2].stop()
    print("         Paul goes offline")
    paul.answer()
    paul.roll("test", {"skill": "Arc"})
    paul.wound("Bran", 3, "chute")
    paul.wound("Bran", 1, "écharde")
    lea.answer()
    until("only Paul has not answered", lambda: mj.waiting() == ["Bran"])
    mj.picture(picture("mj"))
    mj.roll_for_absent()
    mj.wound("Bran", 3, "hallebarde")
    mj.ask("test", {"skill": "Arc", "modifier": 2}, "Il s'enfuit", "", "")
    until("the two others play on", lambda: lea.is_asked() and mj.journal() == lea.journal())
    lea.picture(picture("request"))
    assert not agree()
    tools[2].start()
    print("         Paul comes back")
    until("Bran's wounds add up on both sides", lambda: mj.wounds("Bran") == paul.wounds("Bran") == 7)
    until("the three journals are the same", lambda: paul.is_asked() and agree())
    # Two entries, two oppositions, a round, a wound, an attack and its arrow, two secret targets, a roll, three wounds.
    # The dice are not seeded, so her arrow may add the guard's wound.
    expected = 14 + bool(mj.wounds("Garde"))
    assert len(mj.journal()) == expected, f"{len(mj.journal())} entries: one is lost or doubled."
    print(f"         {expected} entries, as expected")
    until(
        "no conflict copy is left",
        lambda: not any(any(each.rglob("*.sync-conflict-*.json")) for each in folders),
    )
    for path in (path for each in folders for path in each.rglob("*.json*")):
        for secret in (f":{NPC_SKILL}", f":{NPC_HIT_POINTS}", f":{SECRET_TARGET}", "SECRET"):
            assert secret.encode() not in path.read_bytes(), f"{secret} is in {path}."
    print("         nothing secret is in any of the three folders")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=Path, help="where to save pictures of the windows")
    parser.add_argument("--serve", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        sys.exit(serve(options.serve))
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as cleaning:
        play(Path(scratch), cleaning, lambda name: options.pictures and str(options.pictures / f"{name}.png"))

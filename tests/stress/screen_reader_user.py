"""The user of `screen_reader.py`, who knows the program only through AT-SPI and the keyboard."""

import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pyatspi
from gi.repository import GLib

PATIENCE_SECONDS = 20
MOST_TABS = 70
KEYS = {"Tab": 0xFF09, "Enter": 0xFF0D, "Up": 0xFF52, "Down": 0xFF54, "F3": 0xFFC0, "F8": 0xFFC5}
ROWS = ("list item", "table cell", "tree item")
faults = []


def parts(node):
    """Everything that shows under `node`."""
    for child in filter(None, node):
        if child.getState().contains(pyatspi.STATE_SHOWING):
            yield child
            yield from parts(child)


def wait(condition, seconds=PATIENCE_SECONDS):
    end = time.monotonic() + seconds
    while not (found := condition()) and time.monotonic() < end:
        if not GLib.MainContext.default().iteration(False):
            time.sleep(0.01)
    return found


def check(holds, fault):
    if not holds:
        faults.append(fault)
        print(f"  FAULT: {fault}")


class User:
    def __init__(self):
        self.heard, self.focus = [], None
        pyatspi.Registry.registerEventListener(
            self._hear, "object:state-changed:focused", "object:announcement"
        )

    def _hear(self, event):
        with suppress(GLib.Error):
            if event.type == "object:announcement":
                self._say("announcement", event.any_data)
            elif event.detail1 and event.source != self.focus:
                self.focus = event.source
                self._say(self.focus.getRoleName(), self.focus.name)
                check(self.focus.name, f"the focus is on a {self.focus.getRoleName()} with no name")

    def _say(self, kind, text):
        self.heard.append(text)
        print(f"  {kind}: {text}".replace("\n", " | "))

    def press(self, *keys):
        """Named keys, or texts to type."""
        for key in keys:
            print(f"[{key}]")
            for symbol in [KEYS[key]] if key in KEYS else map(ord, key):
                pyatspi.Registry.generateKeyboardEvent(symbol, None, pyatspi.KEY_SYM)
            wait(lambda: False, 0.3)

    def expect(self, *words):
        """All of `words` in one utterance since the last expectation."""
        said = wait(lambda: any(all(word in text for word in words) for text in self.heard), 5)
        check(said, f"nothing said {words}")
        self.heard.clear()

    def tab_to(self, name):
        for _ in range(MOST_TABS):
            if self.focus and any(each.name.startswith(name) for each in (self.focus, self.focus.parent)):
                return
            self.press("Tab")
        check(False, f"Tab never reaches {name}")

    def review(self, window):
        """Every control and every row has a name."""
        shown = list(parts(window))
        for each in shown:
            role = each.getRoleName()
            is_control = each.getState().contains(pyatspi.STATE_FOCUSABLE) and role not in (*ROWS, "filler")
            check(each.name or not (is_control or role == "list item"), f"unnamed {role} in {each.parent}")
            check("<qt>" not in each.description, f"markup in the description of {each}")
        print(f"Reviewed {len(shown)} objects.")

    def rows(self, window, name):
        views = (each for each in parts(window) if each.name == name)
        return [row.name for view in views for row in parts(view) if row.getRoleName() in ROWS]


@contextmanager
def running(*command):
    process = subprocess.Popen(command)
    try:
        yield
    finally:
        process.terminate()
        process.wait()


@contextmanager
def program(python, path, user):
    user.focus = None
    with running(python, "-m", "ls_sheet", path, "--seed", "4"):
        assert wait(lambda: user.focus), "the program never took the focus"
        wait(lambda: False, 2)
        yield user.focus.getApplication()[0]


def play(user, window):
    user.review(window)
    skills = next(
        each for each in parts(window) if (each.name, each.getRoleName()) == ("Compétences", "table")
    )
    table = skills.queryTable()
    headers = [table.getColumnHeader(column).name for column in range(table.nColumns)]
    first = table.getAccessibleAt(0, headers.index("Nom")).name
    check("Score" in headers and all(headers), f"the skills' headers read {headers}")
    # Of his 30 skills, Épée longue is read with its weapon.
    check(table.nRows == 29, f"the skills have {table.nRows} rows")
    check(first.startswith("Discrétion, 12, 40"), f"the first skill reads {first}")
    print("A wound")
    user.tab_to("Points de vie")
    user.press("-3", "Enter")
    user.expect("Points de vie", "14")
    print("An attack")
    user.tab_to("Armes")
    user.expect("Épée longue", "1D8+2")
    user.press("Enter")
    user.expect("Aldric", "Épée longue", "égâts")
    user.review(window)
    print("A roll")
    user.tab_to("Trier")
    user.press("Tab", "Down")
    user.expect("Escalade", "13")
    user.press("Enter")
    user.expect("Aldric", "Escalade")
    check(len(user.rows(window, "Journal")) == 3, f"the journal reads {user.rows(window, 'Journal')}")
    user.press(" ")
    user.expect("Escalade", "cochée")
    print("A wound from the quick line")
    user.tab_to("Ligne rapide")
    user.press("pv -2", "Enter")
    user.expect("12")


def run_the_fight(user, window):
    user.review(window)
    user.press("Down")
    user.expect("Bran")
    user.press("F3")
    user.tab_to("Choisir une rencontre")
    user.press("Down")
    user.review(window)
    order = user.rows(window, "Ordre de jeu")
    check(sum("20/20" in row and "Célia" in row for row in order) == 1, f"the order of play reads {order}")
    user.tab_to("Ordre de jeu")
    user.press("Down", "Down")
    user.expect("Garde", "8/8")
    user.tab_to("Commencer")
    user.press("Enter")
    user.expect("Célia", "1")
    print("An attack")
    user.tab_to("Épée 14 ·")
    user.press("Enter")
    user.expect("Épée", "Garde 1", "%")
    user.press("Down")
    user.expect("Épée", "Garde 2", "%")
    user.press("Enter")
    user.expect("Célia", "égâts")
    user.review(window)
    print("A wound")
    user.tab_to("Blessure infligée")
    user.press("5", "Enter")
    user.expect("5", "Garde 2")
    order = user.rows(window, "Ordre de jeu")
    check(any("Garde 2" in row and "3/8" in row for row in order), f"the order of play reads {order}")
    print("A roll")
    user.press("F8")
    user.expect("c’est à Garde 1")
    user.tab_to("Esquive")
    user.press("Enter")
    user.expect("Garde 1", "Esquive")


def main(python, sheet, campaign):
    with running("openbox"), running("/usr/libexec/at-spi-bus-launcher", "--launch-immediately"):
        time.sleep(1)
        user = User()
        for path, scenario in ((sheet, play), (campaign, run_the_fight)):
            with program(python, path, user) as window:
                scenario(user, window)
    print(f"{len(faults)} faults", *dict.fromkeys(faults), sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

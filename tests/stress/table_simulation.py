"""An MJ and two or three players roll, ask and answer through a sync tool at its worst, with kills.

Pages come late, out of order, twice or half-written, and clocks are hours apart. At the end all journals must
be equal, with nothing lost or doubled, and no secret may ever have been in the shared folder.

    python -m tests.stress.table_simulation --runs 1000
"""

import random
import re
import shutil
from collections import Counter
from itertools import count, zip_longest

from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.events import Move
from ls_sheet.rules.rolls import Roll

from .computers import NPC_HIT_POINTS, NPC_SKILL, SECRET_TARGET, Computer, common_form, make_campaign
from .simulation import ROUNDS_TO_SETTLE, main
from .sync_tool import Snapshot, SyncTool

STEPS = 50
# A figure counts as a whole JSON number only: ids and times hold any digits.
_SECRETS = re.compile(
    rf"SECRET|[:\[,]\s*-?(?:{NPC_SKILL}|{NPC_HIT_POINTS}|{SECRET_TARGET})\s*[,\]}}]".encode()
)
_REQUESTS = (
    ("test", {"skill": "Discrétion", "modifier": -2}),
    ("lockpick", {"target": SECRET_TARGET}),
    ("agility", {"target": SECRET_TARGET}),
    ("opposed", {"rival": "Garde", "skill": "Discrétion", "against": "Ouïe"}),
    ("attack", {"rival": "Garde", "weapon": "Arc court"}),
)


class TableEvening:
    def __init__(self, folder, seed, counts, steps, _by_hand):
        self.chance, self.counts, self.steps, self.seed = random.Random(seed), counts, steps, seed
        self.names = ["Maëlle", "Bran", "Célia"][: self.chance.choice((2, 2, 3))]
        make_campaign(folder / "campaign", self.names)
        hours = (self.chance.choice((0, 0, -9, 2, 7)) for _ in count())
        self.everyone = [Computer(folder, name, next(hours)) for name in ("MJ", *self.names)]
        self.mj, *self.players = self.everyone
        self.mj.start(seed).tick()
        for each in self.players:
            shutil.copytree(self.mj.shared, each.shared)
            each.start(self.chance.random()).tick()
        sheets = ([each.shared / f"{name}.json" for each in self.everyone] for name in self.names)
        self.sheets = [SyncTool(paths, self.chance, counts) for paths in sheets]
        # Each page's writer and last version, and the versions on their way.
        self.pages = {path.name: (self.mj, Snapshot.of(path)) for path in self.mj.table.iterdir()}
        self.in_transit = []
        self.made, self.secret, self.hidden, self.withdrawn = set(), set(), set(), set()
        self.wounds, self.amounts = Counter(), count()

    def play(self):
        anyone = {self.roll: 8, self.wound: 3, self.withdraw: 2, self.tick: 14, self.carry: 14, self.kill: 2}
        mj = anyone | {
            self.narrate: 4,
            self.ask: 16,
            self.roll_for_absent: 10,
            self.hide: 3,
            self.next_turn: 3,
        }
        for _ in range(self.steps):
            computer = self.chance.choice(self.everyone)
            weights = mj if computer.is_mj else anyone | {self.answer: 14}
            (act,) = self.chance.choices(list(weights), list(weights.values()))
            if not computer.workspace and act != self.carry:
                computer.start(self.chance.random())
                self.tick(computer)
            with computer:
                act(computer)
        self.settle()
        self.check()

    def close(self):
        for each in self.everyone:
            if each.workspace:
                each.stop(killed=True)

    def settle(self):
        for _ in range(ROUNDS_TO_SETTLE):
            for each in self.everyone:
                self.tick(each if each.workspace else each.start())
            is_quiet = not self.in_transit and not any(each.in_transit for each in self.sheets)
            self.in_transit = []
            # A real tool ends by giving everyone the newest version.
            for name, (writer, snapshot) in self.pages.items():
                for each in self.everyone:
                    path = each.table / name
                    if each is not writer and not (path.exists() and path.read_bytes() == snapshot.data):
                        is_quiet = False
                        snapshot.put(path)
            for tool in self.sheets:
                if not tool.in_transit and len({path.read_bytes() for path in tool.paths}) > 1:
                    is_quiet, source = False, Snapshot.of(self.chance.choice(tool.paths))
                    tool.in_transit = [(source, path) for path in tool.paths]
                while tool.in_transit:
                    tool.deliver()
            if is_quiet:
                return
        raise AssertionError("The programs never stop writing.")

    def check(self):
        journals = [each.journal() for each in self.everyone]
        forms = [
            [form for each in journal if not each.withdrawn and (form := common_form(each))]
            for journal in journals
        ]
        odd = [pair for each in forms for pair in zip_longest(forms[0], each) if pair[0] != pair[1]]
        assert not odd, f"The journals differ: {odd[0]}"
        for computer, journal in zip(self.everyone, journals, strict=True):
            assert computer.workspace.journal.entries == journal[::-1][:60], "The list is not the file."
        whole = {each.id: each for each in journals[0]}
        assert self.made | self.secret <= whole.keys(), "An entry is lost."
        assert {key for key in self.made if whole[key].secret} == self.hidden, "An entry is wrongly hidden."
        gone = {key for key in self.made if whole[key].withdrawn and not getattr(whole[key], "answers", "")}
        assert gone == self.withdrawn, "An entry is wrongly withdrawn."
        answers = [each for each in whole.values() if isinstance(each, Roll) and each.answers]
        standing = Counter((each.answers, each.who) for each in answers if not each.withdrawn)
        assert standing == dict.fromkeys(((each.answers, each.who) for each in answers), 1), (
            "An answer counts twice."
        )
        assert all(each.outcome != "rolled" for each in answers if not each.withdrawn), (
            "An answer is not judged."
        )
        self.counts["late answers"] += len(answers) - len(standing)
        for player in self.players:
            with player:
                sheets = (player.document.value, self.mj.sheet(player.name).value)
            assert {each.difficulty.health.value for each in sheets} == {self.wounds[player.name]}, (
                "Wounds differ."
            )
            moves = (each for each in whole.values() if isinstance(each, Move) and each.tally == "health")
            told = sum(each.amount for each in moves if each.who == player.name)
            assert told == self.wounds[player.name], "A wound is not in the journal once."

    # What can happen

    def tick(self, computer):
        computer.tick()
        for tool in self.sheets:
            tool.scan(path := computer.shared / tool.paths[0].name)
            self.check_public(path.read_bytes())
        name = computer.seat._writer.writer
        for path in computer.table.glob(f"{name}-*"):
            writer, last = self.pages.setdefault(path.name, (computer, None))
            assert writer is computer, "A page has two writers."
            if (snapshot := Snapshot.of(path)) != last:
                self.check_public(snapshot.data)
                self.pages[path.name] = computer, snapshot
                self.in_transit += [
                    (snapshot, each.table / path.name) for each in self.everyone if each is not computer
                ]

    def check_public(self, data):
        assert not (found := _SECRETS.search(data)), f"A secret was shared: {found[0]}"
        assert not any(key.encode() in data for key in self.secret), "A secret entry was shared."

    def carry(self, _):
        self.chance.choice(self.sheets).deliver()
        self.chance.shuffle(self.in_transit)
        for _ in range(min(len(self.in_transit), self.chance.randint(1, 8))):
            snapshot, path = self.in_transit.pop()
            mishap = self.chance.choice(("", "", "", "pages cut short", "pages twice"))
            if mishap:
                self.counts[mishap] += 1
                self.in_transit.insert(0, (snapshot, path))
            cut = self.chance.randrange(len(snapshot.data)) if mishap == "pages cut short" else None
            snapshot._replace(data=snapshot.data[:cut]).put(path)

    def kill(self, computer):
        self.counts["kills"] += 1
        # Sheets that a kill leaves unsaved are the other simulation's business.
        computer.workspace.flush()
        computer.stop(killed=True)

    def in_secret(self, computer, act):
        """Journal something, which the MJ does in secret one time in three."""
        is_secret = computer.is_mj and self.chance.random() < 1 / 3
        computer.workspace.secrecy.set_rolling(is_secret)
        before = {each.id for each in computer.workspace.journal.entries}
        act("SECRET" if is_secret else "public")
        new = {each.id for each in computer.workspace.journal.entries} - before
        (self.secret if is_secret else self.made).update(new)
        self.counts["secret entries" if is_secret else "entries"] += len(new)
        computer.workspace.secrecy.set_rolling(False)

    def roll(self, computer):
        victim = self.chance.choice(self.names)
        action, names, given = self.chance.choice(
            (
                ("test", ["Garde"], {"skill": "Ouïe"}),
                ("attack", ["Garde", victim], {"weapon": "Hallebarde"}),
                ("opposed", [victim, "Garde"], {"skill": "Discrétion", "against": "Ouïe"}),
                ("hack", [victim], {"target": SECRET_TARGET, "secret_target": True}),
            )
            if computer.is_mj
            else (("test", [], {"skill": "Arc"}), ("search", [], {}), ("dice", [], {"expr": "4d6kh3"}))
        )
        self.in_secret(computer, lambda _: computer.roll(action, *names, **given))

    def narrate(self, mj):
        self.in_secret(mj, mj.workspace.chronicle.narrate)

    def wound(self, computer):
        """Powers of two, since moves that add up to the same on two sides would count once."""
        name, amount = (
            self.chance.choice(self.names) if computer.is_mj else computer.name,
            2 ** next(self.amounts),
        )
        if amount > MAX_NUMBER / 2:
            return
        self.wounds[name] += amount
        self.in_secret(computer, lambda reason: computer.wound(name, amount, reason))

    def _a_roll(self, computer, *, own):
        rolls = [
            each for each in computer.workspace.journal.rolls if each.id in self.made and not each.answers
        ]
        rolls = [each for each in rolls if not (own and each.author)]
        return self.chance.choice(rolls) if rolls else None

    def withdraw(self, computer):
        if roll := self._a_roll(computer, own=True):
            self.counts["withdrawals"] += 1
            computer.workspace.chronicle.set_withdrawn([roll.id], not roll.withdrawn)
            self.withdrawn ^= {roll.id}

    def hide(self, mj):
        if roll := self._a_roll(mj, own=False):
            self.counts["hidings"] += 1
            mj.workspace.chronicle.set_secret([roll.id], not roll.secret)
            self.hidden ^= {roll.id}

    def next_turn(self, mj):
        if not mj.workspace.fight.encounter:
            mj.workspace.fight.create("SECRET: embuscade", list(mj.workspace.roster.rows))
        mj.workspace.fight.next_turn()

    def ask(self, mj):
        self.counts["requests"] += 1
        action, given = self.chance.choice(_REQUESTS)
        mj.ask(action, self.chance.sample(self.names, self.chance.randint(1, len(self.names))), **given)
        self.tick(mj)

    def answer(self, player):
        self.carry(player)
        self.tick(player)
        if player.seat.calls():
            self.counts["answers"] += 1
            self.made.add(player.answer().roll.id)

    def roll_for_absent(self, mj):
        if asked := mj.seat.requests.open():
            mj.seat.requests.roll_for_absent(self.chance.choice(asked).call.id)


if __name__ == "__main__":
    main(TableEvening, STEPS, __doc__)

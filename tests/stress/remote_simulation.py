"""An MJ and two or three players roll, ask, answer and defend through a sync tool at its worst, with kills.

Pages come late, out of order, twice or half-written, and clocks are hours apart. At the end all journals must
be equal and agree with the sheets, with nothing lost or doubled. No secret may ever have been in the shared
folder, on the players' screen or in a copy, whatever the MJ did (`mj_actions.py`).

    python -m tests.stress.remote_simulation --runs 1000
"""

import random
import shutil
from collections import Counter
from itertools import count, permutations

from ls_sheet.rules.journal.events import Move
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.aims import AIMED
from ls_sheet.rules.rolling.blows import dealt

from . import leaks
from .computers import NPC_SKILL, SECRET_TARGET, Computer, common_form, defending, make_campaign
from .mj_actions import GUARD, SPY, TURNCOAT, MjActions, add_npcs
from .simulation import ROUNDS_TO_SETTLE, main
from .sync_tool import Snapshot, SyncTool

STEPS = 50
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
        make_campaign(folder / "campaign", self.names, defending)
        add_npcs(folder / "campaign")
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
        # The ids of the entries that were public or secret when they were made, and of those changed since.
        self.made, self.secret, self.hidden, self.withdrawn = set(), set(), set(), set()
        self.actions, self._noted = MjActions(self), {}
        with self.mj:
            self.mj.workspace.stage.set_shown(map(self.actions.link, (GUARD, SPY, TURNCOAT)), True)
            self.actions.restart(self.mj)

    def play(self):
        anyone = {self.roll: 8, self.wound: 3, self.withdraw: 2, self.tick: 14, self.carry: 14, self.kill: 2}
        anyone[self.meet_blow] = 8
        mj = anyone | {
            self.strike: 8,
            self.narrate: 4,
            self.ask: 16,
            self.roll_for_absent: 10,
            self.hide: 3,
            self.next_turn: 6,
        }
        for _ in range(self.steps):
            computer = self.chance.choice(self.everyone)
            weights = mj if computer.is_mj else anyone | {self.answer: 14, self.aim: 5}
            (act,) = self.chance.choices(list(weights), list(weights.values()))
            if not computer.workspace and act != self.carry:
                computer.start(self.chance.random())
                self.tick(computer)
            with computer:
                self.act(act, computer)
            if self.mj.workspace:
                with self.mj:
                    self.act(self.actions.pick(), self.mj)
        self.settle()
        self.check()
        with self.mj:
            self.actions.end_table(self.mj)
        self.check_folder()

    def act(self, act, computer):
        is_watched = (
            act in self.actions.weights
            or act in (self.hide, self.next_turn, self.strike)
            or (computer.is_mj and act == self.withdraw)
        )
        if is_watched:
            self._noted = {each.id: each for each in computer.journal()}
        act(computer)
        if is_watched:
            self.note_journal()
        if computer.is_mj and computer.workspace:
            assert not computer.workspace.watched.with_problems(), "A file cannot be saved."
            leaks.check_screen(computer.workspace, SPY)

    def note_journal(self):
        """What the MJ has just added, hidden or withdrawn must still be so at the end."""
        for entry in self.mj.journal():
            before, self._noted[entry.id] = self._noted.get(entry.id), entry
            if not before and not entry.author:
                (self.secret if entry.secret else self.made).add(entry.id)
                if entry.withdrawn:
                    self.withdrawn.add(entry.id)
            for flag, ids in (("secret", self.hidden), ("withdrawn", self.withdrawn)):
                if before and getattr(before, flag) != getattr(entry, flag):
                    (ids.add if getattr(entry, flag) else ids.discard)(entry.id)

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
            # It carries conflict copies too, and only the MJ has every sheet open to merge them.
            for copy in (path for each in self.players for path in each.shared.glob("*.json")):
                if copy.stem not in self.names:
                    is_quiet = False
                    copy.replace(self.mj.shared / copy.name)
            if is_quiet:
                return
        raise AssertionError("The programs never stop writing.")

    def check(self):
        journals = [each.journal() for each in self.everyone]
        # An NPC's wounds are sent only during a fight.
        unsent = {each.id for each in journals[0] if isinstance(each, Move) and each.about_npc}
        unsent -= {each.id for journal in journals[1:] for each in journal}
        forms = [
            [
                form
                for each in journal
                if not each.withdrawn and each.id not in unsent and (form := common_form(each))
            ]
            for journal in journals
        ]
        for theirs in forms[1:]:
            odd = [
                [each for each in one if each not in other] for one, other in permutations((forms[0], theirs))
            ]
            assert theirs == forms[0], f"The journals differ. The MJ's alone, then a player's alone: {odd}"
        for computer, journal in zip(self.everyone, journals, strict=True):
            assert computer.workspace.journal.entries == journal[::-1][:60], "The list is not the file."
        whole = {each.id: each for each in journals[0]}
        assert self.made | self.secret <= whole.keys(), "An entry is lost."
        odd = [whole[key] for key in self.made if whole[key].secret != (key in self.hidden)]
        assert not odd, f"An entry is wrongly hidden or revealed: {odd}"
        gone = {key for key in self.made if whole[key].withdrawn and not getattr(whole[key], "answers", "")}
        assert gone == {
            key for key in self.withdrawn & self.made if not getattr(whole[key], "answers", "")
        }, "An entry is wrongly withdrawn."
        answers = [
            each for each in whole.values() if isinstance(each, Roll) and each.answers not in ("", AIMED)
        ]
        standing = Counter((each.answers, each.who) for each in answers if not each.withdrawn)
        assert standing == dict.fromkeys(((each.answers, each.who) for each in answers), 1), (
            "An answer counts twice."
        )
        assert all(each.outcome != "rolled" for each in answers if not each.withdrawn), (
            "An answer is not judged."
        )
        self.counts["late answers"] += len(answers) - len(standing)
        with self.mj:
            leaks.check_copies(self.mj.workspace, journals[0])
            leaks.check_hidden_texts(journals[0], self.everyone)
            sheets = [self.actions.sheet(name).value for name in (*self.names, GUARD, SPY, TURNCOAT)]
        for player, sheet in zip(self.players, sheets, strict=False):
            with player:
                assert player.document.value == sheet, "Sheets differ."
        moves = [each for each in whole.values() if isinstance(each, Move) and not each.withdrawn]
        for sheet in sheets:
            told = sum(each.amount for each in moves if (each.tally, each.who) == ("health", sheet.name))
            assert told == sheet.difficulty.health.value, (
                f"A wound of {sheet.name} is not in the journal once: {told}."
            )
        self.check_blows(
            [each for each in whole.values() if isinstance(each, Roll) and not each.withdrawn], moves
        )

    def check_blows(self, rolls, moves):
        """A blow waits in the MJ's queue, or has dealt what its line says, with one fainting test at most."""
        queue = {each.id for each in self.mj.workspace.blows.waiting}
        for blow in (each for each in rolls if each.aim and each.aim.target_id):
            self.counts["blows that wait" if blow.waits else "blows settled"] += 1
            self.counts["blows answered from afar"] += bool(blow.answer)
            assert bool(blow.waits) == (blow.id in queue), f"A blow is lost: {blow}"
            wound = sum(each.amount for each in moves if (each.cause, each.tally) == (blow.id, "health"))
            assert wound == (0 if blow.waits else dealt(blow)), f"A blow has dealt {wound}: {blow}"
            tests = sum(each.cause == blow.id for each in rolls)
            self.counts["fainting tests"] += tests
            assert tests <= 1, f"A wound has two fainting tests: {blow}"

    # What can happen

    def tick(self, computer):
        computer.tick()
        for tool in self.sheets:
            tool.scan(computer.shared / tool.paths[0].name)
        if computer.is_mj:
            self.check_folder()
        writers = tuple(f"{name}-" for name in computer.seat._memory.writers)
        for path in sorted(each for each in computer.table.iterdir() if each.name.startswith(writers)):
            writer, last = self.pages.setdefault(path.name, (computer, None))
            assert writer is computer, "A page has two writers."
            if (snapshot := Snapshot.of(path)) != last:
                self.pages[path.name] = computer, snapshot
                self.in_transit += [
                    (snapshot, each.table / path.name) for each in self.everyone if each is not computer
                ]

    def check_folder(self):
        for path in self.mj.shared.rglob("*.*"):
            leaks.check_file(path, self.secret)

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
        act(leaks.MARK if is_secret else f"public <{len(self.made)}>")
        # An attack first settles the blows that wait, whose moves keep those blows' own audience.
        entries = computer.workspace.journal.entries
        new = {each.id for each in entries if getattr(each, "cause", "") not in before} - before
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
        name, amount = (
            self.chance.choice(self.names) if computer.is_mj else computer.name,
            self.chance.randint(1, 3),
        )
        self.in_secret(computer, lambda reason: computer.wound(name, amount, reason))

    def _a_roll(self, computer, *, own):
        rolls = [
            each for each in computer.workspace.journal.rolls if each.id in self.made and not each.answers
        ]
        # The spy may have been healed since a blow, and wounds stop at 0 if that blow is then withdrawn.
        rolls = [
            each for each in rolls if not (own and (each.author or SPY in each.others)) and each.who != SPY
        ]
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

    def next_turn(self, mj):
        self.actions.prepare_fight().next_turn()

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

    def strike(self, mj):
        """A critical or a plain hit, which the victim is soon asked about."""
        victim = self.chance.choice(self.names)
        mj.roll(
            "attack", GUARD, victim, weapon="Hallebarde", modifier=self.chance.choice((0, 19 - NPC_SKILL))
        )
        self.tick(mj)

    def aim(self, player):
        player.seat.set_aim(player.document, GUARD)
        self.made.add(player.roll("attack", weapon="Arc court").roll.id)

    def meet_blow(self, computer):
        self.carry(computer)
        self.tick(computer)
        blows = computer.workspace.blows
        for blow in blows.waiting[:2]:
            blows.choose_effect(blow.id, self.chance.choice(("multiplier", "gap")))
            if blow.waits != "effect":
                blows.defend(blow.id, self.chance.choice(("Esquive", "")))
            if computer.is_mj and self.chance.random() < 1 / 3:
                self.act(self.actions.undo, computer)

    def roll_for_absent(self, mj):
        if asked := mj.seat.requests.open():
            mj.seat.requests.roll_for_absent(self.chance.choice(asked).call.id)


if __name__ == "__main__":
    main(TableEvening, STEPS, __doc__)

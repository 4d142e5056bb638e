"""An MJ and players, each with a data folder, a clock and a copy of the shared folder, all in one process."""

import os
import shutil
import time
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from unittest import mock

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, QEvent

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.rolling.roller import Request
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.journal import entries
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.campaign.folder import PLAYERS
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.remote.folder import TABLE
from ls_sheet.storage.versions import replica
from tests.public_forms import public

from .sync_tool import Snapshot

PLAYED_BY = {"Maëlle": "Léa", "Bran": "Paul", "Célia": "Inès", "Aldric": "Yann", "Kessa": "Noa"}
# Figures that no die, wound or player's score of these evenings can come to, so that a search finds a leak.
NPC_SKILL, NPC_HIT_POINTS, NPC_PROTECTION, SECRET_TARGET = 7331, 8642, 3, 6173
_REAL_TIME = time.time_ns


def hero(name):
    return with_ids(
        Character(
            name=name,
            identity={"player": PLAYED_BY[name]},
            hit_points=20,
            skills=(Skill("Arc", 13), Skill("Discrétion", 12)),
            items=(Item("Arc court", skill="Arc", damage="1D6", ammunition="Flèches"), Item("Flèches", 900)),
        )
    )


def guard(name="Garde", skill=NPC_SKILL):
    return with_ids(
        Character(
            name=name,
            kind="npc",
            hit_points=NPC_HIT_POINTS,
            notes="SECRET: il trahira.",
            skills=(Skill("Ouïe", skill), Skill("Hallebarde", skill)),
            items=(
                Item("Hallebarde", skill="Hallebarde", damage="1D8"),
                Item("Broigne", place="worn", protection=NPC_PROTECTION),
            ),
        )
    )


def defending(sheet):
    """With a dodge and a threshold. An NPC's is a marked figure, and leaves it undazed."""
    is_npc = sheet.kind == "npc"
    dodge = Skill("Esquive", NPC_SKILL if is_npc else 11)
    threshold = None if is_npc else 15
    return with_ids(
        replace(sheet, skills=(*sheet.skills, dodge), defence="Esquive", faint_threshold=threshold)
    )


def make_campaign(folder, names, prepared=lambda sheet: sheet):
    (folder / PLAYERS).mkdir(parents=True)
    CHARACTER.write(folder / "Garde.json", prepared(guard()))
    for name in names:
        CHARACTER.write(folder / PLAYERS / f"{name}.json", prepared(hero(name)))


@contextmanager
def _data_folder(home):
    """`mock.patch.dict` copies the whole environment, which was a quarter of a simulation's time."""
    before, os.environ["LS_SHEET_HOME"] = os.environ.get("LS_SHEET_HOME", ""), str(home)
    try:
        yield
    finally:
        os.environ["LS_SHEET_HOME"] = before


class Computer:
    """Use it inside `with computer:`, which gives it its own data folder and clock."""

    def __init__(self, root, name, hours_off=0):
        self.name, self.home, self.hours_off = name, root / f"home of {name}", hours_off
        self.is_mj = name == "MJ"
        self.shared = root / "campaign" / PLAYERS if self.is_mj else root / f"folder of {name}"
        self.workspace, self._writers, self._stages = None, {}, []
        # The news that this computer was told, and the turns that it was given.
        self.news, self.turns = [], []

    def __enter__(self):
        self._stages.append(stage := self._stage())
        stage.__enter__()
        return self

    def __exit__(self, *error):
        return self._stages.pop().__exit__(*error)

    @contextmanager
    def _stage(self):
        off = timedelta(hours=self.hours_off)
        clock = type("Clock", (datetime,), {"now": staticmethod(lambda: datetime.now() + off)})
        with (
            _data_folder(self.home),
            mock.patch.object(replica, "_writers", self._writers),
            mock.patch.object(entries, "datetime", clock),
            mock.patch.object(time, "time_ns", lambda: _REAL_TIME() + self.hours_off * 3600 * 10**9),
        ):
            yield

    @property
    def table(self):
        return self.shared / TABLE

    @property
    def seat(self):
        return self.workspace.sharing.host if self.is_mj else self.workspace.tables.seats[0]

    @property
    def document(self):
        return self.sheet(self.name)

    def sheet(self, name):
        if self.is_mj:
            return self.workspace.characters.get(
                f"{PLAYERS}/{name}.json" if name in PLAYED_BY else f"{name}.json"
            )
        return self.workspace.characters.open(self.shared / f"{name}.json")

    def start(self, seed=None):
        with self:
            if self.is_mj:
                self.workspace = CampaignWorkspace(self.shared.parent, seed=seed)
                self.workspace.roster.finish_loading()
                self.workspace.sharing.share()
                source = self.workspace.sharing
            else:
                self.workspace = Workspace(self.home, seed=seed)
                self.sheet(self.name)
                source = self.workspace.tables
                source.turn_came.connect(lambda document: self.turns.append(document.name))
            source.told.connect(lambda _, news: self.news.extend(news))
        return self

    def stop(self, *, killed=False):
        with self:
            if killed:
                self.seat._said = None
            else:
                self.workspace.flush()
            self.workspace.close()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.workspace = None
        self._writers.clear()

    def tick(self):
        """What the program's timers do."""
        with self:
            self.workspace.watched.poll()
            self.seat.poll()
            self.workspace.flush()
            self.seat.send()

    def roll(self, action, *names, faces=None, secret_target=False, **given):
        with self:
            documents = tuple(map(self.sheet, names or [self.name]))
            request = Request(ACTIONS[action], documents, given, secret_target)
            return self.workspace.roller.roll([request], faces)[0]

    def wound(self, name, by, reason=""):
        with self:
            assert self.sheet(name).edit(
                "Wound", lambda sheet: with_criterion_moved(sheet, "health", by), reason=reason
            )

    def ask(self, action, names, *, rival=None, faces=None, context="", secret_target=True, **given):
        with self:
            requests, rival = self.seat.requests, rival and self.sheet(rival)
            documents = list(map(self.sheet, names))
            draft = requests.draft(
                ACTIONS[action], documents, given, context=context, rival=rival, secret_target=secret_target
            )
            return requests.ask(*draft, faces).call.id

    def answer(self, faces=None):
        with self:
            return self.seat.answer(*self.seat.calls()[0], faces)

    def journal(self):
        """Oldest first, and from the file."""
        return list(self.workspace.journal.file.reader())[::-1]

    def shared_bytes(self):
        return b"\n".join(path.read_bytes() for path in sorted(self.shared.rglob("*")) if path.is_file())


def common_form(entry):
    """An entry without what differs by right between two computers."""
    form = public(entry)
    return form and not form.is_void and replace(form, author="", who_id="")


class Table:
    """`sync` is a well-behaved sync tool, which leaves a conflict copy when two people changed one file."""

    def __init__(self, root, names=("Maëlle", "Bran"), hours_off=(), seed=None):
        make_campaign(root / "campaign", names)
        self.everyone = [Computer(root, name, dict(hours_off).get(name, 0)) for name in ("MJ", *names)]
        self.mj, *self.players = self.everyone
        self.mj.start(seed).tick()
        self._known, self._conflicts = {}, 0
        for number, player in enumerate(self.players, 1):
            shutil.copytree(self.mj.shared, player.shared)
            player.start(None if seed is None else seed + number)
        self.carry(self.everyone)

    def carry(self, online):
        names = {path.relative_to(each.shared) for each in online for path in each.shared.rglob("*.json*")}
        for name in sorted(names):
            here = {each: Snapshot.of(each.shared / name) for each in online if (each.shared / name).exists()}
            self._carry_file(name, here, online)

    def _carry_file(self, name, here, online):
        past = self._known.setdefault(name, [])
        fresh = list({each.data: each for each in here.values() if each.data not in past}.values())
        newest = fresh[0] if fresh else max(here.values(), key=lambda each: past.index(each.data))
        is_behind = [each for each in here.values() if past and each.data == past[-1]]
        stale_base = any(
            self._known.get((name, each), past[-1:]) != past[-1:] for each in here if here[each] in fresh
        )
        for loser in (*fresh[1:], *(is_behind[:1] if stale_base else ())):
            assert name.parent == Path(), f"Two computers wrote {name}."
            self._conflicts += 1
            loser.put(
                online[0].shared / f"{name.stem}.sync-conflict-20260301-{self._conflicts:06}-ABCDEF7.json"
            )
        past += [each.data for each in fresh[::-1]]
        for each in online:
            self._known[name, each] = [newest.data]
            if each not in here or here[each].data != newest.data:
                newest.put(each.shared / name)

    def sync(self, *online, rounds=3):
        online = online or self.everyone
        for _ in range(rounds):
            for each in online:
                if each.workspace:
                    each.tick()
            self.carry(online)
        for each in online:
            if each.workspace:
                each.tick()

    def close(self):
        for each in self.everyone:
            if each.workspace:
                each.stop(killed=True)

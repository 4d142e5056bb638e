"""A sync tool at its worst, for the simulation: late, out of order, and with no idea of what is in a file."""

import os
from typing import NamedTuple

CONFLICT_NAMES = (
    "{stem}.sync-conflict-20260301-{number:06}-ABCDEF7.json",
    "{stem} (Copie en conflit de Léa 2026-03-01 ({number})).json",
    "{stem} (conflicted copy 2026-03-01 {number:06}).json",
    "{stem}-DESKTOP-4F7K2QA-{number}.json",
)


class Snapshot(NamedTuple):
    data: bytes
    modified: int

    @classmethod
    def of(cls, path):
        return cls(path.read_bytes(), path.stat().st_mtime_ns)

    def put(self, path):
        temporary = path.with_name(".arriving")
        temporary.write_bytes(self.data)
        os.utime(temporary, ns=(self.modified, self.modified))
        temporary.replace(path)


class SyncTool:
    """Joins several copies of one file. Given a single one, it can only bring back old versions of it."""

    def __init__(self, paths, chance, counts):
        self.paths, self.chance, self.counts = paths, chance, counts
        self.synced = {path: path.read_bytes() for path in paths}
        self.in_transit = []
        self.seen = [Snapshot.of(paths[0])]

    def scan(self, path):
        """Send the file to the other folders, if it has changed."""
        snapshot = Snapshot.of(path)
        if snapshot.data != self.synced[path]:
            self.synced[path] = snapshot.data
            self.seen.append(snapshot)
            self.in_transit += [(snapshot, other) for other in self.paths if other != path]

    def deliver(self):
        """Any one of the versions in transit arrives. If the file there has changed too, one of them loses."""
        if not self.in_transit:
            return
        snapshot, path = self.in_transit.pop(self.chance.randrange(len(self.in_transit)))
        local = Snapshot.of(path)
        if local.data not in (self.synced[path], snapshot.data):
            ending = self.chance.choice(("ours aside", "theirs aside", "ours overwritten"))
            if ending == "theirs aside":
                self.leave_conflict_copy(path, snapshot)
                return
            if ending == "ours aside":
                self.leave_conflict_copy(path, local)
        snapshot.put(path)
        self.synced[path] = snapshot.data

    def bring_back_an_old_version(self, path):
        self.scan(path)
        self.counts["stale copies"] += 1
        self.chance.choice(self.seen).put(path)

    def leave_conflict_copy(self, path, snapshot):
        self.counts["conflict copies"] += 1
        name = self.chance.choice(CONFLICT_NAMES).format(
            stem=path.stem, number=self.counts["conflict copies"]
        )
        for each in self.paths if self.chance.random() < 0.5 else [path]:
            snapshot.put(each.with_name(name))

"""What this computer remembers of a table. It is in the data folder, since the MJ's holds secrets.

Losing it costs open requests, and one more reading of the table's folder.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

import msgspec
from msgspec import Struct

from ls_sheet.rules.remote.calls import Asked
from ls_sheet.rules.remote.presence import Person
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.disk.folders import data_folder
from ls_sheet.storage.remote.folder import table_key
from ls_sheet.storage.remote.reading import Stamp


class Memory(Struct):
    # The journal's lines up to this place in the order have gone to the table.
    published: int = 0
    # A page that this computer wrote. Without it, the folder is another table under the same name.
    page: str = ""
    # This computer's runs, as their pages are named.
    writers: list[str] = []
    stamps: dict[str, Stamp] = {}
    # By the id of their sheet.
    people: dict[str, Person] = {}
    # A player's: the ids of the calls that she has answered, each followed by that of her sheet.
    answered: list[str] = []
    # The MJ's requests, oldest first.
    asked: list[Asked] = []
    # The hits that 2.0.0 left waiting, until they join the queue: each roll's id, and the link of its target.
    hits: dict[str, str] = {}


def memory_path(table: Path, *, is_mj: bool) -> Path:
    """The MJ's avoids the name that 2.0.0 uses, `-mj`: that release would drop which NPCs a request hides."""
    return data_folder() / "tables" / f"{table_key(table)}{'-host' * is_mj}.json"


def load_memory(path: Path, table: Path) -> Memory:
    """A table that was moved or renamed is known by the page that this computer last wrote in it."""
    for each in chain([path], _others_of_its_role(path)):
        with suppress(OSError, msgspec.MsgspecError, UnicodeError):
            memory = msgspec.json.decode(each.read_bytes(), type=Memory)
            if memory.page and (table / memory.page).exists():
                return memory
    return Memory()


def _others_of_its_role(path: Path) -> Iterator[Path]:
    """The most recent first, since a table that moved twice has left two. Only an MJ's name has a dash."""
    with suppress(OSError):
        alike = (each for each in path.parent.glob("*.json") if ("-" in each.name) == ("-" in path.name))
        yield from sorted(alike, key=lambda each: each.stat().st_mtime_ns, reverse=True)


def save_memory(path: Path, memory: Memory) -> None:
    with suppress(OSError, UnicodeError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, msgspec.json.encode(memory))

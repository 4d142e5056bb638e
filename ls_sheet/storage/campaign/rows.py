"""A roster row: what the table shows and searches of one file, without keeping the whole sheet."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from sys import intern

from msgspec import Struct, field

from ls_sheet.messages import Message, UserError
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import LISTS, Bonuses, Character, Difficulty, State
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.ids import with_ids, with_own_id
from ls_sheet.storage.campaign.folder import CAMPAIGN, relative_path
from ls_sheet.storage.campaign.searching import natural_order, written_texts
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.text_files import read_limited
from ls_sheet.storage.json.formats import CHARACTER, RULES, SCENES, WrongFormat
from ls_sheet.text import compose, fold, shorten

_OTHER_FORMATS = (RULES, SCENES, CAMPAIGN)


class Row(Struct, frozen=True, gc=False):
    """One character in the roster.

    With `problems`, the file is damaged and the row has only its name. Figures are those in force.
    """

    link: str
    name: str
    order: str
    words: str
    id: str = ""
    kind: str = ""
    tags: tuple[str, ...] = ()
    moral: int = 0
    bonuses: Bonuses = field(default_factory=Bonuses)
    difficulty: Difficulty = field(default_factory=Difficulty)
    states: tuple[State, ...] = ()
    hit_points: int | None = None
    hit_points_left: int | None = None
    protection: int = 0
    athletics_level: int = 0
    characteristics: dict[str, int] = {}
    # By path, such as "Musique/Flûte". A specialisation has its parents counted in.
    skills: dict[str, int] = {}
    action_skills: dict[str, int] = {}
    counters: dict[str, int] = {}
    public_name: str = ""
    problems: tuple[Message, ...] = ()


def row_of(link: str, sheet: Character) -> Row:
    skills: dict[str, int] = {}
    for each in abilities(sheet):
        if not each.is_characteristic:
            # Of two namesakes, the first counts.
            skills.setdefault(intern("/".join(each.names)), each.score)
    found = figures(sheet)
    return Row(
        link,
        sheet.name,
        natural_order(sheet.name),
        fold(" ".join((*_words(sheet), *skills, *sheet.action_skills))),
        sheet.id,
        sheet.kind,
        sheet.tags,
        sheet.moral,
        sheet.bonuses,
        found.difficulty,
        sheet.states,
        sheet.hit_points,
        found.hit_points_left,
        found.protection,
        sheet.athletics_level,
        sheet.characteristics,
        skills,
        sheet.action_skills,
        {counter.name: counter.value for counter in reversed(sheet.counters)},
        sheet.public_name,
    )


def _words(sheet: Character) -> Iterator[str]:
    """What a search finds besides scores: its texts, and all that its lists hold apart from states."""
    yield from (sheet.name, sheet.public_name, *sheet.tags, sheet.notes, sheet.equipment)
    for name in LISTS:
        # A state may be secret, and the search must not tell it under the mask.
        for entry in getattr(sheet, name) if name != "states" else ():
            yield from (entry.name, *written_texts(entry))


def damaged_row(link: str, problems: Iterable[Message]) -> Row:
    name = compose(shorten(relative_path(link), 200))
    return Row(link, name, natural_order(name), fold(name), problems=tuple(problems))


def read_row(link: str, data: bytes) -> Row | None:
    """`None` for another of our formats, such as house rules left for the players."""
    try:
        return row_of(link, CHARACTER.parse(data).value)
    except UserError as error:
        if isinstance(error, WrongFormat) and any(
            f'"{each.name}"'.encode() in data for each in _OTHER_FORMATS
        ):
            return None
        return damaged_row(link, error.problems)


def read_row_at(link: str, path: Path) -> Row | None:
    try:
        with about_file(Path(path.name)):
            data = read_limited(path)
    except UserError as error:
        return damaged_row(link, error.problems)
    return read_row(link, data)


def known_as(rows: Iterable[Row], sheet: Character) -> Row | None:
    """The character that `sheet` is most likely a copy of: by id, else by name.

    An earlier import may have made it a character of its own, with the id that `with_own_id` gives.
    """
    name, ids = fold(sheet.name), (with_own_id(sheet).id, with_ids(sheet).id)

    def likeness(row: Row) -> tuple[bool, bool, bool, bool]:
        return row.id in ids, fold(row.name) == name, row.kind == sheet.kind, row.id == ids[0]

    best = max((row for row in rows if not row.problems), key=likeness, default=None)
    return best if best and any(likeness(best)[:2]) else None

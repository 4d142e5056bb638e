"""A spreadsheet's rows as characters. Every problem is named by line and column before anything is written."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from ls_sheet.messages import Message, UserError, located, msg, problems_in
from ls_sheet.records import MAX_NAME, Score
from ls_sheet.rules.character import MAX_SKILL_DEPTH, Character, new_id
from ls_sheet.storage.campaign.columns import (
    FIXED,
    KIND,
    NAME,
    SKILL_KINDS,
    TAGS,
    TEXTS,
    Column,
    column_of,
    declared_kind,
    known_column,
    read_tags,
)
from ls_sheet.storage.codec import decode
from ls_sheet.storage.failures import about_file
from ls_sheet.storage.shapes import Shape, fields_of, shape_of
from ls_sheet.storage.spreadsheet import MAX_TABLE_BYTES, Line, column_letters, read_table
from ls_sheet.storage.text_files import read_limited
from ls_sheet.text import compose, fold, near_match, shorten, switch, whole_number

_MAX_PROBLEMS = 20
_KINDS = dict.fromkeys(("pnj", "npc"), "npc") | dict.fromkeys(
    ("joueur", "joueuse", "pj", "player", "pc"), "player"
)
_LOOKS_NUMERIC = re.compile(r"\W*[0-9][\W0-9]*")
# What people type in a cell to say that there is no score.
_NO_VALUE = ("", "-", "–", "—")
_SHORT_LABELS = ("Moral", "Bvit", "Bagi", "Bintel", "Bendurance", "Athlétisme", "Fatigue")


class Table(Struct, frozen=True):
    """`columns` gives each header with its reading: `None` for one that is left out."""

    characters: list[Character]
    columns: list[tuple[str, Column | None]]
    warnings: list[Message]


def read_roster(path: Path) -> Table:
    with about_file(path):
        return parse_roster(read_limited(path, MAX_TABLE_BYTES))


def parse_roster(data: bytes) -> Table:
    lines = read_table(data, _header_score)
    if not lines:
        raise UserError(msg("No header was found: one column must be called “Nom” or “Name”."))
    header = lines[0]
    # Tables that were pasted one under another repeat their header.
    rows = [line for line in lines[1:] if line.cells != header.cells or len(header.cells) == 1]
    if not rows:
        raise UserError(msg("There is no row under the header."))
    return _Reader(header, rows).table()


def _header_score(cells: list[str]) -> int:
    known = set(map(known_column, cells[:500]))
    return len(known - {None}) * 1000 + sum(map(bool, cells[:500])) if NAME in known else 0


class _Reader:
    def __init__(self, header: Line, rows: Sequence[Line]) -> None:
        self._header, self._rows = header, rows
        self._problems: list[Message] = []
        self._warnings: list[Message] = []
        self._columns: dict[int, Column] = {}

    def table(self) -> Table:
        headers = [(index, text.strip()) for index, text in enumerate(self._header.cells) if text.strip()]
        for index, text in headers:
            self._read_header(index, text)
        characters = [] if self._problems else [each for row in self._rows if (each := self._character(row))]
        if self._problems:
            raise UserError(*self._problems)
        return Table(
            characters, [(text, self._columns.get(index)) for index, text in headers], self._warnings
        )

    def _read_header(self, index: int, text: str) -> None:
        column = column_of(text)
        if not known_column(text) and not declared_kind(text):
            if not self._is_numeric(index):
                left_out = msg("This column holds text under an unknown header, so it is left out.")
                self._warnings.append(located(self._place(self._header, index), left_out))
                return
            if match := near_match(text, _SHORT_LABELS, 0.85):
                misspelt = msg("This column is read as a skill. Did you mean “{match}”?", match=match)
                self._warnings.append(located(self._place(self._header, index), misspelt))
        if column in FIXED and column in self._columns.values():
            self._report(self._header, index, msg("This column is given twice."))
        elif column.kind in SKILL_KINDS and not 0 < len(column.path) <= MAX_SKILL_DEPTH:
            self._report(self._header, index, msg("A skill has 1 to {limit} levels.", limit=MAX_SKILL_DEPTH))
        elif max(map(len, column.path)) > MAX_NAME:
            self._report(self._header, index, msg("The name is too long."))
        self._columns[index] = column

    def _is_numeric(self, index: int) -> bool:
        """By majority, so that one word among numbers is a mistake to report and not a reason to skip."""
        cells = [row.cells[index].strip() for row in self._rows if index < len(row.cells)]
        filled = [cell for cell in cells if cell not in _NO_VALUE]
        return 2 * sum(bool(_LOOKS_NUMERIC.fullmatch(cell[:40])) for cell in filled) >= len(filled)

    def _character(self, row: Line) -> Character | None:
        members: dict[str, Any] = {"id": new_id(), "kind": "npc"}
        problems_before = len(self._problems)
        filled = [index for index, cell in enumerate(row.cells) if cell]
        # Parents before their specialisations, whatever the order of the columns.
        for index in sorted(filled, key=self._depth):
            try:
                self._read_cell(members, index, row.cells[index])
            except UserError as error:
                self._report(row, index, error.problems[0])
        if "name" not in members and len(self._problems) == problems_before:
            name_index = next(index for index, column in self._columns.items() if column == NAME)
            self._report(row, name_index, msg("A value is required."))
        if len(self._problems) > problems_before:
            return None
        with problems_in(msg("Line {line}", line=row.number)):
            return decode(Character, members)[0]

    def _depth(self, index: int) -> int:
        column = self._columns.get(index)
        return len(column.path) if column and column.kind in SKILL_KINDS else 0

    def _read_cell(self, members: dict[str, Any], index: int, cell: str) -> None:
        column = self._columns.get(index)
        if column is None:
            if cell.strip() and not self._title(index):
                raise UserError(msg("“{text}” is in a column that has no header.", text=shorten(cell)))
        elif column in TEXTS or cell.strip() not in (("",) if column in (NAME, TAGS) else _NO_VALUE):
            _store(members, column, _value(column, cell))

    def _title(self, index: int) -> str:
        return self._header.cells[index].strip() if index < len(self._header.cells) else ""

    def _place(self, line: Line, index: int) -> Message:
        title = self._title(index)
        column = f"{column_letters(index)} ({shorten(title)})" if title else column_letters(index)
        return msg("Line {line}, column {column}", line=line.number, column=column)

    def _report(self, line: Line, index: int, problem: Message) -> None:
        self._problems.append(located(self._place(line, index), problem))
        if len(self._problems) >= _MAX_PROBLEMS:
            raise UserError(*self._problems, msg("There may be more problems after these."))


@cache
def _shape(field_path: tuple[str, ...]) -> Shape:
    """What the character file accepts at this path. Every other column holds a score."""
    shape = shape_of(Character if field_path else Score)
    for name in field_path:
        shape = fields_of(shape.kind)[name].shape
    return shape


def _value(column: Column, cell: str) -> object:
    if column == KIND:
        if fold(cell) in _KINDS:
            return _KINDS[fold(cell)]
        raise UserError(msg("Expected “PNJ” or “Joueur”, not “{found}”.", found=shorten(cell)))
    shape = _shape(column.path if column.kind == "field" else ())
    value: object
    if shape.kind is str:
        value = compose(cell if column in TEXTS else cell.strip())
    elif column == TAGS:
        value = read_tags(cell)
    else:
        value = switch(cell) if shape.kind is bool else whole_number(cell)
    try:
        checked = msgspec.convert(value, shape.annotation)
    except msgspec.ValidationError:
        expected = shape.parts[0].expected() if column == TAGS else shape.expected()
        found = msg("“{text}”", text=shorten(cell.strip()))
        raise UserError(msg("Expected {expected}, not {found}.", expected=expected, found=found)) from None
    return list(checked) if column == TAGS else checked


def _store(members: dict[str, Any], column: Column, value: object) -> None:
    *parents, name = column.path
    if column.kind in SKILL_KINDS:
        _store_skill(members.setdefault("skills", []), column, value)
        return
    sections = {
        "characteristic": ["characteristics"],
        "action": ["action_skills"],
        "armour": ["armour", "classes"],
    }
    for key in sections.get(column.kind, parents):
        members = members.setdefault(key, {})
    if column.kind != "field" and name.casefold() in map(str.casefold, members):
        raise UserError(msg("“{name}” is already on the sheet.", name=name))
    members[name] = value


def _store_skill(siblings: list[dict[str, Any]], column: Column, score: object) -> None:
    for depth, name in enumerate(column.path, 1):
        is_last = depth == len(column.path)
        found = [skill for skill in siblings if skill["name"].casefold() == name.casefold()]
        if found and is_last:
            raise UserError(msg("“{name}” is already on the sheet.", name=name))
        # A parent may be spelled without its accents, though Pêche and Péché are two skills.
        if not found and not is_last:
            found = [skill for skill in siblings if fold(skill["name"]) == fold(name)]
        if not found:
            found = [{"name": name, "score": score if is_last else 0, "specialisations": []}]
            siblings += found
        if depth == 1 and column.kind != "skill":
            found[0]["craft"] = column.kind
        siblings = found[0]["specialisations"]

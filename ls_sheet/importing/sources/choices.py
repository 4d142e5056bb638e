"""What the user chose in earlier previews: the meaning of a header, or a flipped table."""

from contextlib import suppress
from hashlib import blake2b

from msgspec import Struct

from ls_sheet.importing.lexicon.fields import FIELDS, FIRST_NAME, NAME, PARTS, PREFIXES, SECRET, Column, Kind
from ls_sheet.importing.lexicon.headers import column_named, is_secret
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.importing.sources.opening import Source
from ls_sheet.importing.tables.columns import column_key
from ls_sheet.importing.tables.grid import Table
from ls_sheet.messages import UserError
from ls_sheet.records import Record
from ls_sheet.storage.disk.folders import data_folder
from ls_sheet.storage.json.formats import Format, TooNew

_FILE = "imports.json"
_MAX_KEPT = 1000


class Choices(Struct):
    """The user's corrections to an import: each column's meaning, by `column_key`, and whether to flip it."""

    columns: dict[str, Column]
    flip: bool = False


class _KeptColumn(Record, frozen=True):
    """With a `layout`, the choice holds for that one table. Without, for this header in any table."""

    header: str
    kind: Kind
    path: tuple[str, ...] = ()
    layout: str = ""


class _Kept(Record, frozen=True):
    columns: tuple[_KeptColumn, ...] = ()
    flipped: tuple[str, ...] = ()


IMPORTS = Format("ls-sheet/imports", _Kept)


def remembered_choices(source: Source) -> Choices:
    kept, tables = _read(), source.tables([])
    layout = _layout_of(tables)
    # In our own exports and posts, every header has our meaning.
    scopes = (layout,) if any(table.is_ours for table in tables) else ("", layout)
    columns = {each.header: Column(each.kind, each.path) for each in kept.columns if each.layout in scopes}
    sound = {
        key: each for key, each in columns.items() if each.kind in PREFIXES or each in FIELDS or each in PARTS
    }
    return Choices(sound, layout in kept.flipped)


def remember(source: Source, choices: Choices) -> None:
    """Keeps the choices for later imports. That is a convenience, so a failure to save is no error."""
    if not source.grids:
        return
    kept, layout, before = _read(), _layout_of(source.tables([])), remembered_choices(source).columns
    changed = {
        key for key in before.keys() | choices.columns.keys() if before.get(key) != choices.columns.get(key)
    }
    columns = [each for each in kept.columns if each.header not in changed or each.layout not in ("", layout)]
    titles = (title for table in source.tables([], flip=choices.flip) for title in table.titles)
    public = (each for each in titles if column_named(each.text) != SECRET and not is_secret(each.text))
    general = {column_key(title) for title in public if key_of(title.text)}
    for key, column in choices.columns.items():
        if key in changed:
            # Carried to another table, these could rename its characters or give a secret away.
            is_local = column in (NAME, FIRST_NAME) or key not in general
            columns.append(_KeptColumn(key, column.kind, column.path, layout if is_local else ""))
    flipped = [each for each in kept.flipped if each != layout] + [layout] * choices.flip
    path = data_folder() / _FILE
    with suppress(UserError, OSError):
        _read(refuse_newer=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        IMPORTS.write(path, _Kept(tuple(columns[-_MAX_KEPT:]), tuple(flipped[-_MAX_KEPT:])))


def _read(*, refuse_newer: bool = False) -> _Kept:
    try:
        return IMPORTS.read(data_folder() / _FILE).value
    except UserError as error:
        if refuse_newer and isinstance(error, TooNew):
            raise
        return _Kept()


def _layout_of(tables: list[Table]) -> str:
    """Stands for a source's headers, which stay when its rows change."""
    headers = [[title.text for title in table.titles] for table in tables[:1]]
    return blake2b(ascii(headers).encode(), digest_size=8).hexdigest()

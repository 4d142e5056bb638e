"""Bring the French catalogue up to date with the source, and compile it.

    python packaging/translations.py

New strings are added to `resources/translations/fr.po` with an empty translation, to be filled in.
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "resources" / "translations" / "fr.po"
COMPILED = SOURCE.with_suffix(".mo")
MessageId = str | tuple[str, ...]
# Function → how many of its first arguments are templates.
_TEMPLATES = {"msg": 1, "tr": 1, "trn": 2}


def strings_in(path: Path) -> Iterator[MessageId]:
    """Read from the syntax tree, since Babel's own extractor misses calls inside f-strings."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _TEMPLATES:
            templates = node.args[: _TEMPLATES[node.func.id]]
            texts = tuple(str(each.value) for each in templates if isinstance(each, ast.Constant))
            if len(texts) != len(templates):
                raise ValueError(f"{path}:{node.lineno}: a template must be a plain string")
            yield texts if len(texts) > 1 else texts[0]


def source_strings() -> list[MessageId]:
    paths = sorted((ROOT / "ls_sheet").rglob("*.py"))
    return list(dict.fromkeys(string for path in paths for string in strings_in(path)))


def read_catalogue() -> Catalog:
    with SOURCE.open("rb") as file:
        return read_po(file, locale="fr")


def compiled(catalogue: Catalog) -> bytes:
    buffer = io.BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def update(catalogue: Catalog) -> list[MessageId]:
    """Add new strings, drop unused ones, save both files, and return what is still untranslated."""
    strings = source_strings()
    keys = {string if isinstance(string, str) else string[0] for string in strings}
    for message in list(catalogue):
        key = message.id if isinstance(message.id, str) else message.id[0]
        if key and key not in keys:
            catalogue.delete(key)
    for string in strings:
        if string not in catalogue:
            catalogue.add(string)
    for message in catalogue:
        message.flags.clear()
    with SOURCE.open("wb") as file:
        write_po(file, catalogue, width=110, no_location=True, sort_output=True)
    COMPILED.write_bytes(compiled(read_catalogue()))
    return [string for string in strings if not all(catalogue[string].string or [""])]


if __name__ == "__main__":
    untranslated = update(read_catalogue())
    for string in untranslated:
        print(f"untranslated: {string!r}")
    sys.exit(bool(untranslated))

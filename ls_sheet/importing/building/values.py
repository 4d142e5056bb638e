"""One value set on a sheet, by its path in the character's JSON."""

from typing import Any

from msgspec.structs import replace

from ls_sheet.text import fold


def with_value(holder: Any, path: tuple[str, ...], value: object) -> Any:
    """In a table of scores, a name that is there keeps its spelling, and None leaves its score as it is."""
    name = path[0]
    if isinstance(holder, dict):
        name = name if name in holder else next((key for key in holder if fold(key) == fold(name)), name)
        return holder | {name: holder.get(name, 0) if value is None else value}
    return replace(
        holder, **{name: with_value(getattr(holder, name), path[1:], value) if path[1:] else value}
    )

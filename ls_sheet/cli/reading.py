"""Reading the sheets and the house rules that a command names."""

from pathlib import Path

from ls_sheet.cli.arguments import Arguments, warn
from ls_sheet.rules.house.house_rules import HouseRules, default_rules
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.formats import RULES, Format
from ls_sheet.storage.remote.folder import table_in


def read_and_warn(format: Format[R], path: Path) -> R:
    loaded = format.read(path)
    warn(loaded.warnings)
    return loaded.value


def house_rules(arguments: Arguments, sheet: Path | None = None) -> HouseRules:
    """Those that are named, or else those of the table that `sheet` sits at, or else the game's own."""
    if (path := arguments.options.get("rules")) is not None:
        return read_and_warn(RULES, Path(path))
    if sheet and (table := table_in(sheet.absolute().parent)):
        from ls_sheet.storage.remote.pages import latest_notice

        if notice := latest_notice(table):
            return notice.rules
    return default_rules()

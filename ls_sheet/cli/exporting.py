"""`export`: a copy of a sheet to print or to post."""

from contextlib import suppress
from pathlib import Path

from ls_sheet.app.exporting import PDF, export_sheet
from ls_sheet.cli.arguments import Arguments
from ls_sheet.cli.reading import house_rules, read_and_warn
from ls_sheet.messages import UserError, located, msg
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.sightings import read_version
from ls_sheet.ui.launch.system_libraries import require_libraries


def export(arguments: Arguments) -> int:
    if len(arguments.words) != 2:
        raise UserError(msg("Name a sheet, then the file to write: ls-sheet export SHEET OUT."))
    source, target = map(Path, arguments.words)
    character, rules = read_and_warn(CHARACTER, source), house_rules(arguments, source)
    for read in filter(None, (arguments.words[0], arguments.options.get("rules"))):
        # A target that doesn't exist yet is no other file.
        with suppress(OSError):
            if target.samefile(read):
                problem = msg("The export is made from this file. Choose another name for the copy.")
                raise UserError(located(str(target), problem))
    if target.suffix.lower() == PDF:
        require_libraries(window=False)
        from ls_sheet.ui.printing.output import write_sheet_pdf

        write_sheet_pdf(character, rules, target)
    else:
        export_sheet(read_version(CHARACTER, source), rules, target)
    return 0

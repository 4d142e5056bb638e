"""`merge`: two edited copies of one file become one. It also serves as a git merge driver."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ls_sheet.cli.arguments import Arguments, complain, read_and_warn
from ls_sheet.cli.checking import format_of
from ls_sheet.messages import UserError, msg
from ls_sheet.storage.atomic import write_atomically
from ls_sheet.storage.failures import about_file
from ls_sheet.storage.formats import Format
from ls_sheet.storage.lenient_json import parse_json
from ls_sheet.storage.lineage import BY_HAND, Lineage
from ls_sheet.storage.merge import merge
from ls_sheet.storage.text_files import decode_text, read_limited
from ls_sheet.storage.tracked import read_sighting
from ls_sheet.wording.differences import describe
from ls_sheet.wording.language import tr

_CLASH = 1
_WRITER = f"{BY_HAND}merge"


def merge_files(arguments: Arguments) -> int:
    if len(arguments.words) != 4:
        raise UserError(msg("Name four files: BASE, MINE, THEIRS and OUT."))
    base_path, my_path, their_path, out = map(Path, arguments.words)
    with about_file(my_path):
        format = format_of(parse_json(decode_text(read_limited(my_path))))
    with about_file(base_path):
        # Git gives an empty base for a file that both sides added.
        has_base = bool(read_limited(base_path).strip())
    base = read_and_warn(format, base_path) if has_base else None
    mine, theirs = read_and_warn(format, my_path), read_and_warn(format, their_path)
    merged = merge(base, mine, theirs)
    lineage = _joined_lineage(format, my_path, their_path)
    with about_file(out):
        write_atomically(out, format.dump(merged.value, lineage))
    for clash in merged.clashes:
        field, *texts = describe(clash.path, clash.kept, clash.other, merged.value, theirs)
        kept, other = (tr("“{text}”", text=text) if text else tr("nothing") for text in texts)
        complain(tr("Clash in {field}: kept {kept}, and not {other}.", field=field, kept=kept, other=other))
    return _CLASH if merged.clashes else 0


def _joined_lineage(format: Format[Any], *paths: Path) -> Lineage | None:
    """Says that the result includes both sides, so that a window takes it as it is and adds no move again."""
    sightings = []
    for path in paths:
        with about_file(path):
            sightings.append(read_sighting(format, path)[0])
    if not any(each.stamp for each in sightings):
        return None
    mine, theirs = (each.alone().lineage for each in sightings)
    both = mine.joined(theirs, ())
    return replace(both, forgotten=both.clock).then_by_hand(_WRITER, max([0, *both.clock.values()]) + 1)

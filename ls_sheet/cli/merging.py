"""`merge`: two edited copies of one file become one. It also serves as a git merge driver."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ls_sheet.cli.arguments import Arguments, complain
from ls_sheet.cli.checking import format_of
from ls_sheet.cli.reading import read_and_warn
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.changes import ABSENT
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.text_files import decode_text, read_limited
from ls_sheet.storage.journal.lines import HEADER, check_journal, is_header
from ls_sheet.storage.journal.union import union
from ls_sheet.storage.json.formats import Format
from ls_sheet.storage.json.lenient_json import parse_json
from ls_sheet.storage.json.lineage import BY_HAND, Lineage
from ls_sheet.storage.merge.merge import merge
from ls_sheet.storage.versions.tracked import read_sighting
from ls_sheet.wording.differences import describe
from ls_sheet.wording.language import tr

_CLASH = 1
_WRITER = f"{BY_HAND}merge"


def merge_files(arguments: Arguments) -> int:
    if len(arguments.words) != 4:
        raise UserError(msg("Name four files: BASE, MINE, THEIRS and OUT."))
    base_path, my_path, their_path, out = map(Path, arguments.words)
    with about_file(my_path), my_path.open("rb") as file:
        is_journal = is_header(file.readline(2 * len(HEADER)))
    if is_journal:
        return _merge_journals(my_path, their_path, out)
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
        complain(
            tr(
                "Clash in {field}: deleted on one side, and changed on the other. Kept {kept}.",
                field=field,
                kept=kept,
            )
            if clash.other is ABSENT
            else tr("Clash in {field}: kept {kept}, and not {other}.", field=field, kept=kept, other=other)
        )
    return _CLASH if merged.clashes else 0


def _merge_journals(mine: Path, theirs: Path, out: Path) -> int:
    """A journal only grows, so their union needs no base."""
    contents = []
    for path in (mine, theirs):
        with about_file(path):
            check_journal(path)
            contents.append(path.read_bytes())
            if contents[-1].strip() and not is_header(contents[-1].partition(b"\n")[0]):
                raise UserError(msg("This file is not a journal."))
    with about_file(out):
        write_atomically(out, union(*contents))
    return 0


def _joined_lineage(format: Format[Any], *paths: Path) -> Lineage | None:
    """Says that the result includes both sides, so that a window takes it as it is and adds no move again."""
    sightings = []
    for path in paths:
        with about_file(path):
            sightings.append(read_sighting(format, path)[0])
    if not any(each.stamp for each in sightings):
        return None
    mine, theirs = (each.as_stamped().lineage for each in sightings)
    both = mine.joined(theirs, ())
    return replace(both, forgotten=both.clock).then_by_hand(_WRITER, max([0, *both.clock.values()]) + 1)

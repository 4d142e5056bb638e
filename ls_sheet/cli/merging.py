"""`merge`: two edited copies of one file become one. It also serves as a git merge driver."""

from pathlib import Path

from ls_sheet.cli.arguments import Arguments, complain, warn
from ls_sheet.cli.checking import format_of
from ls_sheet.messages import UserError, located, msg
from ls_sheet.rules.changes import ABSENT
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.text_files import decode_text, read_limited
from ls_sheet.storage.journal.lines import HEADER, check_journal, is_header
from ls_sheet.storage.journal.union import union
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.formats import Format
from ls_sheet.storage.json.lenient_json import parse_json
from ls_sheet.storage.versions.sightings import Sighting, read_sighting
from ls_sheet.storage.versions.with_base import merge_files_with_base
from ls_sheet.wording.differences import describe
from ls_sheet.wording.language import tr

_CLASH = 1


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
    base = _read(format, base_path).value if has_base else None
    mine, theirs = _read(format, my_path), _read(format, their_path)
    merged, lineage = merge_files_with_base(base, mine, theirs)
    with about_file(out):
        write_atomically(out, format.dump(merged.value, lineage))
    for clash in merged.clashes:
        field, *texts = describe(clash.path, clash.kept, clash.other, merged.value, theirs.value)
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


def _read(format: Format[R], path: Path) -> Sighting[R]:
    with about_file(path):
        sighting, _, warnings = read_sighting(format, path)
    warn(located(str(path), warning) for warning in warnings)
    return sighting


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

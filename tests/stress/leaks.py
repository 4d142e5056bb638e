"""Every way out to the players, searched for the marks that the table's simulation puts on its secrets."""

import re

from ls_sheet.app.exporting import sheet_text
from ls_sheet.rules.campaign.public_view import latest_narration
from ls_sheet.wording.journal import table_rows
from tests.public_forms import post_of, recap_of, summary_of

from .computers import NPC_HIT_POINTS, NPC_SKILL, SECRET_TARGET

MARK = "SECRET"
SPY_PROTECTION, SECRET_WOUND = 5113, 1291
# A sheet's own notes are exported with it.
ENCOUNTER, _NOTES = f"{MARK}: embuscade", f"{MARK}: il trahira."


def _finder(*figures):
    """A figure counts only where it stands alone, since ids and times hold any digits."""
    numbers = "|".join(rf"{each // 1000}\D?{each % 1000:03}" for each in figures)
    return re.compile(rf"{MARK}|\b(?<!\w-)(?:{numbers})(?![\w-])")


_SECRET = _finder(SECRET_TARGET, SECRET_WOUND)
_SECRET_OR_SCORE = _finder(SECRET_TARGET, SECRET_WOUND, NPC_SKILL, NPC_HIT_POINTS, SPY_PROTECTION)


def _check(way_out, text, finder=_SECRET_OR_SCORE):
    found = finder.search(text)
    assert not found, f"A secret is in {way_out}: {text[max(0, found.start() - 60) : found.end()]}"


def check_file(path, secret_ids):
    text = path.read_bytes().decode(errors="replace")
    _check(path.name, f"{path.name} {text}")
    assert '"secret": true' not in text, f"A secret state is in {path.name}."
    # A public wound may name a secret roll as its cause, which is a random id and no more.
    named = re.sub(r'"cause":"[^"]*"', "", text)
    assert not any(key in named for key in secret_ids), f"A secret entry is in {path.name}."


def check_hidden_texts(entries, computers):
    """What the MJ has hidden afterwards has left every copy of the folder. Public texts bear a number."""
    texts = [(each.secret, getattr(each, "text", each.comment)) for each in entries if not each.author]
    hidden = {text for is_secret, text in texts if is_secret and "<" in text and (False, text) not in texts}
    for each in computers if hidden else ():
        shared = each.shared_bytes().decode()
        assert not any(text in shared for text in hidden), f"A hidden text is in the folder of {each.name}."


def check_screen(workspace, spy):
    """All the states of the `spy` come from secret or hidden rolls."""
    view = workspace.fight.public_view()
    _check("the players' screen", repr((view, latest_narration(workspace.journal.entries))))
    assert not any(each.states for each in view.fighters if each.name == spy), "A secret state is on screen."


def check_copies(workspace, entries, named=()):
    """The MJ's own records have NPCs' scores, the encounters' names, and the true names of those `named`."""
    entries = workspace.journal.with_npcs(entries)
    _check("the recap", recap_of(entries))
    _check("the summary", summary_of(entries))
    _check("a post", post_of(entries, "text"))
    known = (ENCOUNTER, *(each.name for each in workspace.campaign.encounters), *named)
    _check(
        "the journal's export",
        re.sub("|".join(map(re.escape, known)), "", str(list(table_rows(entries)))),
        _SECRET,
    )
    for document in workspace.characters.documents:
        text = sheet_text(document.value, workspace.rules, "text").replace(_NOTES, "")
        assert MARK not in text.replace(document.name, ""), f"A secret is in the export of {document.name}."

"""A shared table in words: who is there, what they changed, and what the MJ asks."""

from collections.abc import Sequence

from ls_sheet.rules.changes import Change
from ls_sheet.rules.journal.entries import MJ
from ls_sheet.rules.journal.events import WOUNDS
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.remote.calls import Call
from ls_sheet.rules.remote.presence import Person
from ls_sheet.rules.rolling.inputs import MODIFIER, Given
from ls_sheet.rules.rolling.outcomes import outcome_tone
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.text import shorten, whole_number
from ls_sheet.wording.differences import describe, field_label
from ls_sheet.wording.entries import wounds_text
from ls_sheet.wording.language import first_few, labelled, tr, trn
from ls_sheet.wording.numbers import signed
from ls_sheet.wording.rolls import roll_name
from ls_sheet.wording.states import state_label

_VALUE_LETTERS = 24


def author_name(author: str) -> str:
    return tr("The MJ") if author == MJ else shorten(author) or tr("Someone")


def person_line(person: Person, now: int) -> str:
    name = author_name(person.player)
    if person.character not in ("", person.player):
        name = f"{name} ({shorten(person.character)})"
    if person.is_there(now):
        return labelled(name, tr("at the table"))
    since = _ago(max(0, now - person.heard) // 60_000)
    return labelled(
        name, tr("left {since}", since=since) if person.left else tr("last heard {since}", since=since)
    )


def _ago(minutes: int) -> str:
    if minutes < 1:
        return tr("a moment ago")
    if minutes < 90:
        return trn("{count} minute ago", "{count} minutes ago", minutes)
    if minutes < 48 * 60:
        return trn("{count} hour ago", "{count} hours ago", round(minutes / 60))
    return trn("{count} day ago", "{count} days ago", round(minutes / (24 * 60)))


def change_text(change: Change, moved_by: int, sheet: Character) -> str:
    """A move reads "Fatigue +4". Of a long text, only the name of the field."""
    if moved_by and change.later_path[:2] == ("difficulty", WOUNDS):
        # "Santé +4" would read as healing.
        return wounds_text(moved_by)
    if moved_by:
        return f"{field_label(change.later_path, sheet)} {signed(moved_by)}"
    if isinstance(change.after, State):
        return state_label(change.after)
    if isinstance(change.before, State):
        return tr("{state} ends", state=state_label(change.before))
    field, before, after = describe(change.later_path, change.before, change.after, sheet)
    if max(len(before), len(after)) > _VALUE_LETTERS or not (before and after):
        if before and not after:
            # The sheet no longer has an entry that was removed, so it cannot give its name.
            return tr("“{field}”, removed", field=shorten(getattr(change.before, "name", field)))
        if before:
            return tr("“{field}”, changed", field=shorten(field))
        return tr("“{field}”, added", field=shorten(field))
    return f"{shorten(field)} {before} → {after}"


def news_line(author: str, changes: Sequence[str], why: str, *, sheet: str = "") -> str:
    """`sheet` names the character, where the reader has several."""
    who = author_name(author) + (f" ({shorten(sheet)})" if sheet and sheet != author else "")
    text = ", ".join(first_few(changes, 3)) + (f" ({shorten(why, 60)})" if why else "")
    return labelled(who, text)


def double_line(name: str, change: str, people: Sequence[str]) -> str:
    """For two like moves, whose makers are named only at a shared table."""
    if not all(people):
        return tr(
            "“{name}”: {change} was noted in two places, and both count.", name=shorten(name), change=change
        )
    # "The MJ" has a capital, so he comes first.
    first, second = map(author_name, sorted(people, key=lambda each: each != MJ))
    return tr(
        "“{name}”: {first} and {second} each noted {change}, and both count.",
        name=shorten(name),
        first=first,
        second=second,
        change=change,
    )


def call_title(call: Call, subject: str, inputs: Given) -> str:
    title = roll_name(call.action, subject.partition(" → ")[0])
    if modifier := whole_number(str(inputs.get(MODIFIER.key))):
        title += f" {signed(modifier)}"
    return tr("{roll} against {name}", roll=title, name=shorten(call.rival)) if call.rival else title


def group_result(rolls: Sequence[Roll], waiting: int) -> str:
    """Empty for a single player, and for totals that nothing judges."""
    judged = [roll for roll in rolls if roll.outcome != "rolled"]
    if not judged or len(judged) + waiting < 2:
        return ""
    successes = sum(outcome_tone(roll.outcome) in ("great", "good") for roll in judged)
    return trn(
        "{count} success out of {total}", "{count} successes out of {total}", successes, total=len(judged)
    )

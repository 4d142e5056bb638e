"""What players get of entries, unwrapped or in words."""

from ls_sheet.rules.journal.public import public_entries, public_entry
from ls_sheet.wording.posts import rolls_post
from ls_sheet.wording.recap import recap_post
from ls_sheet.wording.summary import summary_post


def public(entry):
    form = public_entry(entry)
    return form and form.line


def post_of(entries, *arguments, **options):
    return rolls_post(public_entries(entries), *arguments, **options)


def recap_of(entries, markup="text"):
    return recap_post([public_entries(entries)], markup)


def summary_of(entries, markup="text"):
    return summary_post([public_entries(entries)], markup)

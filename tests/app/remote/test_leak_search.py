"""A short run of the search for marked secrets, and the proof that it finds a leak in each way out."""

import pytest

from ls_sheet.app.campaign import fight, scenario, secret_states
from ls_sheet.rules.campaign import public_view
from ls_sheet.rules.journal.public import Public
from ls_sheet.rules.remote import calls, outgoing
from ls_sheet.storage.remote.writing import PageWriter
from tests import public_forms
from tests.stress import leaks, simulation
from tests.stress.secret_evenings import STEPS, SecretEvening


def unmasked(entries):
    return list(map(Public, entries))


def test_no_marked_secret_gets_out(qapp, tmp_path):
    counts, failures = simulation.run(tmp_path, range(4), STEPS, kind=SecretEvening)
    assert failures == {}
    assert all(
        counts[key] for key in ("public entries", "private entries", "change_computer", "ask", "reinforce")
    )


@pytest.mark.parametrize(
    ("owner", "name", "leak", "found_in"),
    [
        (outgoing, "public_entry", Public, "mj-"),
        (calls, "public_name", lambda sheet: sheet.name, "mj-"),
        (PageWriter, "erase", lambda *_: None, "hidden text"),
        (public_view, "public_roll", Public, "screen"),
        (public_view, "public_name", lambda sheet: sheet.name, "screen"),
        (scenario, "with_names_replaced", lambda text, names: text, "screen"),
        (fight.Fight, "on_stage", fight.Fight.fighters, "screen"),
        (secret_states.SecretStates, "_hide_new_states", lambda *_: None, "secret is in"),
        (
            leaks,
            "post_of",
            lambda entries, markup: public_forms.rolls_post(unmasked(entries), markup),
            "a post",
        ),
        (
            leaks,
            "recap_of",
            lambda entries: public_forms.recap_post([unmasked(entries)], "text"),
            "the recap",
        ),
        (
            leaks,
            "summary_of",
            lambda entries: public_forms.summary_post([unmasked(entries)], "text"),
            "the summary",
        ),
        (leaks, "table_rows", lambda entries: [each.comment for each in entries], "export"),
    ],
)
def test_a_planted_leak_is_found(qapp, tmp_path, monkeypatch, owner, name, leak, found_in):
    monkeypatch.setattr(owner, name, leak)
    failures = (simulation.run(tmp_path, [seed], STEPS, kind=SecretEvening)[1].get(seed) for seed in range(8))
    assert found_in in next(filter(None, failures), "")

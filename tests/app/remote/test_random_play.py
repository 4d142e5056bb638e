"""Short runs of the simulation and of the fuzzer."""

from tests.stress import fuzz_remote as fuzz_table
from tests.stress import simulation
from tests.stress.remote_simulation import STEPS, TableEvening


def test_random_play_leaves_equal_journals_and_never_shares_a_secret(qapp, tmp_path):
    counts, failures = simulation.run(tmp_path, range(8), STEPS, kind=TableEvening)
    assert failures == {}
    assert all(
        counts[key]
        for key in ("answers", "secret entries", "pages cut short", "kills", "undos", "moved files")
    )


def test_no_mangled_page_stops_a_program(qapp, tmp_path):
    counts, faults = fuzz_table.fuzz(tmp_path, seed=1)
    assert faults == []
    assert counts["pages read"] and counts["pages with nothing taken"]

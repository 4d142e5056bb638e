import pytest

from ls_sheet.storage.json import formats, lineage
from ls_sheet.storage.versions import joining
from tests.stress import simulation


def test_a_short_simulation_loses_and_doubles_nothing(qapp, tmp_path):
    counts, failures = simulation.run(tmp_path, range(12))
    assert failures == {}
    assert min(counts.values()) > 1 and len(counts) == 18


@pytest.mark.parametrize(
    ("owner", "name", "broken"),
    [
        (formats, "read_lineage", lambda _: None),
        (joining, "join_accounts", lambda first, _: (first[0], None)),
        (lineage.Lineage, "includes_all", lambda *_: True),
    ],
)
def test_the_simulation_fails_when_the_lineage_is_broken(qapp, tmp_path, monkeypatch, owner, name, broken):
    monkeypatch.setattr(owner, name, broken)
    assert any(simulation.run(tmp_path, [seed])[1] for seed in range(12))

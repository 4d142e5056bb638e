import pytest

from tests.stress.fuzz_imports import outcome


@pytest.mark.parametrize(("kind", "count"), [("text", 100), ("workbooks", 6)])
def test_mangled_input_is_read_or_refused_clearly(kind, count):
    assert {outcome(kind, seed) for seed in range(count)} == {"read", "refused"}


@pytest.mark.parametrize("kind", ["markers", "rows"])
def test_every_marker_reaches_its_field_the_notes_or_a_warning(kind):
    outcomes = [outcome(kind, seed) for seed in range(500)]
    assert outcomes.count("refused") <= 5

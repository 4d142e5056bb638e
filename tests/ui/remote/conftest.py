from unittest import mock

import pytest

from tests.stress.computers import Computer, make_campaign


@pytest.fixture
def campaign(tmp_path):
    make_campaign(tmp_path / "campaign", ["Maëlle", "Bran"])
    return tmp_path / "campaign"


@pytest.fixture
def computer(qapp, campaign, tmp_path):
    """Starts someone's program with no window, on the very folder that the window under test uses."""
    started = []

    def start(name):
        started.append(each := Computer(tmp_path, name))
        each.shared = campaign / "players"
        each.start(seed=1).tick()
        return each

    with mock.patch("os.fsync"):
        yield start
        for each in started:
            if each.workspace:
                each.stop(killed=True)


@pytest.fixture
def make_other_table(tmp_path):
    """Starts the MJ of a second campaign."""
    make_campaign(tmp_path / "other" / "campaign", ["Bran"])
    other = Computer(tmp_path / "other", "MJ")

    def start():
        other.start().tick()
        return other

    yield start
    other.stop(killed=True)

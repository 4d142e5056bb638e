from unittest import mock

import pytest

from tests.stress.computers import Table


@pytest.fixture
def make_table(qapp, tmp_path):
    made = []

    def make(**options):
        made.append(Table(tmp_path / f"table {len(made)}", seed=1, **options))
        made[-1].sync(rounds=1)
        return made[-1]

    with mock.patch("os.fsync"):
        yield make
        for table in made:
            table.close()


@pytest.fixture
def table(make_table):
    return make_table()


@pytest.fixture
def mj(table):
    return table.mj


@pytest.fixture
def lea(table):
    """She plays Maëlle."""
    return table.players[0]


@pytest.fixture
def paul(table):
    """He plays Bran."""
    return table.players[1]

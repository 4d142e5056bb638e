import pytest

from tests.app.documents.people import Person


@pytest.fixture
def people(qapp, tmp_path):
    people = [Person(name, tmp_path) for name in ("MJ", "Léa", "Bran")]
    yield people
    for person in people:
        person.workspace.close()

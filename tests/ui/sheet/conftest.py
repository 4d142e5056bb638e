import shutil

import pytest


@pytest.fixture
def aldric_file(data, tmp_path):
    """An L&S character with 11 characteristics, 30 skills, gear and counters, written with no ids."""
    return tmp_path / shutil.copy(data / "screens" / "aldric.json", tmp_path)


@pytest.fixture
def aldric(launch, aldric_file):
    return launch(aldric_file)


@pytest.fixture
def skills(window):
    return window.sheet.skills_page.skills

"""Starting a campaign, and giving it players."""

import pytest
from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QLineEdit

from ls_sheet.messages import UserError
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.storage.campaign.folder import CAMPAIGN, CAMPAIGN_FILE, PLAYERS
from ls_sheet.storage.campaign.starting import make_campaign
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.remote.folder import make_table
from ls_sheet.ui.campaign.starting import open_campaign


@pytest.fixture
def documents(tmp_path, monkeypatch):
    """The user's Documents, which the chooser is told to accept as it opens."""
    folder = tmp_path / "Documents"
    folder.mkdir()
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(folder))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda _parent, _title, start: start)
    return folder


@pytest.fixture
def window(launch):
    return launch()


def named(name, game="lights_and_shadows"):
    def fill(dialog):
        assert not dialog.go.isEnabled()
        dialog.name.setText(name)
        dialog.game.set_key(game)
        dialog.go.click()

    return fill


@pytest.fixture
def fresh(window, documents, user):
    """The window of a campaign that has just been made."""
    session = window.session
    user.in_dialog(window.welcome.campaign.click, named("Acte 1 : Orion/Sud ", "other_actions"))
    return session.window


def test_a_name_and_a_game_make_the_folder(fresh, documents):
    assert fresh.workspace.folder == documents / "Acte 1 Orion Sud"
    assert CAMPAIGN.read(fresh.workspace.folder / CAMPAIGN_FILE).value.game == "other_actions"
    assert fresh.roster.question.isHidden()


def test_a_name_that_is_taken_is_refused_as_it_is_typed(window, documents, user):
    (documents / "Impôts").mkdir()
    (documents / "Impôts" / "2026.pdf").touch()

    def fill(dialog):
        dialog.name.setText("Impôts")
        assert "already exists" in dialog.problem.text() and not dialog.go.isEnabled()
        dialog.reject()

    user.in_dialog(window.welcome.campaign.click, fill)
    assert window.session.window is window
    assert [each.name for each in documents.rglob("*")] == ["Impôts", "2026.pdf"]


@pytest.mark.parametrize("is_shared", [True, False])
def test_no_campaign_is_made_where_players_would_read_it(tmp_path, is_shared):
    (tmp_path / PLAYERS).mkdir()
    if is_shared:
        make_table(tmp_path / PLAYERS)
    else:
        CAMPAIGN.write(tmp_path / CAMPAIGN_FILE, Campaign())
    with pytest.raises(UserError):
        make_campaign(tmp_path / PLAYERS / "Suite", Campaign())
    assert not (tmp_path / PLAYERS / "Suite").exists()


def test_opening_documents_starts_a_campaign_in_a_folder_of_its_own(window, documents, user):
    session = window.session
    user.in_dialog(lambda: open_campaign(window), named("Le gué"))
    assert session.window.workspace.folder == documents / "Le gué"


def test_an_existing_campaign_opens_from_the_same_dialog(window, documents, user):
    CAMPAIGN.write(documents / CAMPAIGN_FILE, Campaign())
    session = window.session
    user.in_dialog(window.welcome.campaign.click, lambda dialog: user.press(dialog, "Open an existing one…"))
    assert session.window.workspace.folder == documents


def test_a_new_players_character_is_made_in_the_players_folder(fresh, user):
    def fill(dialog):
        dialog.findChild(QLineEdit).setText("Noor")
        dialog.go.click()

    user.in_dialog(lambda: user.choose(fresh.file_menu, "New player's character…"), fill)
    sheet = CHARACTER.read(fresh.workspace.folder / PLAYERS / "Noor.json").value
    assert (sheet.kind, sheet.game, sheet.counters[0].name) == ("player", "other_actions", "Credits")
    assert fresh.document.name == "Noor"

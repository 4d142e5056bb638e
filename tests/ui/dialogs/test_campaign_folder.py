"""A campaign is not started among the user's own files by mistake."""

import pytest
from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog

from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.storage.campaign.folder import CAMPAIGN, CAMPAIGN_FILE


@pytest.fixture
def documents(tmp_path, monkeypatch):
    """The user's Documents, which the chooser is told to accept as it opens."""
    folder = tmp_path / "Documents"
    folder.mkdir()
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(folder))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda _parent, _title, start: start)
    return folder


@pytest.mark.parametrize(
    ("answer", "inside"), [("Use a subfolder “Campaign”", "Campaign"), ("Use “Documents” anyway", "")]
)
def test_choosing_documents_offers_a_subfolder(window, documents, user, answer, inside):
    session = window.session
    user.in_dialog(window.choose_campaign, lambda box: user.press(box, answer))
    assert session.window.workspace.folder == documents / inside


def test_going_back_makes_nothing(window, documents, user):
    user.in_dialog(window.choose_campaign, lambda box: box.reject())
    assert window.session.window is window and not list(documents.iterdir())


def test_a_campaign_that_is_already_there_opens_without_a_question(window, documents):
    CAMPAIGN.write(documents / CAMPAIGN_FILE, Campaign())
    session = window.session
    window.choose_campaign()
    assert session.window.workspace.folder == documents

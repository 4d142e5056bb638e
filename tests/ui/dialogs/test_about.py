from PySide6.QtWidgets import QLabel

from ls_sheet import __version__


def test_about_credits_the_games_and_says_it_is_unofficial(window, user):
    text = user.in_dialog(
        lambda: user.choose(window.help_menu, "About ls-sheet"),
        lambda dialog: " ".join(each.text() for each in dialog.findChildren(QLabel)),
    )
    for expected in (
        __version__,
        "Lights and Shadows",
        "Autres actions",
        "unofficial",
        "PySide6",
        "Lucide (ISC",
    ):
        assert expected in text

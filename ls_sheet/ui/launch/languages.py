"""Puts the program's own words and Qt's into one language."""

import os

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from ls_sheet.wording.language import LANGUAGES, set_language, system_language


def switch_language(choice: str, translator: QTranslator) -> None:
    """`choice` is a language's code, or "system". `translator` is given Qt's own words."""
    code = _system_language() if choice == "system" else choice
    set_language(code)
    QCoreApplication.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if code != "en" and translator.load(f"qtbase_{code}", folder):
        QCoreApplication.installTranslator(translator)


def _system_language() -> str:
    if os.environ.get("LANG") or os.environ.get("LANGUAGE"):
        return system_language()
    # macOS gives a program started from the Finder no locale variables; Qt asks the system itself.
    spoken = (name[:2] for name in QLocale.system().uiLanguages())
    return next((each for each in spoken if each in LANGUAGES), "en")

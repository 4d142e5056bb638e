"""The manual's text. Bold is kept for what the program shows or binds, so all of it can be checked."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from PySide6.QtGui import QAction, QImage, QKeySequence

from ls_sheet.resources import resource
from ls_sheet.ui.dialogs.help.pages import CONTENTS, anchor_of, contents
from ls_sheet.wording.language import LANGUAGES
from tests.stress.computers import make_campaign

ROOT = Path(__file__).parents[3]
MANUAL = resource("manual")
KEY_NAMES = {"Entrée": "Enter", "Maj": "Shift", "Suppr": "Delete", "Échap": "Escape"}
# Lists, fields and the players' screen take these themselves. Their own tests press them.
WIDGET_KEYS = {"Enter", "Tab", "Escape", "Delete", "F2", "F11"}
each_language = pytest.mark.parametrize("code", LANGUAGES)


def read(path):
    return path.read_text(encoding="utf-8")


def pages(code):
    return {path.stem: read(path) for path in (MANUAL / code).glob("*.md")}


def links(text):
    return re.findall(r"\]\(([^)]+)\)", text)


def bold(code):
    return {" ".join(each.split()) for text in pages(code).values() for each in text.split("**")[1::2]}


def plain(text):
    return " ".join(text.replace("&", "").split())


def key_of(text):
    """A key's English name, or None for any other text."""
    key = "+".join(KEY_NAMES.get(part, part) for part in text.split("+"))
    return key if key in WIDGET_KEYS or re.fullmatch(r"F\d+|(Ctrl|Alt|Shift)\+\S+", key) else None


def test_both_languages_have_the_same_pages_built_in_the_same_way():
    def outline(text):
        rows = len(re.findall(r"^\|", text, re.MULTILINE))
        targets = [re.sub(r"#.*|\.\./\w+/", "", link) for link in links(text)]
        return re.findall(r"^#+ ", text, re.MULTILINE), rows, targets

    french, english = ({name: outline(text) for name, text in pages(code).items()} for code in ("fr", "en"))
    assert french == english


@each_language
def test_the_contents_list_every_page_under_its_own_title(code):
    titles = {name: text.splitlines()[0] for name, text in pages(code).items() if name != CONTENTS}
    assert {page: f"# {title}" for title, page in contents(code) if page} == titles


def test_every_link_of_the_manual_the_docs_and_the_readme_resolves():
    broken = []
    for path in (*MANUAL.rglob("*.md"), *(ROOT / "docs").glob("*.md"), ROOT / "README.md"):
        for link in links(read(path)):
            name, _, anchor = link.partition("#")
            target = (path.parent / name).resolve() if name else path
            headings = (
                re.findall(r"^#+ (.+)$", read(target), re.MULTILINE) if anchor and target.is_file() else []
            )
            # A build carries the manual, and none of the other pages.
            is_carried = target.is_relative_to(MANUAL.resolve()) or not path.is_relative_to(MANUAL)
            if not (target.exists() and is_carried and anchor in ("", *map(anchor_of, headings))):
                broken.append((path.name, link))
    assert broken == []


@each_language
def test_the_pictures_are_all_used_and_small(qapp, code):
    used = {MANUAL / code / link for text in pages(code).values() for link in links(text) if ".png" in link}
    assert used and used == set((MANUAL / code / "pictures").iterdir())
    for path in used:
        assert QImage(path).format() == QImage.Format.Format_Indexed8
        assert path.stat().st_size < 80_000


@each_language
def test_the_labels_that_it_names_are_the_programs(code):
    with resource("translations", "fr.po").open("rb") as file:
        texts = [each.id if code == "en" else each.string for each in read_po(file)]
    shown = {plain(text) for text in texts if isinstance(text, str)}
    named = {each for each in bold(code) if "›" not in each and not key_of(each)}
    assert named and named - shown == set()


@each_language
def test_the_menu_entries_that_it_names_exist_with_their_keys(launch, copy_of, qtbot, tmp_path, code):
    make_campaign(tmp_path / "campaign", ["Maëlle"])
    (tmp_path / "campaign" / "players" / "ls-sheet-table").mkdir(exist_ok=True)
    entries, bound = {}, set()
    for path in (copy_of("garde"), tmp_path / "campaign"):
        window = launch(path, language=code)
        if path.is_dir():
            qtbot.waitUntil(lambda window=window: window.table is not None)
        for menu in window.menuBar().actions():
            for action in menu.menu().actions():
                name = f"{plain(menu.text())} › {plain(action.text())}"
                entries.setdefault(name, set()).update(action.shortcuts())
        bound.update(key for action in window.findChildren(QAction) for key in action.shortcuts())

    named = {each for each in bold(code) if "›" in each}
    assert named and named - entries.keys() == set()
    keys = {key_of(each) for each in bold(code)} - {None} - WIDGET_KEYS
    assert keys and {key for key in keys if QKeySequence(key) not in bound} == set()
    text = " ".join(" ".join(pages(code).values()).split())
    in_sentences = re.findall(r"\*\*(\w+ › [^*]+)\*\* \(\*\*([^*]+)\*\*\)", text)
    in_tables = [pair[::-1] for pair in re.findall(r"\| \*\*([^*]+)\*\* \| \*\*(\w+ › [^*]+)\*\*", text)]
    assert in_sentences and in_tables
    pairs = (*in_sentences, *in_tables)
    assert [(name, key) for name, key in pairs if QKeySequence(key_of(key)) not in entries[name]] == []

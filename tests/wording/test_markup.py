import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextDocument

from ls_sheet.wording.markup import MARKUPS, bold, bullets, escape, lines_of, one_line, title

HOSTILE = [
    "<b>Zoé</b> [url=x] **Cie** @everyone",
    "# Title\n## Other\n-# small\n> quote\n>>> all",
    "- one\n+ two\n* three\n1. four\n2) five\n   - six",
    "over\n===\nunder\n---",
    "[a](http://x.example) ![b](c) <http://x.example> https://x.example www.x.example a@x.example",
    "`code` ```block``` ~~gone~~ ||spoiler|| __under__ _it_ :smile: &amp; &#60; \\* C:\\",
    "first\n\n    indented\n\tby a tab",
    "a | b\n--|--\n1 | 2",
    "[ref]: http://x.example\n<!-- hidden --> <script>x</script> <@123> <#4> @here",
]
syntax = st.text(alphabet="ab1 \n\t*_#>-+=.[]()<>!`~|\\&;:@/", max_size=30)


def visible(text):
    return text.replace("\u200b", "").split()


def rendered(markdown):
    document = QTextDocument()
    document.setMarkdown(markdown)
    return document


def assert_markdown_shows(text):
    document = rendered(escape(text, "markdown"))
    assert visible(document.toPlainText()) == text.split()
    assert not re.search(r"<(a|h\d|ul|ol|table|hr|img|pre|span)\b", document.toHtml())


@pytest.mark.parametrize("text", HOSTILE)
def test_a_markdown_reader_shows_the_text_with_no_styling(qapp, text):
    assert_markdown_shows(text)


@given(syntax)
def test_any_text_survives_markdown(qapp, text):
    assert_markdown_shows(text)


@given(syntax.filter(str.strip))
def test_any_name_survives_in_titles_bold_and_lists(qapp, text):
    for marked in (title(text, "markdown"), bold(text, "markdown"), bullets([(0, text)], "markdown")):
        assert visible(rendered(marked).toPlainText()) == text.split()


@pytest.mark.parametrize("text", HOSTILE)
def test_bbcode_leaves_no_tag_link_or_entity(text):
    escaped = escape(text, "bbcode")
    assert not re.search(r"[\[<][/\w*!@#]|://|www\.\w|&#?\w+;", escaped)
    assert visible(escaped) == text.split()


@pytest.mark.parametrize("markup", ["text", "markdown", "bbcode"])
@pytest.mark.parametrize("write", [escape, bold, title])
def test_nobody_is_pinged(markup, write):
    assert not re.search(r"@[\w&!]", write("@everyone a@here @Léa <@123> <@&4>", markup))


def test_plain_text_is_otherwise_left_as_it_is():
    text = "<b>Zoé</b> [url=x] **Cie** zoe@example.org 3 @ 5"
    assert escape(text, "text") == text


def test_markdown_keeps_line_breaks():
    assert escape("one\ntwo\n\nthree", "markdown") == "one  \ntwo\n\nthree"


@pytest.mark.parametrize("markup", MARKUPS)
def test_ordinary_words_need_no_escapes(markup):
    text = "Maëlle d'Orvède: 1D20 sf.19+ (12 + 3), Tom & Jerry!"
    assert escape(text, markup) == text


def test_controls_and_spare_blank_lines_go():
    assert lines_of("\n\na\x1b\u202e\r\n\n\n\nb\n\n") == ["a", "", "b"]
    assert one_line(" a\n\nb ") == "a b"

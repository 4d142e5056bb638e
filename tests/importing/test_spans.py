"""Every character of a text is either read or shown as unread, and nothing that is not read is lost."""

import random
import re

from hypothesis import given
from hypothesis import strategies as st

from ls_sheet.importing.building.reading import read_characters
from ls_sheet.importing.grammar.gear import GearReader
from ls_sheet.importing.grammar.lists import list_lines
from ls_sheet.importing.grammar.pieces import spans_of
from ls_sheet.importing.grammar.scores import ScoreReader
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.sources.opening import open_text
from ls_sheet.messages import UserError
from ls_sheet.wording.language import say
from tests.stress import marked_texts
from tests.stress.markers import Markers

WORDS = (
    *(
        "FOR",
        "PV",
        "Moral",
        "Épée",
        "Musique",
        "Zorglub",
        "Aude",
        "dague",
        "flèches",
        "de",
        "la",
        "et",
        "ou",
        "sur",
    ),
    *(
        "Compétences",
        "Armes",
        "Inventaire",
        "Notes",
        "Secret",
        "Nom",
        "Race",
        "Défense",
        "dégâts",
        "kg",
        "pa",
        "x",
    ),
    *("12", "3", "1789", "1,5", "+2", "-1", "1D8", "2d6+1", "%", "é", "🐉", "?", "!", "<", "@", "\\"),
    *",,,;::()/-.|",
    *("\n", "\n", "\n", "\n\n", "\n- ", "\n  ", "\t"),
)
TEXTS = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(("", " ", " ", " "))), max_size=30).map(
    lambda pairs: "".join(word + gap for word, gap in pairs)
)
# What only parts or links the pieces: no span needs to hold it.
PUNCTUATION = re.compile(r"(?:[\s,;:.()/|+>\\=•·–_-]|(?<![^\W\d])(?:et|ou)(?![^\W\d]))*")
MARKUP = re.compile(r"\[/?[a-z]+(?:=\w+)?\]|\[?\*? ?\]|\[|\*\]|\*+|#+ |<!--|-->")


def outside(text, spans):
    letters = list(text)
    for start, end, _ in spans:
        letters[start:end] = " " * (end - start)
    return "".join(letters)


@given(TEXTS, st.sampled_from((fields.SKILLS, fields.WEAPONS, fields.ITEMS)))
def test_a_list_is_covered_by_its_pieces(text, listed_in):
    lines = list_lines(text)
    pieces = (ScoreReader() if listed_in == fields.SKILLS else GearReader(listed_in)).lines(lines)
    bullets = [(each.start, each.end, "read") for line in lines for each in line.bullet]
    assert PUNCTUATION.fullmatch(outside(text, [*spans_of(pieces), *bullets]))


def check_block(text):
    try:
        source = open_text(text)
    except UserError:
        return
    found = read_characters(source, campaign="both")
    if not source.text or found.problems:
        return
    assert PUNCTUATION.fullmatch(MARKUP.sub("", outside(text, found.spans)))
    kept = " ".join([*(each.secret for each in found.characters), *map(say, found.warnings)])
    for start, end, role in found.spans:
        lost = [word for word in re.findall(r"[^\W_]+", text[start:end]) if word not in kept]
        assert role != "unread" or not lost or "…" in kept
    assert found.warnings or all(role != "unread" for _, _, role in found.spans)


@given(TEXTS)
def test_a_stat_block_is_covered_by_its_spans_whatever_follows_its_scores(text):
    check_block("Bran\nFOR 12, CON 11\n" + text)


def test_blocks_as_players_write_them_are_covered_in_every_markup():
    for seed in range(100):
        for write in (marked_texts.plain_blocks, marked_texts.markdown_blocks, marked_texts.forum_post):
            check_block(write(Markers(random.Random(seed))))


def test_each_piece_has_its_role():
    text = "**Aude** 🐉\nFOR 12, Zorglub 3D4\nBoite. ||Elle ment||"
    spans = sorted(read_characters(open_text(text)).spans)
    roles = {
        role: " ".join(text[start:end] for start, end, own in spans if own == role) for _, _, role in spans
    }
    assert roles == {
        "read": "Aude 🐉 FOR 12",
        "unread": "Zorglub 3D4",
        "prose": "Boite.",
        "secret": "Elle ment",
    }

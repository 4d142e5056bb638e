import base64
from itertools import combinations

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import QBuffer, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QApplication

from ls_sheet.messages import UserError
from ls_sheet.rules.games import GAMES
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.character import CHARACTERISTICS, Armour, Character, SavedRoll, Skill
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.printing import output
from ls_sheet.ui.printing.cards import card_pages
from ls_sheet.ui.printing.devices import print_pages
from ls_sheet.ui.printing.flow import MARGIN
from ls_sheet.ui.printing.ink import PAGE_HEIGHT, PAGE_WIDTH, Text, text_width
from ls_sheet.ui.printing.sheet import blank_pages, sheet_pages
from ls_sheet.wording.language import set_language

pytestmark = pytest.mark.usefixtures("qapp")
RULES = default_rules()
LONG = "Wm " * 66


def skills(count):
    return tuple(Skill(f"Skill{index:03}", index % 30) for index in range(count))


def holds(text, phrase):
    """Spaces aside, because pypdf guesses where they are, and with a fixed-width font puts some inside words."""
    return "".join(phrase.split()) in "".join(text.split())


def texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def picture(kind):
    image = QImage(40, 60, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    buffer = QBuffer()
    image.save(buffer, kind)
    return base64.b64encode(buffer.data().data()).decode()


@pytest.fixture
def printed(tmp_path):
    def write(character, rules=RULES):
        output.write_sheet_pdf(character, rules, tmp_path / "sheet.pdf")
        return tmp_path / "sheet.pdf"

    return write


@pytest.mark.parametrize(
    ("language", "heading"), [("en", "Difficulty table"), ("fr", "Tableau des difficultés")]
)
def test_a_usual_character_is_one_a4_page_of_real_text(sheet, printed, language, heading):
    set_language(language)
    maelle = sheet("maelle")
    usual = replace(
        maelle,
        characteristics=dict.fromkeys(CHARACTERISTICS, 10),
        skills=maelle.skills + skills(20),
        notes="A <b>fine</b> flautist.\n" * 6,
        portrait=picture("PNG"),
    )
    path = printed(usual)
    (text,) = texts(path)
    for expected in (
        "Maëlle d'Orvède",
        "Rivière de diamants",
        "1D20 sf.19+",
        "A <b>fine</b> flautist",
        heading,
    ):
        assert holds(text, expected)
    box = PdfReader(path).pages[0].mediabox
    assert (round(box.width), round(box.height)) == (595, 842)


def words_on(pages):
    return {mark.text for page in pages for mark in page if isinstance(mark, Text)}


def test_paper_has_the_gear_and_the_counters_and_one_game(data):
    aldric = CHARACTER.read(data / "screens" / "aldric.json").value
    own, other = (words_on(sheet_pages(replace(aldric, game=game), RULES)) for game in list(GAMES)[:2])
    assert own & other >= {"17/24", "Or", "31", "Flèches", "30", "0.1", "3 torches, une gourde", "Camille"}
    assert own - other >= {"Difficulty table", "Pistage", "Force"} and other - own >= {"Bvit", "Tir", "Moral"}
    assert any("sf.19+" in text for text in own), "the gear's weight counts"
    assert any("1D8+2" in text for text in words_on(card_pages([aldric], RULES)))


@pytest.mark.parametrize("game", GAMES)
def test_a_blank_sheet_is_one_page_with_no_figure_filled_in(game):
    (page,) = blank_pages(game, RULES)
    found = words_on([page])
    assert found >= {"Name", "HP", "XP", "Equipment", "Notes"}
    assert ("Force" in found, "Bagi" in found) == (game != "other_actions", game != "lights_and_shadows")
    assert not found & {"0", "+0", "10", "50"} and not any("(0)" in text for text in found)


def test_a_long_sheet_flows_with_nothing_lost(sheet, printed):
    notes = " ".join(f"word{index:04}" for index in range(1500)) + "\n" * 500 + "The end"
    pages = texts(printed(replace(sheet("maelle"), skills=skills(150), notes=notes)))
    whole = " ".join(pages)
    assert all(whole.count(f"Skill{index:03}") == 1 for index in range(150))
    assert all(f"word{index:04}" in whole for index in range(1500))
    assert holds(pages[0], "Difficulty table")
    assert holds(pages[-1], "The end")
    assert all("Skill" in page or "word" in page for page in pages)


def test_empty_lines_never_start_a_page():
    for lines in range(20, 45):
        character = Character(name="Ada", equipment="rope\n" * lines)
        last = sheet_pages(character, RULES)[-1]
        assert any(isinstance(mark, Text) and mark.text == "rope" for mark in last)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("lay_out", [sheet_pages, lambda each, rules: card_pages([each] * 2, rules)])
def test_extreme_values_stay_on_the_page_and_apart(lay_out, language):
    set_language(language)
    leaf = Skill(LONG, -9999)
    character = Character(
        name=LONG,
        tags=(LONG,) * 5,
        characteristics={LONG: -9999, "Force": 1},
        skills=(Skill("W" * 200, -9999, None, (Skill(LONG, -9999, None, (leaf,)),)), *skills(400)),
        action_skills={LONG: 9999},
        armour=Armour(-9999, {LONG: 9999}),
        identity={LONG: LONG},
        counters=(Counter(LONG, -999_999_999, 999_999_999),) * 5,
        items=(Item(LONG, 9999, 9998.1234, "worn", 9999, 9999, damage="1D6+" * 49 + "1"),) * 2,
        saved_rolls=(SavedRoll(LONG, "1D6+" * 49 + "1"),),
        notes="x" * 900 + " \U0001f3b2" * 9,
        portrait=picture("JPEG"),
    )
    inside = QRectF(MARGIN - 1, MARGIN - 1, PAGE_WIDTH - 2 * MARGIN + 2, PAGE_HEIGHT - 2 * MARGIN + 10)
    for page in lay_out(character, replace(RULES, difficulty_limits=tuple(range(20, 8, -1)))):
        boxes = [
            (QRectF(mark.left(), mark.y, text_width(mark.text, mark.style), mark.style.size), mark.text)
            for mark in page
            if isinstance(mark, Text) and mark.text
        ]
        assert [text for box, text in boxes if not inside.contains(box)] == []
        assert [
            (one[1], other[1]) for one, other in combinations(boxes, 2) if one[0].intersects(other[0])
        ] == []


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_the_portrait_is_printed(printed, kind):
    page = PdfReader(printed(Character(name="Ada", portrait=picture(kind)))).pages[0]
    assert len(page["/Resources"]["/XObject"]) == 1


@pytest.mark.parametrize("garbage", ["é", "abc", "AAAA", base64.b64encode(b"\x89PNG and no more").decode()])
def test_a_garbled_portrait_is_left_out(printed, garbage):
    path = printed(Character(name="Ada", portrait=garbage))
    assert "Ada" in texts(path)[0]
    assert not PdfReader(path).pages[0]["/Resources"].get("/XObject")


def test_house_rules_reach_the_table_and_the_formulas(sheet, printed):
    rules = replace(RULES, difficulty_limits=(18, 13), jump_bands=(2, 7, 12), legendary_threshold=-5)
    (text,) = texts(printed(sheet("maelle"), rules))
    assert all(holds(text, part) for part in ("1D20 sf.13+", "3–7 hanging on", "legendary"))
    assert "x3" not in text


def test_cards_share_pages_and_none_is_split(sheet, tmp_path):
    guards = [replace(sheet("garde"), name=f"Guard{index:02}", notes=f"End{index:02}") for index in range(25)]
    output.write_cards_pdf(guards, RULES, tmp_path / "cards.pdf")
    pages = texts(tmp_path / "cards.pdf")
    assert pages[0].count("Guard") >= 6
    for index in range(25):
        (page,) = (page for page in pages if f"Guard{index:02}" in page)
        assert f"End{index:02}" in page


def test_no_cards_is_an_error_rather_than_a_blank_page(tmp_path):
    with pytest.raises(UserError, match="at least one"):
        output.write_cards_pdf([], RULES, tmp_path / "cards.pdf")
    assert not list(tmp_path.iterdir())


def test_a_printer_gets_the_pages_asked_for_on_its_own_paper(tmp_path):
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    printer.setPageRanges(QPageRanges.fromString("2"))
    print_pages(sheet_pages(Character(name="Ada", skills=skills(200)), RULES), printer)
    (text,) = texts(tmp_path / "printed.pdf")
    assert "Page 2 of 3" in text


@pytest.mark.parametrize(
    ("preview", "subject", "pages"),
    [
        (output.preview_sheet, Character(name="Ada", skills=skills(200)), 3),
        (output.preview_cards, [Character(name="Ada")], 1),
    ],
)
def test_the_preview_shows_every_page(preview, subject, pages):
    counts = []

    def look():
        dialog = QApplication.activeModalWidget()
        counts.append(dialog.findChild(QPrintPreviewWidget).pageCount())
        dialog.reject()

    QTimer.singleShot(0, look)
    preview(None, subject, RULES)
    assert counts == [pages]


def test_weapons_powers_and_descriptions_each_have_a_block(tmp_path):
    character = Character(
        name="A",
        game="lights_and_shadows",
        skills=(Skill("Épée", 14, description="Lames droites"),),
        items=(Item("Lame", damage="1D8", skill="Épée", blocks=6),),
        saved_rolls=(SavedRoll("Soin", cost="mana -2", description="Referme les plaies"),),
    )
    output.write_sheet_pdf(character, RULES, tmp_path / "a.pdf")
    (page,) = texts(tmp_path / "a.pdf")
    assert holds(page, "Weapons Score Damage Defence Lame 14 1D8 blocks 6")
    assert holds(page, "Powers Soin cost mana -2 Referme les plaies")
    assert holds(page, "Descriptions Épée Lames droites")


@pytest.mark.parametrize(
    ("scores", "line"),
    [
        (
            {"game": "lights_and_shadows", "skills": (Skill("Hache", 14),)},
            "Crit. ≤ 1 · Spec. ≤ 2 · Fumble 28+",
        ),
        ({"game": "other_actions", "action_skills": {"Hache": 3}}, "+3"),
    ],
)
def test_a_weapon_s_own_skill_is_printed_once(scores, line):
    character = Character(name="A", items=(Item("Hache", damage="1D8", skill="Hache"),), **scores)
    marks = [each for page in sheet_pages(character, RULES) for each in page if isinstance(each, Text)]
    lines = [each.text.replace("\u00a0", " ") for each in marks]
    assert lines.count("Hache") == 2, "Among the weapons, and in the gear."
    assert "damage 1D8" in lines, "The gear does not name the skill again."
    assert line in lines

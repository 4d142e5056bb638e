from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.rolling.outcomes import success_chance
from ls_sheet.rules.sheet.character import Character, SavedRoll, Skill, State
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.rules.sheet.notebook import NotePage
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.wording.numbers import percent
from ls_sheet.wording.phone import phone_page
from ls_sheet.wording.weapons import weapon_lines

MARKUP = '"><script>x</script><img src=//a>&amp;'
RULES = default_rules()


class Page(HTMLParser):
    """The tags and the texts of a page, as they show with one row of the difficulty table chosen."""

    def __init__(self, html, row=0):
        super().__init__()
        self.tags, self.texts, self._row, self._is_hidden = set(), [], row, False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        kind = dict(attributes).get("class", "")
        self._is_hidden = kind.startswith("by-row") and kind != f"by-row r{self._row}"

    def handle_data(self, text):
        self.texts += [] if self._is_hidden else [text]

    def after(self, text, count):
        return self.texts[self.texts.index(text) + 1 :][:count]


def test_markup_stays_text_wherever_it_is_typed():
    sheet = Character(
        name=MARKUP,
        tags=(MARKUP,),
        identity={MARKUP: MARKUP},
        characteristics={MARKUP + "c": 3},
        skills=(Skill(MARKUP, 12, description=MARKUP),),
        action_skills={MARKUP + "a": 1},
        action_descriptions={MARKUP + "a": MARKUP},
        counters=(Counter(MARKUP),),
        items=(Item(MARKUP, damage="1D6", skill=MARKUP, description=MARKUP), Item("B", inside=MARKUP)),
        states=(State("custom", name=MARKUP, value=1),),
        saved_rolls=(SavedRoll(MARKUP, description=MARKUP, cost=MARKUP),),
        equipment=MARKUP,
        notes=MARKUP,
        pages=(NotePage(MARKUP, MARKUP),),
        portrait="iVBOR" + MARKUP,
    )
    html = phone_page(sheet, RULES)
    assert Page(html).tags.isdisjoint({"script", "img", "a", "link"}) and "url(" not in html
    assert sum(MARKUP in text for text in Page(html).texts) >= 20


@pytest.mark.parametrize("row", range(len(RULES.difficulty_limits)))
def test_each_row_shows_the_chances_that_the_window_gives_there(row):
    sheet = Character(
        name="A",
        skills=(Skill("Arc", 19),),
        items=(Item("Arc long", damage="1D6", skill="Arc"),),
        saved_rolls=(SavedRoll("Trait", action="test", inputs={"skill": "Arc"}),),
        states=(State("custom", name="Nuit", value=-2),),
    )
    tired = with_criterion(sheet, "fatigue", value=10 * row + 1)
    chance = percent(success_chance(ACTIONS["test"].plan([tired], RULES, {"skill": "Arc"}).check.odds()), 0)
    page = Page(phone_page(sheet, RULES), row)
    assert page.after("Arc", 2) == ["19", chance]
    assert page.after("Arc long", 3)[1:] == ["19", chance] and page.after("Trait", 2)[1] == chance


def test_a_roll_high_test_is_worked_out_against_several_targets():
    sheet = Character(name="A", game="other_actions", action_skills={"Tir": 4})
    told = Page(phone_page(sheet, RULES)).after("Tir", 2)[1].replace("\u00a0", " ")
    assert "45 % against 15 · 20 % against 20" in told


def test_the_command_writes_it_without_secret_states(cli, tmp_path, sheet):
    secret = State("custom", name="Maudite", value=-1, secret=True)
    CHARACTER.write(tmp_path / "a.json", replace(sheet("maelle"), states=(secret,)))
    assert cli("export", tmp_path / "a.json", tmp_path / "a.HTML").status == 0
    html = (tmp_path / "a.HTML").read_text(encoding="utf-8")
    assert "Rivière de diamants" in Page(html).texts and "Maudite" not in html


def test_a_weapon_has_its_score_damage_and_defence_together_even_on_a_fallen_sheet():
    sheet = Character(
        name="A",
        hit_points=5,
        skills=(Skill("Épée", 14), Skill("Arc", 9), Skill("Esquive", 8)),
        items=(
            Item("Lame", damage="1D8", skill="Épée", blocks=6),
            Item("Arc", damage="1D6", skill="Arc", ammunition="Flèches"),
            Item("Flèches", 12),
            Item("Coffre", place="stored"),
            Item("Dague", damage="1D4", skill="Épée", inside="Coffre"),
        ),
    )
    lines = weapon_lines(with_criterion(sheet, "health", value=9), RULES)
    assert [(*line[:4], line.ammunition) for line in lines] == [
        ("Lame", "14", "1D8", "blocks 6", ""),
        ("Arc", "9", "1D6", "", "Flèches ×12"),
        ("Esquive", "8", "", "dodges", ""),
    ]

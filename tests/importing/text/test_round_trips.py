"""What we post or export comes back as it was."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from ls_sheet.importing.building.reading import read_characters
from ls_sheet.importing.sources.opening import open_file, open_text
from ls_sheet.importing.tables.roster_table import roster_table
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Armour, Bonuses, Character, SavedRoll, Skill, State
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.rules.sheet.notebook import NotePage
from ls_sheet.storage.disk.spreadsheets import write_table
from ls_sheet.storage.json.codec import encode
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.text import tidy_name
from ls_sheet.wording.language import say, set_language
from ls_sheet.wording.markup import MARKUPS
from ls_sheet.wording.post_parts import post_parts
from ls_sheet.wording.powers import shown_powers
from ls_sheet.wording.sheet_post import sheet_post
from tests.bundled import bundled_npcs

FULL = Character(
    name="Zoé [b]*la* #1",
    identity={"player": "Léa", "age": "19", "Devise": "Vite : et bien"},
    tags=("barde, ville", "a_b"),
    characteristics={"Force": 12, "Charisme": 14, "Moral": 3},
    skills=(
        Skill("Escalade", 13, description="Murs : *tout*\n\n- Objet : Tente\nNotes"),
        Skill("Lire/écrire", -2),
        Skill("Niveau", 4),
        Skill("Secret", 7),
        Skill("Métal", 8, "material", (Skill("Or", 3),)),
        Skill("Bijoux", 7, "object", (Skill("Colliers", 4, None, (Skill("Rivière (3 rangs)", 5),)),)),
    ),
    bonuses=Bonuses(speed=3, agility=-1),
    action_skills={"climbing": 2, "Esquive": 3},
    action_bonuses={"Esquive": "agility"},
    action_descriptions={"climbing": "À mains nues", "Esquive": "Vite"},
    athletics_level=2,
    moral=15,
    water_breathing=True,
    armour=Armour(-1, {"Tête": 2}),
    hit_points=20,
    faint_threshold=6,
    defence="Heaume",
    terrifying=True,
    public_name="La barde : voilée",
    counters=(Counter("Or", 12_500), Counter("Dette 2", -4), Counter("Mana", 5, 10, refills=True)),
    items=(
        Item("Arc, court (if)", 1, 1.25, skill="Métal/Or", damage="1D6 + Force", ammunition="20 flèches"),
        Item("20 flèches", 30, 0.1),
        Item("Broigne — usée", 1, 6.5, "worn", 7, 3),
        Item("Heaume", 0, 2.0, "carried", 4, 1, blocks=0),
        Item("Grenade", damage="3D6", sure_hit=True),
        Item("Potion", 2, effect="pv +1d6+2, -Empoisonné"),
        Item("Tente", place="stored"),
        Item("Piquets", 8, 0.1, inside="Tente"),
        Item("Piquets", 2, description="Tordus · dans [b]Tente", inside="Piquets"),
    ),
    states=(State("winded"), State("custom", 3, -4, name="Obscurité", only=("Vue", "fright"))),
    saved_rolls=(
        SavedRoll("Soin : rapide", "2D6+1"),
        SavedRoll("Vision — nocturne", description="Dans le *noir*\nseulement"),
        SavedRoll(
            "Éclair",
            action="test",
            inputs={"skill": "Métal/Or", "modifier": "-2"},
            cost="mana -3, -1 Piquets",
            effect="coup 2d6*2, +Sonné -1 2 tours",
            aimed=True,
        ),
        SavedRoll("Ouvrir", action="lockpick", inputs={"target": "15", "modifier": "2"}),
        SavedRoll("Méditer", "1D6", effect="mana +1d4"),
    ),
    equipment="Corde\nForce 3",
    notes="Compétences\n\nÉpée 18, **fort** [i]très[/i] :)\n  - Secret : aucun\nNom : Zoé",
)
FULL = with_criterion(with_criterion(FULL, "health", value=23, step=8), "load", value=2)


def essence(sheet):
    """Without ids, the portrait, or the difference between 0 and no action skill."""

    def without_ids(value):
        if isinstance(value, list):
            return [without_ids(each) for each in value]
        if isinstance(value, dict):
            return {key: without_ids(each) for key, each in value.items() if not key.endswith("id")}
        return value

    rolls = tuple(shown_powers(sheet))
    scores = {(each.is_characteristic, each.names): (each.scores, each.craft) for each in abilities(sheet)}
    plain = replace(sheet, portrait="", skills=(), saved_rolls=rolls, action_skills=sheet.all_action_skills())
    return without_ids(encode(plain, terse=True)) | {"scores": scores}


def shown_in_post(sheet):
    blank = Character(name="A")
    hidden = {
        "both": (),
        "lights_and_shadows": (
            "bonuses",
            "action_skills",
            "athletics_level",
            "moral",
            "armour",
            "water_breathing",
        ),
        "other_actions": ("characteristics", "skills", "difficulty"),
    }[sheet.game]
    shown = replace(sheet, **{name: getattr(blank, name) for name in hidden})
    return with_criterion(shown, "health", value=sheet.difficulty.health.value) if sheet.hit_points else shown


@pytest.fixture
def sheets(data, tmp_path):
    files = [*sorted((data / "sheets").glob("*.json")), *sorted((data / "gear").glob("*.json"))]
    return [FULL, *(CHARACTER.read(path).value for path in files), *bundled_npcs()]


def pasted(text):
    found = read_characters(open_text(text), campaign="both")
    assert (list(map(say, found.warnings)), [each.secret for each in found.whole() if each.secret]) == (
        [],
        [],
    )
    return [each.character for each in found.characters]


@pytest.mark.parametrize("markup", MARKUPS)
@pytest.mark.parametrize(("written", "read"), [("fr", "en"), ("en", "fr")])
def test_posts_come_back_alone_or_one_after_another(sheets, markup, written, read):
    set_language(written)
    posts = [sheet_post(sheet, default_rules(), markup) for sheet in sheets]
    set_language(read)
    for sheet, back in zip(sheets, pasted("\n\n".join(posts)), strict=True):
        assert essence(back) == essence(shown_in_post(sheet))
    assert essence(*pasted(posts[0])) == essence(FULL)


def test_the_saved_rolls_of_a_post_of_release_2_come_back():
    post = sheet_post(FULL, default_rules(), "text")
    assert "Powers and rolls" in post
    assert essence(*pasted(post.replace("Powers and rolls", "Saved rolls"))) == essence(FULL)


def test_a_post_copied_from_the_screen_has_lost_its_markup_but_comes_back(sheet):
    lines = sheet_post(sheet("maelle"), default_rules(), "text").splitlines()
    (back,) = pasted("\n".join(line for line in lines if line.strip("=-")))
    assert essence(back) == essence(sheet("maelle"))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize(("written", "read"), [("fr", "en"), ("en", "fr")])
def test_an_export_comes_back_whole(sheets, tmp_path, suffix, written, read):
    sheets += [Character(name=name, kind="npc") for name in ("007", "Total", "LES GARDES", "Nom", "=1+1")]
    set_language(written)
    write_table(tmp_path / f"out{suffix}", roster_table(sheets, say))
    set_language(read)
    found = read_characters(open_file(tmp_path / f"out{suffix}"), campaign="both")
    assert list(map(say, found.warnings)) == []
    for sheet, back in zip(sheets, found.whole(), strict=True):
        assert essence(back.character) == essence(sheet)


def test_a_secret_state_is_neither_posted_nor_exported():
    cursed = Character(name="A", states=(State("custom", name="Maudit", secret=True),))
    assert "Maudit" not in sheet_post(cursed, default_rules(), "text") + str(roster_table([cursed], say))


def test_a_post_shows_its_own_game_alone():
    one, other = (
        sheet_post(replace(FULL, game=game), default_rules(), "text")
        for game in ("lights_and_shadows", "other_actions")
    )
    assert [
        ("Bvit" in post, "Die in force" in post, "Métal (material)" in post) for post in (one, other)
    ] == [
        (False, True, True),
        (True, False, False),
    ]
    assert "Santé 23 (x3) · Fatigue 0 (x1) · Portées 13 (x2) · Armures 7 (x1)\nSanté (step) 8" in one
    assert all("Hit points −3/20" in post and "- Tente — ×1 · stored" in post for post in (one, other))


_NAME = st.text(st.sampled_from("aé 1,;:/\\()[]*_#-+'\"|x"), max_size=8).map(tidy_name).filter(bool)


@given(_NAME, _NAME, _NAME, st.sampled_from(list(MARKUPS)))
@example("a", "a", "-", "text")
@example("a", "a", "- a", "bbcode")
def test_any_name_survives_a_post(skill, item, characteristic, markup):
    sheet = Character(
        name="A", characteristics={characteristic: 2}, skills=(Skill(skill, 1),), items=(Item(item),)
    )
    assert essence(*pasted(sheet_post(sheet, default_rules(), markup))) == essence(sheet)


@pytest.mark.parametrize("markup", ["text", "markdown"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_sheet_posted_in_parts_comes_back_without_their_numbers(markup, gap):
    skills = tuple(Skill(f"Art {'é' * (1 + at % 40)} {chr(97 + at // 40)}", at % 20) for at in range(90))
    sheet = replace(FULL, skills=FULL.skills + skills, notes="Une longue histoire.\n" * 120)
    post = sheet_post(sheet, default_rules(), markup)
    parts = post_parts(post, markup)
    whole, joined = (read_characters(open_text(text)) for text in (post, gap.join(parts)))
    (expected,), (found,) = (each.whole() for each in (whole, joined))
    assert len(parts) > 2 and not joined.warnings
    assert found.character.notes.split() == sheet.notes.split()
    assert essence(replace(found.character, notes="")) == essence(replace(expected.character, notes=""))


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("markup", list(MARKUPS))
def test_the_notebook_comes_back_page_by_page(markup, language):
    set_language(language)
    pages = (
        NotePage("Le gué : *nord*", "Trois pierres.\n\nNotes\n  - Force 12\nCarnet : perdu"),
        NotePage("Vide"),
        NotePage("Notes", "[b]Aldric[/b] ment"),
    )
    sheet = replace(FULL, notes="Première page", pages=pages)
    (found,) = pasted(sheet_post(sheet, default_rules(), markup))
    assert (found.notes, found.pages) == ("Première page", pages)


PAGES = (
    NotePage("=Le gué", "\n  Trois pierres.\n\n(MJ : aucun)\n"),
    NotePage("-"),
    *(NotePage(f"Jour {day}", "x" * 4000) for day in range(10)),
    NotePage("Jour 1", "Encore"),
)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize(("written", "read"), [("fr", "en"), ("en", "fr")])
def test_notebooks_come_back_from_an_export(tmp_path, suffix, written, read):
    sheets = [replace(FULL, pages=PAGES[:count]) for count in (1, len(PAGES), 0)]
    set_language(written)
    write_table(tmp_path / f"out{suffix}", roster_table(sheets, say))
    set_language(read)
    found = read_characters(open_file(tmp_path / f"out{suffix}"), campaign="both")
    assert not found.warnings
    assert [essence(each.character) for each in found.whole()] == list(map(essence, sheets))


def test_two_pages_of_one_title_stay_two_in_a_post():
    sheet = replace(FULL, pages=PAGES[3::9])
    assert pasted(sheet_post(sheet, default_rules(), "text"))[0].pages == sheet.pages


def test_a_page_in_a_table_that_is_not_ours_is_prose_for_the_mj():
    text = "Nom;FOR;Page of the notebook 1\nAude;9;Elle ment"
    (found,) = read_characters(open_text(text), campaign="both").whole()
    assert not found.character.pages and "Elle ment" in found.secret


@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_saved_action_is_posted_in_words_and_read_back(language):
    rolls = (
        SavedRoll(
            "Filer", action="opposed", inputs={"skill": "Vue", "against": "Ouïe", "against_score": "11"}
        ),
        SavedRoll("Bond", action="jump", inputs={"run_up": "true"}),
        SavedRoll("Cri", action="free", inputs={"skill": "climbing", "bonus": "agility", "name": "A : b"}),
    )
    set_language(language)
    post = sheet_post(Character(name="Zoé", saved_rolls=rolls), default_rules(), "text")
    assert not any(raw in post for raw in ("=1", "against_score", "true", "climbing", "agility"))
    set_language("en")
    (read,) = read_characters(open_text(post)).whole()
    assert [replace(each, id="") for each in read.character.saved_rolls] == list(rolls)

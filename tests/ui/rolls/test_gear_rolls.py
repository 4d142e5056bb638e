"""Attacks, saved rolls and one game a sheet, in the roll panels and the quick line."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from ls_sheet.rules.actions.usual_rolls import own_roll
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.sheet.character import SavedRoll, Skill
from ls_sheet.rules.sheet.edits import with_entry_changed, with_item_changed, with_skill_changed
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.widgets.banners import Banner
from ls_sheet.wording.rolls import title

from .test_rolls import field, newest, plain


@pytest.fixture
def opened(launch, data, tmp_path):
    """The player's window on some sheets, with the last one in front."""

    def path_of(name):
        path = tmp_path / f"{name}.json"
        CHARACTER.write(path, replace(CHARACTER.read(data / "gear" / path.name).value, states=()))
        return path

    return lambda *names: launch(*map(path_of, names))


@pytest.fixture
def aldric(opened):
    return opened("brigand", "aldric")


def change(window, **changes):
    assert window.document.edit("", lambda sheet: replace(sheet, **changes))


def lines(window, user, text):
    user.type(window.quick_line, text)
    return [line.replace("\u00a0", " ") for line in window.quick_line.completions.stringList()]


def entries(menu):
    menu.aboutToShow.emit()
    return [action.text() for action in menu.actions() if action.isVisible() and action.text()]


def test_an_attack_shows_its_odds_then_hit_and_damage_and_offers_the_gap(aldric, user):
    panel = aldric.roll_panels.open("attack", {"weapon": "Lame de famille"})
    user.pick(panel.company.adder, "Brigand")
    assert plain(panel.preview.outlook) == "Hits 95 % · 5.2 damage to expect · downs the target 33 %"
    user.roll_real(panel.dice_bar, 2, 5)
    assert panel.result_view.verdict.text() == "Critical, 12 damage to come"
    user.press(aldric.blow, "Gap in the armour: 7")
    user.press(aldric.blow, "Take it")
    assert panel.result_view.verdict.text() == "Critical, 7 damage"
    (kept,) = aldric.workspace.journal.rolls
    assert (kept.damage.total, kept.damage.faces, aldric.blow.choices.texts) == (7, [5], [])
    user.roll_real(panel.dice_bar, 10, 5)
    assert newest(aldric).damage.total == 5


def test_one_gesture_attacks_the_same_target_and_spends_an_arrow(aldric, user):
    aldric.document.edit("", lambda sheet: with_item_changed(sheet, 1, ammunition="Flèches"))
    aldric.document.edit("", lambda sheet: with_item_changed(sheet, 2, quantity=1))
    panel = aldric.roll_panels.open("attack")
    user.pick(panel.company.adder, "Brigand")
    user.pick(field(panel, "weapon"), "Arc")
    assert plain(panel.preview.formula).endswith("Flèches: 1 left")
    user.type(aldric.quick_line, "arc c -2", enter=True)
    assert (newest(aldric).subject, newest(aldric).throws[0].goal) == ("Arc court → Brigand du gué", 11)
    assert aldric.document.value.items[2].quantity == 0
    QApplication.processEvents()
    assert [each.text for each in panel.findChildren(Banner)] == ["No “Flèches” left."]
    aldric.workspace.undo_stack.undo()
    assert aldric.document.value.items[2].quantity == 1


def test_an_unused_multiplier_does_not_stick_to_the_next_hit(aldric, user):
    user.roll_real(aldric.roll_panels.open("test", {"skill": "Arc"}).dice_bar, 2)
    user.press(aldric.roll_panels.panel, "Roll the effect ×1.5")
    assert plain(aldric.roll_panels.panel.preview.formula) == "2D6 × 1.5"
    aldric.workspace.roller.set_real_dice(False)
    user.type(aldric.quick_line, "1d8+Force/4 # estoc", enter=True)
    assert (newest(aldric).subject, newest(aldric).throws[0].percent) == ("estoc", 100)


def test_the_other_games_weapon_rolls_high_then_its_damage(opened, user):
    window = opened("kessa")
    change(
        window,
        action_skills={"Tir": 3},
        action_bonuses={"Tir": "agility"},
        items=(Item("Laser", skill="Tir", damage="2D6"),),
    )
    user.type(window.quick_line, "laser", enter=True)
    assert [term.value for term in newest(window).throws[0].terms] == [2, 3]
    user.press(window.roll_panels.panel, "Roll the damage")
    assert (newest(window).action, newest(window).subject, newest(window).throws[0].dice) == (
        "dice",
        "Laser",
        "2D6",
    )


def test_the_panel_recalls_each_skills_bonus(opened, user):
    window = opened("kessa")
    change(window, action_skills={"Tir": 3, "Esquive": 1})
    panel = window.roll_panels.open("free", {"skill": "Tir"})
    user.pick(field(panel, "bonus"), "Bagi")
    user.click(panel.dice_bar.button)
    window.roll_panels.preview("free", {"skill": "Esquive"})
    assert field(panel, "bonus").key() == ""
    user.pick(field(panel, "skill"), "Tir")
    assert field(panel, "bonus").key() == "agility"
    user.pick(field(panel, "bonus"), "None")
    user.click(panel.dice_bar.button)
    assert window.document.value.action_bonuses == {}


def test_eloquence_offers_a_listener_their_roll(opened, user):
    window = opened("brigand", "kessa")
    user.click(window.roll_panels.open("free", {"name": "Éloquence"}).dice_bar.button)
    user.press(window.roll_panels.panel, "A listener's intelligence")
    panel = window.roll_panels.panel
    assert (panel.action.id, panel.roller_name.text()) == ("intelligence", "Brigand du gué")


def test_menus_panels_and_the_quick_line_follow_the_sheets_game(opened, user):
    window = opened("kessa")
    assert window.roll_panels.panel.action.id == "free"
    assert "Test" not in entries(window.roll_panels.panel.title.menu())
    assert "Chase…" in entries(window.scenes_menu) and "Vitesse pursuit…" not in entries(window.scenes_menu)
    change(window, characteristics={"Force": 10})
    assert lines(window, user, "force")[0] == "Strength"
    change(window, game="lights_and_shadows")
    assert entries(window.roll_panels.panel.title.menu()) == [
        "Test",
        "Opposition",
        "Crafting",
        "Attack",
        "Defend",
        "Fainting",
        "Free dice",
    ]
    assert lines(window, user, "force")[0] == "Force  ·  50 %" and "Chase…" not in entries(window.scenes_menu)


def test_on_a_sheet_of_both_games_namesakes_say_which_is_which(aldric, user):
    change(aldric, game="both", skills=(Skill("Climb", 12),))
    assert lines(aldric, user, "climb")[:2] == ["Climb (L&S)  ·  60 %", "Climb (Autres actions)"]
    user.type(aldric.quick_line, "climb", enter=True)
    assert title(newest(aldric)) == "Climb (L&S)"
    assert aldric.roll_panels.open("climb").title.text() == "Climb (Autres actions)"


def test_any_panel_is_saved_and_follows_a_rename(aldric, user):
    panel = aldric.roll_panels.open("test", {"skill": "Arc", "modifier": -4})
    user.choose(panel.saved_button.menu(), "Save “Arc −4” on the sheet")
    aldric.document.edit("", lambda sheet: with_skill_changed(sheet, (1,), name="Tir"))
    aldric.roll_panels.open("moral")
    aldric.roll_panels.open_row(*own_roll(aldric.document.value.saved_rolls[0]))
    assert (newest(aldric).subject, newest(aldric).throws[0].goal) == ("Tir", 9)


def test_a_saved_craft_keeps_its_materials(window, user):
    panel = window.roll_panels.open("craft", {"material": ("Métal/Acier", "Bois")})
    user.choose(panel.saved_button.menu(), "Save “Crafting · Acier, Bois” on the sheet")
    panel.fill({}, afresh=True)
    user.type(window.quick_line, "crafting · ac", enter=True)
    assert newest(window).throws[0].goal == 9


def test_a_saved_roll_of_an_unknown_action_says_so(aldric):
    aldric.roll_panels.open_row(*own_roll(SavedRoll("Sort", action="magie")))
    assert aldric.banners.texts() == ["There is no action “magie”."]


@pytest.mark.parametrize(
    ("text", "shown", "read", "value"),
    [
        (
            "sante +6",
            "Wound of 6  ·  Santé: 7 → 13  ·  hit points 11/24",
            lambda s: s.difficulty.health.value,
            13,
        ),
        (
            "santé −20",
            "Healing of 7  ·  Santé: 7 → 0  ·  hit points 24/24",
            lambda s: s.difficulty.health.value,
            0,
        ),
        ("pv -3", "Wound of 3  ·  Hit points: 17 → 14", lambda s: s.difficulty.health.value, 10),
        ("pv +2", "Healing of 2  ·  Hit points: 17 → 19", lambda s: s.difficulty.health.value, 5),
        ("or -12 Nuit à l’auberge", "Or: 31 → 19  ·  Nuit à l’auberge", lambda s: s.counters[0].value, 19),
        ("or -3 perdus au d6", "Or: 31 → 28  ·  perdus au d6", lambda s: s.counters[0].value, 28),
        ("xp+2+3", "XP: 12 → 17", lambda s: s.counters[1].value, 17),
        ("fleches -1", "Flèches: 30 → 29", lambda s: s.items[2].quantity, 29),
        ("fatigue = 9+6", "Fatigue: 0 → 15", lambda s: s.difficulty.fatigue.value, 15),
        ("portees = 20", "Portées: 14 → 20", lambda s: s.difficulty.load.value, 6),
    ],
)
def test_the_quick_line_shows_a_move_then_makes_it(aldric, user, text, shown, read, value):
    before = read(aldric.document.value)
    assert lines(aldric, user, text)[0] == shown and read(aldric.document.value) == before
    user.type(aldric.quick_line, text, enter=True)
    assert (read(aldric.document.value), aldric.quick_line.text()) == (value, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("fleches -31", "That makes −1"), ("or -1,5", "decimals"), ("sante +6x", "Nothing answers")],
)
def test_a_move_that_cannot_be_made_says_why(aldric, user, text, cause):
    before = aldric.document.value
    user.type(aldric.quick_line, text, enter=True)
    assert cause in aldric.banners.texts()[0]
    assert (aldric.document.value, aldric.quick_line.text()) == (before, text)


@pytest.mark.parametrize("purse", ["Or", "Pièces d’or"])
def test_gold_is_spent_before_it_is_wrought(aldric, user, purse):
    metal = Skill("Métal", 5, "material", (Skill("Or", 4),))
    aldric.document.edit(
        "",
        lambda sheet: replace(
            with_entry_changed(sheet, "counters", 0, name=purse), skills=(*sheet.skills, metal)
        ),
    )
    move, roll, *_ = lines(aldric, user, "or -12")
    assert (move, roll.startswith("Métal › Or −12")) == (f"{purse}: 31 → 19", True)
    user.type(aldric.quick_line, "or -12", enter=True)
    assert aldric.document.value.counters[0].value == 19
    assert lines(aldric, user, "fabrication or -12") == [roll]


@pytest.mark.parametrize(
    ("name", "quantity", "first"),
    [
        ("Pièces d’or", 31, "Pièces d’or: 31 → 19"),
        ("Écus d’or", 12, "Écus d’or: 12 → 0"),
        ("Anneau d’or", 1, "Métal"),
    ],
)
def test_coins_kept_as_an_item_are_spent_too(aldric, user, name, quantity, first):
    metal = Skill("Métal", 5, "material", (Skill("Or", 4),))
    aldric.document.edit(
        "", lambda s: replace(s, counters=(), items=(Item(name, quantity),), skills=(metal,))
    )
    assert lines(aldric, user, "or -12")[0].startswith(first)


def test_a_sheet_with_no_hit_points_is_wounded_by_the_same_words(aldric, user):
    aldric.document.edit("", lambda sheet: replace(sheet, hit_points=None))
    assert lines(aldric, user, "pv -6")[0] == "Wound of 6  ·  Santé: 7 → 13"
    user.type(aldric.quick_line, "pv -6", enter=True)
    assert aldric.document.value.difficulty.health.value == 13


def test_moral_with_a_sign_is_a_test_and_with_equals_an_edit(opened, user):
    window = opened("kessa")
    user.type(window.quick_line, "moral -10", enter=True)
    assert (newest(window).throws[0].goal, window.document.value.moral) == (45, 55)
    user.type(window.quick_line, "moral = 40", enter=True)
    assert window.document.value.moral == 40


def test_a_leading_name_chooses_who_acts(aldric, user):
    brigand = aldric.workspace.characters.documents[0]
    assert lines(aldric, user, "brig ouie -2")[0] == "Brigand du gué · Ouïe −2  ·  50 %"
    user.type(aldric.quick_line, "brig ouie -2", enter=True)
    assert (newest(aldric).who, newest(aldric).throws[0].goal) == ("Brigand du gué", 10)
    user.type(aldric.quick_line, "brigand du gue sante +2", enter=True)
    assert (brigand.value.difficulty.health.value, aldric.document.value.difficulty.health.value) == (11, 7)
    user.type(aldric.quick_line, "vue", enter=True)
    assert newest(aldric).who == "Aldric de Brisefer"


def started(window, scene, **given):
    workspace = window.workspace
    member = member_of(window.document.value, workspace.characters.link(window.document))
    window.scenes.show_run(workspace.scenes.start(SCENES[scene], [member], given))
    return window.scenes.panels()[0]


def test_a_failed_fright_clears_the_streak_in_the_terror_scene_too(window, user):
    scene = started(window, "terror")
    user.roll_real(scene.dice_bar, 10)
    user.roll_real(window.roll_panels.open("fright").dice_bar, 99)
    assert "terror_streak" not in [state.kind for state in window.document.value.states]
    user.roll_real(scene.dice_bar, 10)
    assert newest(window).throws[0].goal == 60


def test_one_space_too_many_after_a_scene_does_nothing(window, qtbot):
    scene = started(window, "project", material="Bois", stages=1)
    scene.activateWindow()
    qtbot.waitUntil(scene.dice_bar.button.hasFocus)
    for _ in range(3):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Space)
    assert (len(scene.run.steps), window.workspace.roller.real_dice) == (2, False)


def test_a_modifier_that_is_refused_is_never_rolled_as_another(window, user):
    panel = window.roll_panels.open("test")
    user.type(field(panel, "modifier"), "1,5")
    user.click(panel.dice_bar.button)
    window.roll_open_panel()
    assert window.workspace.journal.rolls == []

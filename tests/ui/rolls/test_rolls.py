import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox

from ls_sheet.messages import msg
from ls_sheet.rules.actions import COMMON_ACTIONS
from ls_sheet.rules.rolling.declaration import Offer
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.ui.widgets.banners import Banner
from ls_sheet.wording.language import say
from tests.ui.sheet.gestures import click


def states(window):
    return [state.kind for state in window.document.value.states]


def field(panel, key):
    return panel.form.controls[key].widget


def newest(window):
    return window.workspace.journal.rolls[0]


def plain(label):
    return label.text().replace("\u00a0", " ")


@pytest.mark.parametrize("real", [False, True], ids=["random", "typed"])
@pytest.mark.parametrize("action", COMMON_ACTIONS.values(), ids=COMMON_ACTIONS)
def test_every_panel_opens_shows_its_odds_and_rolls(window, user, action, real):
    window.document.edit("", lambda sheet: replace(sheet, items=(Item("Arc", skill="Vue", damage="1D6"),)))
    window.document.edit("", lambda sheet: replace(sheet, hit_points=20, faint_threshold=21))
    user.choose(window.roll_menu, say(action.title))
    panel = window.roll_panels.panel
    assert panel.action is action and not panel.isModal()
    if action.id == "craft":
        user.pick(field(panel, "material").adder, "Bois")
    if action.id == "stamina":
        user.type(field(panel, "round"), "9")
    assert panel.preview.totals.isVisible() or sum(panel.preview.bar.odds.values()) == pytest.approx(1)
    assert "{" not in panel.help.text()
    if real:
        user.click(panel.dice_bar.real)
    user.click(panel.dice_bar.button)
    while panel.dice_bar.is_asking:
        user.type(panel.dice_bar.entry, "3", enter=True)
    (roll,) = window.workspace.journal.rolls
    assert (roll.action, roll.who, roll.typed) == (action.id, "Maëlle d'Orvède", real)
    assert panel.result_view.isVisible() and panel.result_view.roll == roll
    assert not panel.grab().isNull()


def test_a_newcomers_first_roll_is_two_clicks_away(launch, user):
    window = launch()
    user.click(window.welcome.examples["lights_and_shadows"])
    user.click(window.roll_panels.panel.dice_bar.button)
    assert newest(window).subject == "Discrétion"


def test_selecting_a_skill_shows_its_odds_and_double_click_or_enter_rolls(window, user, qtbot):
    skills = window.sheet.skills_page.skills
    skills.setFocus()
    click(skills, "Marchandage")
    expected = {"critical": 0.05, "special": 0.05, "success": 0.6, "failure": 0.2375, "fumble": 0.0625}
    qtbot.waitUntil(lambda: window.roll_panels.panel.preview.bar.odds == pytest.approx(expected))
    click(skills, "Flûte", double=True)
    click(skills, "Acier")
    qtbot.keyClick(skills, Qt.Key.Key_Return)
    rolled = [(roll.action, roll.subject) for roll in window.workspace.journal.rolls]
    assert rolled == [("craft", "Acier"), ("test", "Flûte")]


def test_a_modifier_moves_the_odds_and_resets_after_its_roll(window, user):
    panel = window.roll_panels.open("test", {"skill": "Marchandage"})
    user.type(field(panel, "modifier"), "-4")
    assert panel.preview.bar.odds["success"] == pytest.approx(0.4)
    user.type(field(panel, "modifier"), "-4", enter=True)
    assert newest(window).throws[0].goal == 10
    assert field(panel, "modifier").value() == 0
    assert panel.preview.bar.odds["success"] == pytest.approx(0.6)


def test_real_dice_ask_for_each_die_of_a_chain_and_the_result_explains_itself(window, user):
    panel = window.roll_panels.open("test", {"skill": "Musique/Flûte", "modifier": -2})
    user.roll_real(panel.dice_bar, 1, 19, 8)
    result = panel.result_view
    assert result.verdict.text() == "Critical"
    assert plain(result.working).splitlines() == [
        "1D20 sf.19+: 1 − 19 − 8 = −26",
        "Score: Musique (12) + Flûte (9) + modifier (−2) = 19",
        "−26, needing 19 or under: margin +45",
    ]
    assert "Double the effect" in result.meaning.text()
    assert "typed in" in result.caption.text()


def test_an_impossible_face_is_refused_and_the_chain_goes_on(window, user, qtbot):
    bar = window.roll_panels.open("test").dice_bar
    user.click(bar.real)
    user.click(bar.button)
    user.type(bar.entry, "20", enter=True)
    for typed, cause in (("21", "cannot show 21"), ("six", "not the face"), ("3 4", "Too many")):
        user.type(bar.entry, typed, enter=True)
        assert cause in bar.problem.text() and bar.is_asking
    qtbot.keyClick(bar.entry, Qt.Key.Key_Escape)
    assert not bar.is_asking and window.workspace.journal.rolls == []


def test_double_zero_is_100_and_the_table_marks_the_tier(window, user):
    panel = window.roll_panels.open("search")
    user.roll_real(panel.dice_bar, "00")
    assert newest(window).outcome == "tier_99"
    (hit,) = (each for each in panel.tiers.children() if each.property("role") == "notice")
    texts = [child.text() for child in hit.children() if hasattr(child, "text")]
    assert texts[0] == "▶ 91–100"
    assert panel.tiers.layout().count() == 8


def test_opposition_takes_a_sheet_a_score_or_a_margin(window, user):
    panel = window.roll_panels.open("opposed")
    user.choose(panel.form.presets.menu(), "Discrétion / Ouïe")
    user.type(field(panel, "against_score"), "12")
    user.roll_real(panel.dice_bar, 10, 5)
    assert newest(window).outcome == "loss"
    user.type(field(panel, "against_margin"), "6")
    assert field(panel, "against_score").number() is None
    user.roll_real(panel.dice_bar, 10)
    assert newest(window).outcome == "draw"
    user.pick(panel.company.adder, "Garde du pont")
    user.choose(panel.form.presets.menu(), "Discrétion / Ouïe")
    assert panel.preview.bar.odds["win"] == pytest.approx(0.709740937586)


def test_a_preset_is_kept_until_an_opponent_is_chosen(window, user):
    panel = window.roll_panels.open("opposed")
    user.choose(panel.form.presets.menu(), "Discrétion / Ouïe")
    user.pick(panel.company.adder, "Garde du pont")
    assert panel.preview.bar.odds["win"] == pytest.approx(0.709740937586)


def test_a_skill_that_the_opponent_lacks_is_named(window, user):
    panel = window.roll_panels.open("opposed", {"skill": "Séduction"})
    user.pick(panel.company.adder, "Garde du pont")
    assert panel.preview.note.text().startswith("Their skill: Garde du pont has no skill")
    assert not panel.dice_bar.button.isEnabled()


def test_group_strength_adds_sheets_and_bare_bonuses(window, user):
    panel = window.roll_panels.open("strength")
    user.pick(panel.company.adder, "Garde du pont")
    user.type(field(panel, "helpers"), "+2 −1")
    user.roll_real(panel.dice_bar, 10)
    assert newest(window).throws[0].total == 16


def test_crafting_shows_the_sum_of_its_cascades(window, user):
    panel = window.roll_panels.open("craft")
    assert not panel.dice_bar.button.isEnabled()
    for material in ("Métal › Acier", "Bois"):
        user.pick(field(panel, "material").adder, material)
    user.pick(field(panel, "object"), "Bijoux › Colliers › Rivière")
    assert plain(panel.preview.formula).endswith("Rivière de diamants (5) / 2 = 23")


def test_a_special_offers_the_multiplied_effect_of_a_saved_roll(window, user):
    dice = window.roll_panels.open("dice", {"expr": "2d6+3", "name": "Hache"})
    user.choose(dice.saved_button.menu(), "Save “Hache” on the sheet")
    user.type(field(dice, "expr"), "1d4")
    test = window.roll_panels.open("test", {"skill": "Marchandage"})
    user.roll_real(test.dice_bar, 2)
    user.press(test, "Roll the effect ×1.5")
    user.choose(dice.saved_button.menu(), "Hache (2d6+3)")
    user.roll_real(dice.dice_bar, 4, 6)
    assert (newest(window).subject, newest(window).throws[0].total) == ("Hache", 19)
    assert field(dice, "multiplier").key() == ""


def test_a_multiplier_that_was_left_behind_does_not_touch_a_later_quick_roll(window, user):
    window.roll_panels.open("dice", {"multiplier": "2"})
    user.type(window.quick_line, "flute", enter=True)
    user.type(window.quick_line, "1d6", enter=True)
    assert newest(window).throws[0].percent == 100


def test_a_critical_offers_the_weapon_of_its_skill(launch, user):
    window = launch()
    user.click(window.welcome.examples["lights_and_shadows"])
    user.roll_real(window.roll_panels.open("test", {"skill": "Rapière"}).dice_bar, 1, 4)
    user.press(window.roll_panels.panel, "Roll the effect ×2")
    assert plain(window.roll_panels.panel.preview.formula) == "(1D8 + 2) × 2"


def test_wide_dice_get_their_odds_in_the_background(window, user, qtbot):
    panel = window.roll_panels.open("dice", {"expr": "30d100"})
    assert panel.preview.note.text() == "Working out the odds…"
    qtbot.waitUntil(panel.preview.totals.isVisible)
    assert "average 1515" in panel.preview.totals.accessibleDescription()


@pytest.mark.parametrize(
    ("text", "action", "subject", "goal"),
    [
        ("discr -2", "test", "Discrétion", 14),
        ("FLUTE+ 3", "test", "Flûte", 24),
        ("ouie −1", "test", "Ouïe", 13),
        ("fouille", "search", "", None),
        ("2d6+3", "dice", "2D6 + 3", None),
        ("crochetage 15 +1", "lockpick", "", 15),
        ("acier", "craft", "Acier", 13),
    ],
)
def test_quick_roll(window, user, text, action, subject, goal):
    user.type(window.quick_line, text, enter=True)
    roll = newest(window)
    assert (roll.action, roll.subject, roll.throws[0].goal) == (action, subject, goal)
    assert window.quick_line.text() == ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [("zzz", "Nothing answers to “zzz”"), ("2d0", "1 to 1000 sides"), ("2d", "number of sides")],
)
def test_a_quick_roll_that_means_nothing_says_why(window, user, text, cause):
    user.type(window.quick_line, text, enter=True)
    assert cause in window.banners.texts()[0]
    assert window.quick_line.text() == text and window.workspace.journal.rolls == []


def test_a_quick_roll_that_needs_more_opens_its_panel_unrolled(window, user):
    user.type(window.quick_line, "opposition", enter=True)
    assert window.roll_panels.panel.action.id == "opposed" and window.workspace.journal.rolls == []


def test_the_quick_line_completes_with_odds_and_finds_commands_and_characters(window, user):
    user.type(window.quick_line, "discr")
    assert window.quick_line.completions.stringList()[0] == "Discrétion  ·  80\u00a0%"
    user.type(window.quick_line, "real dice", enter=True)
    assert window.workspace.roller.real_dice
    user.type(window.quick_line, "garde", enter=True)
    assert window.document.value.name == "Garde du pont"


def test_a_name_in_the_users_language_comes_before_an_identifier(launch, copy_of, user):
    window = launch(copy_of("garde"), language="fr")
    user.type(window.quick_line, "s")
    assert window.quick_line.completions.stringList()[:3] == ["Se défendre", "Saut", "Surnombre"]


def test_one_key_repeats_the_last_roll_and_undo_erases_none(window, user, qtbot):
    user.type(window.quick_line, "saut +20", enter=True)
    qtbot.keyClick(window, Qt.Key.Key_F5)
    while window.workspace.undo_stack.next_undo():
        window.workspace.undo_stack.undo()
    assert [roll.throws[0].terms[-1].value for roll in window.workspace.journal.rolls] == [20, 20]


def test_a_detached_panel_stays_with_its_character(window, user):
    user.click(window.roll_panels.open("moral", {"modifier": 5}).detach_button)
    (panel,) = window.roll_panels.floating
    window.tabs.setCurrentIndex(0)
    user.click(panel.dice_bar.button)
    assert (newest(window).who, newest(window).throws[0].goal) == ("Maëlle d'Orvède", 65)
    window.close_tab(1)
    assert not panel.isVisible()


@pytest.mark.parametrize(
    ("action", "given", "faces", "offer", "following"),
    [
        ("jump", {}, [3], "Pull yourself up", "strength"),
        ("jump", {}, [3], "Jump down", "jump"),
        ("jump", {}, [19], "One last run", "run"),
        ("jump", {}, [1], "Soften the fall", "agility"),
        ("climb", {}, [1], "Soften the fall", "agility"),
        ("fright", {}, [99], "Run for it", "run"),
        ("hack", {"target": 5}, [10], "Search the system", "computing"),
        ("observe", {}, [2], "Roll detection for traps", "free"),
        ("strength_contest", {"against_bonus": 1}, [7, 7], "Roll again", "strength_contest"),
    ],
)
def test_a_result_offers_its_next_roll(window, user, action, given, faces, offer, following):
    panel = window.roll_panels.open(action, given)
    user.roll_real(panel.dice_bar, *faces)
    user.press(panel.result_view, offer)
    assert window.roll_panels.panel.action.id == following
    assert window.roll_panels.panel.dice_bar.button.isEnabled()


def test_too_high_to_jump_offers_the_climb(window, user):
    user.type(field(window.roll_panels.open("jump"), "obstacle"), "2")
    user.press(window.roll_panels.panel, "Climb instead")
    assert window.roll_panels.panel.action.id == "climb"


def test_a_cleared_jump_weighs_on_the_next_run_by_name_and_only_once(window, user):
    user.roll_real(window.roll_panels.open("jump").dice_bar, 8)
    assert [chip.text() for chip in window.sheet.header.states.chips] == ["Off balance"]
    run = window.roll_panels.open("run")
    assert plain(run.preview.formula).endswith("+ off balance (−1)")
    user.roll_real(run.dice_bar, 10)
    assert (newest(window).throws[0].total, states(window)) == (15, [])


def test_states_expire_with_the_turns_or_by_hand(window, user):
    chips = window.sheet.header.states
    for name in ("Off balance", "Has observed", "Winded"):
        user.choose(chips.add_button.menu(), name)
    assert field(window.roll_panels.open("run"), "winded").isChecked()
    user.click(chips.next_button)
    assert states(window) == ["off_balance", "winded"]
    user.click(chips.next_button)
    user.press(window.sheet.header, "Remove Winded")
    assert states(window) == []
    assert not field(window.roll_panels.panel, "winded").isChecked()


def test_the_app_warns_but_the_mj_can_overrule(window, user):
    user.choose(window.sheet.header.states.add_button.menu(), "Engaged")
    panel = window.roll_panels.open("search")
    QApplication.processEvents()
    assert [banner.text for banner in panel.findChildren(Banner)] == [
        "No searching while engaged with an enemy."
    ]
    user.click(panel.dice_bar.button)
    assert newest(window).action == "search"


def test_a_roll_is_copied_from_the_journal(window, user):
    user.roll_real(window.roll_panels.open("test", {"skill": "Marchandage"}).dice_bar, 19, 9)
    user.choose(window.journal_list.copy_button.menu(), "Copy as Markdown (Discord)")
    assert "Fumble" in QApplication.clipboard().text()


def test_results_are_announced_to_screen_readers(window, user, monkeypatch):
    heard = []
    monkeypatch.setattr("ls_sheet.ui.rolls.panel.announce", lambda _, text: heard.append(text))
    user.roll_real(window.roll_panels.open("moral").dice_bar, 12)
    assert heard == ["Maëlle d'Orvède – Moral: Success. 12 against 60. Nerve holds."]


@pytest.mark.parametrize("chosen", [0, 1])
def test_either_of_two_namesakes_can_take_a_roll_that_is_offered(launch, copy_of, tmp_path, user, chosen):
    guards = [copy_of("garde").rename(tmp_path / f"{name}.json") for name in "ab"]
    window = launch(*guards, copy_of("maelle"))
    name = window.workspace.characters.at(guards[0]).name
    offer = Offer(msg("Roll"), "intelligence", by_another=True)

    def choose(dialog):
        assert dialog.comboBoxItems() == [name, f"{name} (2)"]
        dialog.findChild(QComboBox).setCurrentIndex(chosen)
        dialog.accept()

    panels = window.roll_panels
    user.in_dialog(lambda: panels.follow(offer, panels.panel.request()), choose)
    assert panels.panel.document.path == guards[chosen]

"""Several attack one, from the group roll."""

from msgspec.structs import replace

from tests.fighters import swordsman, write_ambush


def test_the_group_keeps_its_own_weapon_and_the_victim_meets_each_blow(empty, user):
    links = write_ambush(empty.folder)
    mj = empty.start(empty.folder)
    mj.window.set_playing(True)
    mj.window.roster.reveal(links[-2:])
    panel = mj.group("Attack", weapon="Rapière")
    user.pick(panel.form.company.adder, "Bran")
    given = panel.form.given()
    assert (given["weapon"], given["defence"]) == ("Rapière", "Écu")
    assert panel.form.controls["weapon"].widget.findText("Épée large") < 0
    user.roll_real(panel.dice_bar, 10, 6, 10, 4)
    card = mj.window.blow
    assert card.others.texts == ["1 other blow waits"]
    user.press(card, "Take it")
    user.press(card, "Take it")
    assert mj.workspace.characters.sheet("players/Bran.json").difficulty.health.value == 5 + 3


def test_the_group_starts_with_the_weapon_that_most_of_it_has(empty):
    mj, first = empty.start(empty.folder), swordsman("A", "npc", 10, 9, 1)
    sword = next(each for each in first.items if each.name == "Épée")
    second = replace(swordsman("B", "npc", 10, 9, 1), items=(replace(sword, name="Arc", id="arc"), sword))
    mj.roster.reveal(mj.workspace.files.add("", [first, second]))
    assert mj.group("Attack").form.given()["weapon"] == "Épée"

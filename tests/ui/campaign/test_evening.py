import shutil

from ls_sheet.ui.scenes.setup import SceneSetup

GUARDS = [f"Garde {number}" for number in range(1, 6)]
MAELLE = "Maëlle d'Orvède"


def test_a_whole_evening(empty, user, qtbot, data):
    mj = empty.start(empty.folder)
    assert "Make NPCs" in mj.table.hint

    mj.new_npcs(template="Garde", count=5, spread=2)
    assert mj.column() == mj.selected() == GUARDS
    shutil.copy(data / "sheets" / "maelle.json", mj.folder / "players")
    qtbot.waitUntil(lambda: MAELLE in mj.column())
    assert mj.selected() == GUARDS

    group = mj.group("Test", skill="Ouïe")
    user.click(mj.window.secret_switch)
    user.click(group.dice_bar.button)
    user.click(mj.window.secret_switch)
    results = mj.window.results.list.texts()
    assert sorted(line[0] for line in results) == GUARDS
    margins = [int(line[2].replace("−", "-")) for line in results]
    assert margins == sorted(margins, reverse=True)

    mj.select("Garde 2")
    mj.wound(12)
    assert mj.column("health")[:3] == ["0", "12", "0"]
    mj.undo()
    mj.select("Garde 3")
    mj.wound(12)
    user.type(mj.window.sheet.page.text, "Vendu aux brigands")

    mj.select(*GUARDS, MAELLE)
    mj.answer(lambda: mj.command("New encounter…"), "Le pont")
    mj.select("Garde 1", "Garde 2", MAELLE)
    mj.command("Chase…")
    setup = mj.window.findChild(SceneSetup)
    user.type(setup.form.controls["gap"].widget, "30")
    user.click(setup.start_button)
    (chase,) = mj.window.scenes.panels()
    for _ in range(2):
        user.click(chase.dice_bar.button)
    moment, rolls = chase.run.moment, len(mj.workspace.journal.rolls)
    assert (moment.round, rolls > 5) == (2, True)
    mj.select("Garde 3")

    mj.restart()
    assert mj.column() == [*GUARDS, MAELLE]
    assert mj.column("health") == ["0", "0", "12", "0", "0", "4"]
    assert mj.cell("Garde 3", "die").data() == "1D20 sf.19+"
    assert (mj.selected(), mj.window.sheet.page.text.text()) == (["Garde 3"], "Vendu aux brigands")
    mj.window.show_encounter()
    assert mj.window.encounter.picker.currentText() == "Le pont"
    assert mj.window.encounter.table.model().rowCount() == 6
    qtbot.waitUntil(lambda: len(mj.window.scenes.panels()) == 1)
    run = mj.window.scenes.panels()[0].run
    assert (run.moment, [member.sheet.name for member in run.members]) == (moment, [MAELLE, *GUARDS[:2]])
    journal = mj.workspace.journal
    assert len(journal.rolls) == rolls
    # No guard was ever on stage.
    assert {roll.secret for roll in journal.rolls if roll.about_npc} == {True}
    mj.new_npcs(template="Garde")
    assert mj.selected() == ["Garde 6"]

import pytest

from ls_sheet.app.campaign.drawing import draw
from ls_sheet.app.campaign.fumbles import open_fumbles
from ls_sheet.dice.sources import FaceNeeded
from ls_sheet.rules.journal.events import Deed, Draw
from ls_sheet.rules.journal.public import public_entries
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.library.entries import LibraryEntry
from ls_sheet.rules.remote.incoming import accepted
from ls_sheet.rules.rolling.throws import DEFENCE, Thrown

TABLE = LibraryEntry("Piège du baron", table="1-5 Rien\n6 Glisse sur 1d4 m [pv -1d6, +Paralysé]")
MAELLE, GUARD = "players/Maëlle.json", "Garde 1.json"


def public(workspace):
    return [each.line for each in public_entries(workspace.journal.entries)]


def test_a_draw_rolls_its_dice_and_makes_its_moves_in_one_step(open_campaign):
    workspace = open_campaign()
    document = workspace.characters.get(MAELLE)
    before = document.value.difficulty.health.value
    with pytest.raises(FaceNeeded):
        draw(workspace, TABLE, document, faces=[6, 2])
    assert not workspace.journal.entries
    draw(workspace, TABLE, document, faces=[6, 2, 5])
    assert (
        document.value.difficulty.health.value == before + 5 and document.value.states[-1].kind == "paralysed"
    )
    deed, drawn = public(workspace)
    assert "baron" not in repr([deed, drawn]) and not (drawn.total or drawn.moves)
    assert (type(deed), type(drawn), drawn.text, drawn.who) == (
        Deed,
        Draw,
        "Glisse sur 1d4 (2) m",
        document.name,
    )
    workspace.undo_stack.undo()
    assert document.value.difficulty.health.value == before
    assert [each.withdrawn for each in workspace.journal.entries] == [True, True]


@pytest.mark.parametrize("reason", ["switch", "preparing", "secret fumble", "off stage"])
def test_a_draw_and_its_moves_obey_the_audience_rule(open_campaign, reason):
    workspace = open_campaign()
    workspace.secrecy.set_rolling(reason == "switch")
    workspace.secrecy.set_preparing(reason == "preparing")
    document = workspace.characters.get(GUARD if reason == "off stage" else MAELLE)
    draw(workspace, TABLE, document, secret=reason == "secret fumble", faces=[6, 2, 5])
    assert len(workspace.journal.entries) == 2 and public(workspace) == []
    assert workspace.flush() and "Glisse" not in document.path.read_text(encoding="utf-8")
    assert workspace.secrecy.rolling == (reason == "switch")


def test_with_real_dice_for_players_alone_the_program_draws_for_the_others(open_campaign):
    workspace = open_campaign()
    workspace.roller.set_players_only(True)
    assert 1 <= draw(workspace, TABLE, workspace.characters.get(GUARD), faces=[]).total <= 6
    with pytest.raises(FaceNeeded):
        draw(workspace, TABLE, workspace.characters.get(MAELLE), faces=[])


def test_a_draw_stands_when_the_sheet_cannot_take_its_moves(open_campaign):
    workspace, said = open_campaign(), []
    workspace.refused.connect(said.append)
    draw(workspace, LibraryEntry("T", table="Vidé [pv -1, ectoplasme -2]"), workspace.characters.get(MAELLE))
    assert [type(each) for each in workspace.journal.entries] == [Draw] and "ectoplasme" in said[0]


def test_fumbles_wait_for_their_draw_and_only_the_mj_draws():
    parry = Thrown(40, "Bran", role=DEFENCE, outcome="fumble")
    rolls = [
        Roll(action="attack", outcome="success", who="Garde", throws=(parry,)),
        Roll(action="test", outcome="fumble", who="Maëlle"),
        Roll(action="test", outcome="fumble", who="Corvin", withdrawn=True),
    ]
    first, second = open_fumbles(rolls)
    assert (first.who, second.who) == ("Bran", "Maëlle")
    assert list(
        open_fumbles([Draw(answers=first.key), Draw(answers=second.key, withdrawn=True), *rolls])
    ) == [second]
    assert accepted(Draw(text="100 po", author="Léa", order=1), 2, from_mj=False) is None

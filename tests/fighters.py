"""A small cast for fights, in both games."""

from msgspec.structs import replace

from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.storage.campaign.folder import PLAYERS, add_characters
from tests.rules.fight.cast import sheet


def swordsman(name, kind, initiative, hit_points, protection=0):
    return Character(
        id=name,
        name=name,
        kind=kind,
        game="lights_and_shadows",
        characteristics={"Initiative": initiative, "Vue": 11},
        skills=(Skill("Épée", 14), Skill("Dague", 10), Skill("Esquive", 12)),
        hit_points=hit_points,
        items=(
            Item("Épée", skill="Épée", damage="1D8"),
            Item("Dague", skill="Dague", damage="1D4"),
            Item("Cuir", place="worn", protection=protection),
        ),
    )


def soldier(name, kind, initiative, hit_points):
    return Character(
        id=name,
        name=name,
        kind=kind,
        game="other_actions",
        characteristics={"Initiative": initiative},
        action_skills={"Tir": 3},
        hit_points=hit_points,
        items=(Item("Fusil", skill="Tir", damage="2D6"),),
    )


def write_bridge(folder):
    """In order of initiative: Célia, Garde 1, Bran, Garde 2."""
    (folder / PLAYERS).mkdir(parents=True, exist_ok=True)
    players = [swordsman("Célia", "player", 15, 20), swordsman("Bran", "player", 11, 22, protection=3)]
    guard = swordsman("Garde 1", "npc", 12, 8, protection=2)
    second = replace(guard, id="Garde 2", name="Garde 2", characteristics={"Initiative": 9})
    return [*add_characters(folder, players, PLAYERS), *add_characters(folder, [guard, second])]


def write_sides(folder, party, foes):
    """Players and NPCs from `tests/data/fight`, each given as name → file. Gives their links."""
    (folder / PLAYERS).mkdir(parents=True, exist_ok=True)

    def cast(files, kind):
        return [replace(sheet(file), id=name, name=name, kind=kind) for name, file in files.items()]

    return [
        *add_characters(folder, cast(party, "player"), PLAYERS),
        *add_characters(folder, cast(foes, "npc")),
    ]


def write_ambush(folder):
    """The four against seven of the worked forecasts."""
    party = dict.fromkeys(("Guenièvre", "Bran", "Maëlle", "Corvin"), "guenievre")
    return write_sides(folder, party, {f"Spadassin {number}": "spadassin" for number in range(1, 8)})


def next_round(fight):
    """Pass the turn until the next round begins."""
    present = fight.encounter.round
    while fight.encounter.round == present:
        fight.next_turn()

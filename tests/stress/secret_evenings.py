"""A search for marked secrets in every way out, while an MJ prepares, plays and changes computers.

The evening keeps its own account of who is on stage, and marks whatever that account says is private. No mark
may reach the shared folder, the players' screen, a post, the recap, its summary or the journal's export, and all
that it says is public must reach the player.

    python -m tests.stress.secret_evenings --runs 1000
"""

import random
from contextlib import contextmanager, nullcontext

from msgspec.structs import replace

from ls_sheet.app.campaign.autoplay import play_npcs
from ls_sheet.app.campaign.drawing import draw
from ls_sheet.app.campaign.giving import Giving
from ls_sheet.app.campaign.scenario import scenario_of
from ls_sheet.rules.campaign.public_view import latest_narration
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.library.entries import LibraryEntry
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.sheet.character import SavedRoll, State
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.storage.json.formats import CHARACTER

from . import leaks
from .computers import SECRET_TARGET, Table, defending, guard
from .leaks import MARK
from .simulation import main

STEPS = 40
PLAYER, GUARD, ALIAS = "Maëlle", "Garde", "La femme en rouge"
# The witch goes by her alias, the traitor never comes on stage, and the reinforcement stays set aside.
WITCH, TRAITOR, REINFORCEMENT = f"Morgane {MARK}", f"Traître {MARK}", f"Renfort {MARK}"
NPCS = (GUARD, WITCH, TRAITOR, REINFORCEMENT)
# Who is in each encounter beside the player. The last one is never played.
FIGHTS = {f"{MARK} 1": (GUARD, WITCH), f"{MARK} 2": (WITCH,), f"{MARK} 3": (TRAITOR, GUARD)}


def link(name):
    return f"players/{name}.json" if name == PLAYER else f"{name}.json"


class SecretEvening:
    def __init__(self, folder, seed, counts, steps, _by_hand):
        self.chance, self.counts, self.steps = random.Random(seed), counts, steps
        self.table = Table(folder, [PLAYER], seed=seed)
        self.mj, self.player = self.table.everyone
        self.homes = [self.mj.home, folder / "second computer"]
        # The account: who was shown, which fight is on, and the ids of entries by who may see them.
        self.shown, self.playing, self.private, self.public, self.hidden_texts = set(), "", set(), set(), []
        with self.mj:
            for name in (PLAYER, GUARD):
                self.mj.sheet(name).edit("Defence", defending)
            npcs = replace(guard(WITCH), public_name=ALIAS), guard(TRAITOR), guard(REINFORCEMENT)
            for sheet in map(defending, npcs):
                CHARACTER.write(self.mj.shared.parent / link(sheet.name), sheet)
                self.workspace.characters.open(self.mj.shared.parent / link(sheet.name))
            for name, npcs in FIGHTS.items():
                self.workspace.fight.create(name, map(link, (PLAYER, *npcs)))

    @property
    def workspace(self):
        return self.mj.workspace

    def play(self):
        weights = {
            **dict.fromkeys((self.roll, self.wound, self.oppose, self.fight_on), 5),
            **dict.fromkeys(
                (self.shoot, self.meet_blows, self.show, self.browse, self.switch_moment, self.hide_text), 3
            ),
            **dict.fromkeys(
                (
                    self.reinforce,
                    self.loot,
                    self.let_npcs_play,
                    self.poison,
                    self.curse,
                    self.frighten,
                    self.ask,
                    self.end_fight,
                    self.read_aloud,
                ),
                2,
            ),
            self.draw_on_table: 2,
            self.use_power: 3,
            **dict.fromkeys((self.restart, self.change_computer, self.wait_a_week, self.take_flight), 1),
        }
        for act in self.chance.choices(list(weights), list(weights.values()), k=self.steps):
            self.counts[act.__name__] += 1
            with self.mj:
                act()
                leaks.check_screen(self.workspace, "")
                rolls = self.workspace.fight.public_view().rolls
                rolls += tuple(filter(None, [latest_narration(self.workspace.journal.entries)]))
                assert self.private.isdisjoint(each.line.id for each in rolls), "A private roll is on screen."
            if self.chance.random() < 0.2:
                self.check_folder()
        self.check_folder()
        self.table.sync(rounds=1)
        self.check_folder()
        with self.mj:
            leaks.check_copies(self.workspace, self.mj.journal(), named=NPCS)
        told = {each.id for each in self.player.journal()}
        assert told >= self.public, "A public entry did not reach the player."
        assert told.isdisjoint(self.private), "A private entry reached the player."
        self.counts["public entries"] += len(self.public)
        self.counts["private entries"] += len(self.private)

    def close(self):
        self.table.close()

    def check_folder(self):
        self.mj.tick()
        for path in self.mj.shared.rglob("*.*"):
            leaks.check_file(path, self.private)
        shared = self.mj.shared_bytes().decode()
        assert not any(text in shared for text in self.hidden_texts), "A hidden text is in the shared folder."

    def loot(self):
        """One thing is given, and one stays in the pile of an encounter with a secret name."""
        encounter, player = self.chance.choice(self.workspace.campaign.encounters), self.mj.sheet(PLAYER)
        giving = Giving(self.workspace, encounter.id, [player])
        giving.add(f"Anneau {MARK}")
        giving.add("3 po", for_each=True)
        with self.journaling(True):  # What goes on a player's sheet is public, even while preparing.
            giving.carry_out()

    def is_seen(self, name):
        is_there = name in self.shown or name in FIGHTS.get(self.playing, ())
        return not self.workspace.secrecy.preparing and (name == PLAYER or is_there)

    @contextmanager
    def journaling(self, is_public):
        """Notes who may see the entries made inside, and puts the mark on those that are private."""
        journal = self.workspace.journal
        before = {each.id for each in journal.entries}
        yield
        new = {each.id for each in journal.entries} - before
        (self.public if is_public else self.private).update(new)
        journal.amend(Amendment(key, comment=MARK) for key in (() if is_public else new))

    def choose(self, name):
        self.workspace.fight.choose(
            next(each.id for each in self.workspace.campaign.encounters if each.name == name)
        )

    # Rolls and wounds

    def roll(self):
        name = self.chance.choice((*NPCS, PLAYER))
        with self.journaling(self.is_seen(name)):
            self.mj.roll("test", name, skill="Arc" if name == PLAYER else "Ouïe")

    def wound(self):
        name = self.chance.choice(NPCS)
        deed = self.workspace.chronicle.as_one("Piège") if self.chance.random() < 0.3 else nullcontext()
        with self.journaling(self.is_seen(name)), deed:
            self.mj.wound(name, 1, "flèche" if self.is_seen(name) else MARK)

    def oppose(self):
        """Whoever leads, the player's part is public."""
        sides = self.chance.sample([(PLAYER, "Discrétion"), (self.chance.choice(NPCS), "Ouïe")], 2)
        with self.journaling(self.is_seen(PLAYER)):
            self.mj.roll("opposed", sides[0][0], sides[1][0], skill=sides[0][1], against=sides[1][1])

    def shoot(self):
        name = self.chance.choice(NPCS)
        self.mj.roll("attack", PLAYER, name, weapon="Arc court")
        self.mj.roll("attack", name, PLAYER, weapon="Hallebarde", defence="Discrétion")

    def use_power(self):
        """What an unseen NPC casts stays private, even when it falls on the player."""
        name = self.chance.choice(NPCS)
        is_seen, effect = self.is_seen(name), self.chance.choice(("fatigue +1d2", "fatigue = 0"))
        power = SavedRoll("Maléfice" if is_seen else MARK, cost="fatigue +1", effect=effect)
        self.mj.sheet(name).edit("Power", lambda sheet: replace(sheet, saved_rolls=(power,)))
        with nullcontext() if is_seen else self.journaling(False):
            self.mj.roll("power", name, PLAYER, power=power.name)
        # A sheet's own export has its powers.
        self.mj.sheet(name).edit("Power", lambda sheet: replace(sheet, saved_rolls=()))

    def meet_blows(self):
        """She answers what she is asked. The MJ plays the rest, and may change the last."""
        self.workspace.blows.play_defaults()
        self.check_folder()
        self.table.sync(rounds=1)
        with self.player:
            for blow in self.player.workspace.blows.waiting:
                self.counts["defences from afar"] += 1
                self.player.workspace.blows.play_default(blow.id)
        self.table.sync(rounds=1)
        if (last := self.workspace.blows.last) and self.chance.random() < 0.5:
            self.workspace.blows.adjust(last, 1)
        with self.workspace.secrecy.switched_off():
            self.mj.sheet(PLAYER).edit(
                "Rest", lambda sheet: replace(with_criterion(sheet, "health", value=0), states=())
            )

    def frighten(self):
        scenes, links = self.workspace.scenes, map(link, (PLAYER, self.chance.choice(NPCS)))
        members = [member_of(self.workspace.characters.sheet(each), each) for each in links]
        run = scenes.start(SCENES["terror"], members, {})
        scenes.play_round(run.id)
        scenes.end(run.id)

    def ask(self):
        action, given = self.chance.choice(
            (
                ("opposed", {"rival": self.chance.choice(NPCS), "skill": "Discrétion", "against": "Ouïe"}),
                ("attack", {"rival": self.chance.choice(NPCS), "weapon": "Arc court"}),
                ("agility", {"target": SECRET_TARGET}),
            )
        )
        self.mj.ask(action, [PLAYER], **given)
        self.check_folder()
        self.table.sync(rounds=1)
        self.player.answer()
        self.table.sync(rounds=1)

    def curse(self):
        self.workspace.secrecy.set_rolling(True)
        state = State("custom", name=f"{MARK} {self.chance.randrange(3)}", value=-1, turns=2)
        self.workspace.fight.give_state([link(self.chance.choice((PLAYER, GUARD, WITCH)))], state)
        self.workspace.secrecy.set_rolling(False)

    def take_flight(self):
        """It stops at once, so that the fight goes on."""
        name, fight = self.chance.choice(NPCS), self.workspace.fight
        with self.journaling(self.is_seen(name)):
            fight.give_state([link(name)], State("fleeing"))
            fight.end_state([link(name)], State("fleeing"))

    def poison(self):
        self.workspace.secrecy.set_rolling(True)
        state = State("custom", name=f"{MARK} venin", turns=2, each_round="fatigue +1")
        self.workspace.fight.give_state([link(self.chance.choice((PLAYER, GUARD, WITCH)))], state)
        self.workspace.secrecy.set_rolling(False)

    def let_npcs_play(self):
        if self.playing:
            self.choose(self.playing)
            play_npcs(self.workspace, in_a_row=True)

    def hide_text(self):
        """Sent first, and sometimes hidden from the other computer."""
        text = f"Rumeur <{len(self.hidden_texts)}>"
        self.workspace.chronicle.narrate(text)
        key = self.workspace.journal.entries[0].id
        self.mj.tick()
        if self.chance.random() < 0.2:
            self.change_computer()
        with self.mj:
            self.workspace.chronicle.set_secret([key], True)
        self.hidden_texts.append(text)

    def draw_on_table(self):
        """The table's name is the MJ's alone, even when its line is public."""
        name = self.chance.choice([PLAYER, *NPCS])
        with self.journaling(self.is_seen(name)):
            table = LibraryEntry(MARK, table="Glisse sur 1d4 m [pv -1]")
            draw(self.workspace, table, self.workspace.characters.get(link(name)))

    def read_aloud(self):
        """One line of a page whose title and other lines are marked, sometimes with the Secret switch on."""
        scenario, secrecy, passage = scenario_of(self.workspace), self.workspace.secrecy, f"{WITCH} sourit."
        scenario.write(scenario.add(MARK), f"{MARK} avant\n{passage}\n{MARK} après")
        secrecy.set_rolling(self.chance.random() < 0.5)
        with self.journaling(is_public=True):
            scenario.show_passage(scenario.with_public_names(passage))
        secrecy.set_rolling(False)

    # The stage

    def fight_on(self):
        self.playing = self.chance.choice(list(FIGHTS)[:2])
        self.choose(self.playing)
        self.workspace.fight.next_turn()

    def end_fight(self):
        if self.playing:
            self.choose(self.playing)
            self.workspace.fight.end()
            self.playing = ""

    def browse(self):
        self.choose(self.chance.choice(list(FIGHTS)))

    def reinforce(self):
        if self.playing:
            self.choose(self.playing)
            self.workspace.fight.add([link(REINFORCEMENT)])

    def show(self):
        """Hiding one who is in the fight would set it aside for good, so only the others are hidden."""
        name = self.chance.choice((GUARD, WITCH))
        is_shown = name not in self.shown or name in FIGHTS.get(self.playing, ())
        (self.shown.add if is_shown else self.shown.discard)(name)
        self.workspace.stage.set_shown([link(name)], is_shown)

    def switch_moment(self):
        self.workspace.secrecy.set_preparing(not self.workspace.secrecy.preparing)

    # Time and computers

    def restart(self, home=None, hours=0):
        self.mj.stop()
        self.mj.home = home or self.mj.home
        for each in self.table.everyone:
            each.hours_off += hours
        self.mj.start(self.chance.random()).tick()

    def change_computer(self):
        self.restart(next(each for each in self.homes if each != self.mj.home))

    def wait_a_week(self):
        self.restart(hours=7 * 24)
        self.shown.clear()


if __name__ == "__main__":
    main(SecretEvening, STEPS, __doc__)

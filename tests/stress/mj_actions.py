"""What the MJ does in the table's simulation besides rolling and asking: fights, scenes, files and undo."""

import shutil
from functools import partial
from unittest import mock

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, QEvent

from ls_sheet.app import quick_line
from ls_sheet.app.campaign import giving, reused_npcs
from ls_sheet.app.campaign.importing import bring_in
from ls_sheet.app.documents.rescue import put_back_where_possible
from ls_sheet.app.rolling.roller import Request
from ls_sheet.importing.building.reading import Imported
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.campaign import with_note
from ls_sheet.rules.campaign.npcs import rested
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.events import Move, Narration
from ls_sheet.rules.library.entries import npc_entry
from ls_sheet.rules.rolling.blows import dealt
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.scenes.scene import ONGOING
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.campaign.folder import PLAYERS, is_shared
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.merge.merge import with_other

from .computers import guard
from .leaks import ENCOUNTER, MARK, SECRET_WOUND, SPY_PROTECTION, check_copies

# The turncoat goes in and out of the players' folder, and the reinforcement stays set aside.
GUARD, SPY, TURNCOAT, REINFORCEMENT = "Garde", "Espion", "Transfuge", f"Renfort {MARK}"


def add_npcs(folder):
    armour = Item("Harnois", place="worn", protection=SPY_PROTECTION)
    for sheet in (
        replace(guard(SPY), moral=10, items=(armour,)),
        Character(name=TURNCOAT, kind="npc", hit_points=20, moral=10),
        guard(REINFORCEMENT),
    ):
        CHARACTER.write(folder / f"{sheet.name}.json", with_ids(sheet))


class MjActions:
    """Each action takes the MJ's computer. The evening notes what they add to the journal or change in it."""

    def __init__(self, evening):
        self.evening, self.chance, self.counts = evening, evening.chance, evening.counts
        self.weights = {
            **dict.fromkeys((self.give_state, self.undo, self.restore, self.frighten, self.move_file), 5),
            **dict.fromkeys((self.click_twice, self.type_blow, self.play_scene, self.take_back), 3),
            **dict.fromkeys((self.redo, self.hide_text, self.apply_damage, self.import_copy), 3),
            **dict.fromkeys((self.write_notes, self.give, self.duplicate, self.delete, self.lurk), 1),
            **dict.fromkeys((self.comment, self.copy, self.restart, self.import_table, self.clash), 2),
            **dict.fromkeys((self.rescue, self.rest), 1),
        }

    @property
    def workspace(self):
        return self.evening.mj.workspace

    def pick(self):
        self.counts["MJ's actions"] += 1
        return self.chance.choices(list(self.weights), list(self.weights.values()))[0]

    def link(self, name):
        return next((row.link for row in self.workspace.roster.rows.values() if row.name == name), "")

    def sheet(self, *names):
        return self.workspace.characters.get(self.link(self.chance.choice(names)))

    def secretly(self, act):
        self.workspace.secrecy.set_rolling(True)
        act()
        self.workspace.secrecy.set_rolling(False)

    def prepare_fight(self):
        fight = self.workspace.fight
        if not fight.encounter:
            with self.workspace.undo_stack.step(ENCOUNTER):
                fight.create(ENCOUNTER, list(self.workspace.roster.rows))
                fight.set_aside([self.link(REINFORCEMENT)], True)
        return fight

    # Play

    def give_state(self, _):
        links = [link for name in (GUARD, TURNCOAT) if not is_shared(link := self.link(name))]
        state = State("custom", name=f"{MARK} poison", value=-2, turns=self.chance.choice((None, 2)))
        self.secretly(lambda: self.workspace.fight.give_state(links, state))

    def frighten(self, _):
        """The spy fails, in secret or in a roll that is hidden afterwards."""
        fright = Request(ACTIONS["fright"], (self.sheet(SPY),))
        roll = partial(self.workspace.roller.roll, [fright], [100])
        if self.chance.random() < 0.3:
            self.secretly(roll)
        else:
            key = roll()[0].roll.id
            self.evening.note_journal()
            self.workspace.flush()
            self.workspace.chronicle.set_secret([key], True)

    def take_back(self, _):
        if rolls := [each for each in self.workspace.journal.rolls if each.who == SPY and each.gained]:
            roll = self.chance.choice(rolls)
            for withdrawn in (not roll.withdrawn, roll.withdrawn)[: self.chance.randint(1, 2)]:
                self.workspace.chronicle.set_withdrawn([roll.id], withdrawn)

    def click_twice(self, _):
        wound = partial(self.sheet(GUARD).edit, "Wound", join="health")
        wound(partial(with_criterion_moved, key="health", by=1))
        self.secretly(lambda: wound(partial(with_criterion_moved, key="health", by=2), reason=MARK))

    def type_blow(self, _):
        def type_line(text):
            found = quick_line.meanings(self.workspace, text, None, [])
            move = next(each for each in found if isinstance(each, quick_line.QuickMove))
            quick_line.apply_move(self.workspace, move)

        type_line(f"{SPY} coup {SPY_PROTECTION + 2} hache")
        self.secretly(lambda: type_line(f"{SPY} sante +{SECRET_WOUND} {MARK}"))

    def apply_damage(self, mj):
        mj.roll("attack", self.chance.choice(self.evening.names), SPY, weapon="Arc court")
        blows = self.workspace.blows
        if (blow := next(iter(blows.waiting), blows.last)) and SPY in blow.others and not dealt(blow):
            blows.adjust(blow, 3)

    def lurk(self, mj):
        self.prepare_fight()
        mj.roll("test", REINFORCEMENT, skill="Ouïe")
        mj.wound(REINFORCEMENT, 1, MARK)

    def play_scene(self, _):
        scenes = self.workspace.scenes
        if not scenes.runs:
            links = map(self.link, (self.evening.names[0], GUARD))
            members = [member_of(self.workspace.characters.sheet(link), link) for link in links]
            scenes.start(SCENES["terror"], members, {})
        run = scenes.run(scenes.runs[0].id)
        goes_on = run.declaration.outcome(scenes.situation(run), run.moment) == ONGOING
        act = self.chance.choice((scenes.step_back, scenes.end, *[scenes.play_round] * 4 * goes_on))
        self.secretly(lambda: act(run.id)) if self.chance.random() < 1 / 3 else act(run.id)

    def give(self, _):
        party = [self.sheet(name) for name in self.evening.names]
        gift = giving.Giving(self.workspace, "", party)
        gift.add("torche", for_each=True)
        self.evening.in_secret(self.evening.mj, gift.carry_out)

    def rest(self, _):
        links = list(map(self.link, (GUARD, SPY, TURNCOAT)))
        self.secretly(lambda: self.workspace.characters.edit_each("Rest", links, rested))

    def write_notes(self, _):
        link = self.link(self.chance.choice(self.evening.names))
        self.workspace.campaign_document.edit(
            "Notes", lambda each: replace(with_note(each, link, MARK), secret_notes=MARK)
        )
        self.workspace.fight.edit("Notes", lambda each: replace(each, notes=MARK))

    # Afterwards

    def comment(self, _):
        """Not on a roll that has a cause: the MJ may yet reveal that cause, and the roll with it."""
        journal = self.workspace.journal
        secret = [each for each in journal.rolls if each.id in self.evening.secret and not each.cause]
        assert all(each.secret for each in secret), f"A roll that should be secret is public: {secret}"
        rolls = (*secret, *(each for each in journal.rolls if each.secret_target))
        journal.amend(Amendment(each.id, comment=MARK) for each in rolls)

    def hide_text(self, _):
        entries = [each for each in self.workspace.journal.entries if each.id in self.evening.made]
        if texts := [each for each in entries if isinstance(each, Move | Narration) and not each.author]:
            entry = self.chance.choice(texts)
            self.workspace.chronicle.set_secret([entry.id], not entry.secret)

    def undo(self, _):
        self.counts["undos"] += bool(self.workspace.undo_stack.next_undo())
        self.workspace.undo_stack.undo()

    def redo(self, _):
        self.workspace.undo_stack.redo()

    def copy(self, mj):
        check_copies(self.workspace, mj.journal())

    def restart(self, mj):
        mj.stop()
        mj.start(self.chance.random())

    def end_table(self, mj):
        """What happens between two sharings stays on the MJ's computer."""
        mj.wound(self.evening.names[0], 1)
        shutil.rmtree(mj.table)
        mj.workspace.watched.poll()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.secretly(lambda: mj.wound(self.evening.names[0], 1, MARK))
        mj.workspace.chronicle.narrate(MARK)
        mj.workspace.sharing.share()
        mj.tick()

    # Files

    def restore(self, _):
        """In secret if wounds change, or the MJ would be announcing those that were secret."""
        document = self.sheet(SPY, TURNCOAT, TURNCOAT, self.evening.names[0])
        self.workspace.flush()
        versions = document.file.tracked.versions()
        assert versions, f"The history of {document.name} is lost."
        _, version = self.chance.choice(versions)
        self.counts["restored versions"] += 1
        if document.name == SPY:
            states = {each.kind for each in document.value.states}
            version = replace(version, states=tuple(each for each in version.states if each.kind in states))
        if version.difficulty == document.value.difficulty:
            document.restore(version)
        else:
            self.secretly(lambda: document.restore(version))

    def import_copy(self, mj):
        """A copy of the turncoat that holds a secret state, as an import or else as a conflict copy."""
        document, path = self.sheet(TURNCOAT), mj.home / "copy.json"
        self.workspace.flush()
        state = State("custom", name=f"{MARK} charme", secret=True)
        CHARACTER.write(path, with_ids(replace(document.value, states=(state,))))
        if is_shared(self.link(TURNCOAT)) or self.chance.random() < 0.5:
            document.merge_copy("Import", path)
        else:
            path.replace(document.path.with_name(f"{TURNCOAT}.sync-conflict-20260301-000001-ABCDEF7.json"))
            document.file.poll()

    def import_table(self, _):
        sheet = Character(name=GUARD, kind="npc", characteristics={"Vue": self.chance.randrange(20)})
        bring_in(self.workspace, [Imported(sheet, MARK, frozenset())], [self.link(GUARD)], lambda done: None)

    def clash(self, _):
        """The MJ and a player change one field at once, and the MJ settles the earlier clashes."""
        player = self.chance.choice(self.evening.players)
        document = self.sheet(player.name)
        for clash in document.file.clashes:
            self.counts["clashes settled"] += 1
            document.edit("Take", partial(with_other, clash=clash))
            document.file.forget_clashes([clash])
        document.edit("Moral", partial(replace, moral=self.chance.randrange(40, 50)))
        if player.workspace:
            with player:
                player.document.edit("Moral", partial(replace, moral=self.chance.randrange(50, 60)))

    def rescue(self, mj):
        """The disk refuses a secret wound until the next start."""
        self.counts["rescues"] += 1
        self.workspace.flush()
        with mock.patch("ls_sheet.storage.versions.guarded.write_atomically", side_effect=OSError):
            self.secretly(lambda: mj.wound(GUARD, 1, MARK))
            mj.stop()
        done, left = put_back_where_possible()
        assert done and not left, "A rescued change is not put back."
        mj.start(self.chance.random())

    def move_file(self, _):
        link = self.link(TURNCOAT)
        self.counts["moved files"] += 1
        self.workspace.files.move([link], "" if is_shared(link) else PLAYERS)

    def duplicate(self, _):
        files = self.workspace.files
        links = reused_npcs.add_npcs(
            self.workspace,
            [npc_entry(self.sheet(GUARD).value, "Recrue")],
            files.names_for("Recrue", 1, numbered=True),
        )
        self.workspace.fight.add(links)

    def delete(self, _):
        self.workspace.delete_characters([self.link(self.chance.choice((GUARD, TURNCOAT)))])
        self.workspace.undo_stack.undo()
        # A new step, so that no redo deletes a character whom the other actions need.
        self.workspace.chronicle.narrate("public")

"""The encounter on the table, played turn by turn. Each command is one undo step."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.campaign.fight_table import FightTable
from ls_sheet.app.campaign.initiative import rolled_initiatives
from ls_sheet.app.campaign.stage import Stage
from ls_sheet.app.campaign.upkeep import Upkeep
from ls_sheet.app.documents.document import Document
from ls_sheet.app.documents.undo import Reversible
from ls_sheet.app.journal.states import telling_states
from ls_sheet.app.rolling.roller import Faces, Roller
from ls_sheet.rules.campaign.campaign import Campaign, with_encounter, without_item
from ls_sheet.rules.campaign.fight_endings import entrance, fight_ending, round_beginning
from ls_sheet.rules.fight import encounters, turns
from ls_sheet.rules.fight.encounters import Encounter, Side
from ls_sheet.rules.fight.fighters import fighter, skips_turn
from ls_sheet.rules.sheet.character import Character, State, new_id
from ls_sheet.rules.sheet.states import follows_turns, with_states, without_state
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.states import state_label

_Change = Callable[[Encounter], Encounter]


class Fight(FightTable):
    """The MJ's commands on the encounter: who is in it, in what order, and whose turn it is."""

    # The turn is about to pass, or the fight to end. No undo step is open for that yet.
    turn_ending = Signal()
    # The MJ gave the turn to the character of this link.
    turn_began = Signal(str)
    # Something that the MJ asked for was not done: the argument says why.
    refused = Signal(str)

    def __init__(
        self,
        campaign: Document[Campaign],
        characters: CampaignDocuments,
        roller: Roller,
        stage: Stage,
        upkeep: Upkeep,
    ) -> None:
        super().__init__(campaign, characters, roller, stage)
        self._chronicle, self._upkeep, self._step = roller.chronicle, upkeep, campaign.undo_stack.step

    # Encounters

    def create(self, name: str, links: Iterable[str]) -> None:
        encounter = Encounter(new_id(), name)
        label, join = tr("New encounter"), partial(self._joined, links=links)
        if self._campaign.edit(label, lambda campaign: with_encounter(campaign, join(encounter))):
            self.choose(encounter.id)

    def delete(self) -> None:
        if encounter := self.encounter:
            self._campaign.edit(tr("Delete the encounter"), partial(without_item, id=encounter.id))

    def edit(self, label: str, change: _Change, join: str = "") -> None:
        if encounter := self.encounter:
            self._campaign.edit(label, lambda campaign: with_encounter(campaign, change(encounter)), join)

    def add(self, links: Iterable[str]) -> None:
        with self._telling_entrances(label := tr("Add to the encounter")):
            self.edit(label, partial(self._joined, links=links))

    def remove(self, links: Collection[str]) -> None:
        self._play(tr("Remove from the encounter"), partial(turns.without, links=links, able=self._due()))

    def set_side(self, links: Collection[str], side: Side) -> None:
        with self._telling_entrances(label := say(encounters.SIDES[side])):
            self.edit(label, partial(encounters.with_changed, links=links, side=side))

    def set_aside(self, links: Collection[str], aside: bool) -> None:
        label = tr("Put aside") if aside else tr("Bring into play")
        with self._telling_entrances(label):
            self.edit(label, partial(encounters.with_changed, links=links, aside=aside))
            if aside:
                self._stage.forget_showing(label, links)
                self.pass_turn_of(links)
            else:
                self._stage.explain_absences(links)

    def give_state(self, links: Iterable[str], state: State) -> None:
        self._edit_states(state_label(state), list(links), partial(with_states, gained=[state]))

    def end_state(self, links: Iterable[str], state: State) -> None:
        """Whatever its value or its duration on each sheet."""
        self._edit_states(state_label(state), list(links), partial(without_state, state=state))

    @contextmanager
    def _telling_entrances(self, label: str) -> Iterator[None]:
        """An undo step that journals whoever it brings into the fight under way."""
        encounter = self.encounter
        is_played = encounter and encounter.acting and encounter.id == self._campaign.value.playing
        before = self._line_up() if is_played else ()
        with self._step(label):
            yield
            if encounter and is_played and (entered := entrance(encounter, before, self._line_up())):
                self._chronicle.record(label, entered)

    def _edit_states(self, label: str, links: list[str], change: Callable[[Character], Character]) -> None:
        with telling_states(self._chronicle, label, self._characters.get_all(links)):
            self._characters.edit_each(label, links, change)

    # The order of play

    def move(self, links: Collection[str], before: str | None) -> None:
        self.edit(tr("Order of play"), partial(encounters.moved, links=links, before=before))

    def sort(self, links: Collection[str] | None = None) -> None:
        """Put everyone in their place by initiative, or only `links`."""
        scores = {each.link: self.initiative(each) for each in self.fighters()}
        self.edit(tr("Sort by Initiative"), partial(encounters.by_initiative, scores=scores, links=links))

    def set_initiative(self, link: str, value: int | None) -> None:
        """`None` goes back to the sheet's own."""
        with self._step(tr("Initiative")):
            self.edit(tr("Initiative"), partial(encounters.with_changed, links={link}, initiative=value))
            self.sort({link})

    def roll_initiative(self) -> None:
        """By the house rule, then sort. Players who roll real dice type their own on their line."""
        with self._step(tr("Roll the initiative")):
            values, problem = rolled_initiatives(self.fighters(), self._roller)
            if problem:
                self.refused.emit(problem)

            def change(encounter: Encounter) -> Encounter:
                everyone = (
                    replace(each, initiative=values.get(each.link, each.initiative))
                    for each in encounter.participants
                )
                return replace(encounter, participants=tuple(everyone))

            self.edit(tr("Roll the initiative"), change)
            self.sort()

    # Turns

    def next_turn(self) -> None:
        self.turn_ending.emit()
        if self._due():
            self._play(tr("Next turn"), self._passed_on)
        elif self.encounter:
            self.refused.emit(tr("Nobody in this encounter can play."))

    def give_turn(self, link: str) -> None:
        """Even to someone who would be skipped."""
        self.turn_ending.emit()
        self._play(tr("Play now"), partial(turns.given_to, link=link), skipping=False)

    def pass_turn_of(self, links: Collection[str]) -> None:
        """For those who have just left play."""
        if self.encounter and self.encounter.acting in links and self._due():
            self.next_turn()

    def end(self) -> None:
        """Put the encounter away, with its rounds ready to start again. The players no longer see the order."""
        self.turn_ending.emit()
        with self._step(tr("End the fight")):
            if (encounter := self.encounter) and encounter.acting:
                self._upkeep.end_turn(encounter.acting)
                self._upkeep.end_round(self.fighters())
                self._upkeep.terror.end_streaks(self.fighters())
                if encounter.id == self._campaign.value.playing:
                    self._chronicle.record(tr("End the fight"), fight_ending(encounter, self._line_up()))
            self.edit(tr("End the fight"), turns.ended)
        self.choose("")

    @property
    def terror_due(self) -> list[str]:
        """Those whose terror test waits for a real die."""
        return [each.link for each in self.fighters() if each.participant.terror_due and not each.absence]

    def roll_terror(self, faces: Faces) -> None:
        """Raises `FaceNeeded` or another `UserError` before anything is changed."""
        label, links = tr("Terror"), self.terror_due
        with self._step(label):
            self._upkeep.terror.test(links, faces)
            self.edit(label, partial(encounters.with_changed, links=links, terror_due=False))

    def _able(self) -> set[str]:
        return {each.link for each in self.fighters() if not each.absence and not skips_turn(each.sheet)}

    def _due(self) -> set[str]:
        """Those who get a turn. For some it is over at once, and only counts for their states."""
        present = (each for each in self.fighters() if each.absence != "aside")
        return self._able() | {each.link for each in present if any(map(follows_turns, each.sheet.states))}

    def _passed_on(self, encounter: Encounter) -> Encounter:
        return turns.passed_on(encounter, self._due())

    def _play(self, label: str, change: _Change, *, skipping: bool = True) -> None:
        """Make a change that may move the turn, and pass over whoever then cannot play."""
        was_decided = self.is_decided
        with self._step(label):
            if not self._move_turn(label, change):
                return
            while (
                skipping and self.encounter and (able := self._able()) and self.encounter.acting not in able
            ):
                # A poison that fells a side's last fighter ends the fight in this round.
                if (self.is_decided and not was_decided) or not self._move_turn(label, self._passed_on):
                    break
            # Undo and redo move the turn too, which is announced once their step is whole.
            later = partial(QTimer.singleShot, 0, self, self._announce_turn)
            self._campaign.undo_stack.add(label, Reversible(later, later))
        self._announce_turn()

    def _move_turn(self, label: str, change: _Change) -> bool:
        """With all that follows from a new turn or round. Say whether the turn has moved."""
        before = self.encounter
        self.edit(label, change)
        after = self.encounter
        if not before or not after or (after.acting, after.round) == (before.acting, before.round):
            return False
        self._upkeep.end_turn(before.acting)
        if not after.acting:
            return True
        self._campaign.edit(label, partial(replace, playing=after.id))
        if after.round > before.round:
            self._upkeep.end_round(self.fighters())
        if after.round > before.round or not before.acting:
            self._chronicle.record(label, round_beginning(after, self._line_up()))
            self._stage.explain_absences({each.link for each in after.participants if not each.aside})
            if waiting := self._upkeep.terror.begin_round(self.fighters()):
                self.edit(label, partial(encounters.with_changed, links=waiting, terror_due=True))
        if after.round > before.round or not turns.has_played(before, after.acting):
            self._upkeep.begin_turn(after)
        return True

    def _announce_turn(self) -> None:
        if self.encounter and self.encounter.acting in self._characters.roster.rows:
            self.turn_began.emit(self.encounter.acting)

    def _joined(self, encounter: Encounter, links: Iterable[str]) -> Encounter:
        """Newcomers take their place by initiative. Reinforcements of a running fight arrive set aside."""
        rows = self._characters.roster.rows
        grown = encounters.joined(
            encounter, {link: rows[link].kind for link in links if not rows[link].problems}
        )
        new = set(grown.links) - set(encounter.links)
        if encounter.acting:
            grown = encounters.with_changed(grown, set(self._stage.npcs(new - self._stage.links)), aside=True)
        scores = {
            each.link: self.initiative(fighter(each, sheet))
            for each in grown.participants
            if (sheet := self._characters.sheet(each.link))
        }
        return encounters.by_initiative(grown, scores, new)

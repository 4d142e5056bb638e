"""Plans who gets what of a pile of loot, then carries it all out in one undo step."""

import time
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.library.sheets import as_known
from ls_sheet.importing.building.draft_gear import for_new_owner
from ls_sheet.importing.building.typed import read_items
from ls_sheet.importing.grammar.gear import GearReader
from ls_sheet.importing.grammar.lists import list_lines
from ls_sheet.importing.grammar.numbers import SIGNS
from ls_sheet.importing.grammar.pieces import dash_or_minus
from ls_sheet.importing.grammar.tokens import Tokens, text_of, trimmed
from ls_sheet.importing.lexicon.vocabulary import COINS
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.campaign import gifts
from ls_sheet.rules.campaign.campaign import pile_of, with_pile
from ls_sheet.rules.fight import loot
from ls_sheet.rules.fight.fighters import fighter
from ls_sheet.rules.fight.loot import Find, Handout, Lot, Pile, Share
from ls_sheet.rules.journal.events import LOOT
from ls_sheet.rules.sheet.character import Character, new_id
from ls_sheet.rules.sheet.experience import is_experience
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.rules.sheet.ids import digest
from ls_sheet.storage.json.codec import validated
from ls_sheet.text import fold, tidy_name, whole_number
from ls_sheet.wording.language import say, tr


def read_loot(text: str, counters: Sequence[str]) -> list[Item | Counter]:
    """`2 torches, 120 po 5 pa, 10 XP`. Coins, experience and `counters` are no items. Raises `UserError`."""
    spelled, found, rest = {fold(name): name for name in counters}, list[Item | Counter](), list(text)
    lines = list_lines(text)
    for tokens, _, _ in GearReader().lines(lines):
        # In `-12 po 5 pa`, the sign is for both: it holds until the next one.
        sums, sign = [], tokens[0].key
        for part in _at_numbers(trimmed(tokens, SIGNS)):
            name, value = tidy_name(text_of(trimmed(part, SIGNS)[1:])), whole_number(part[0].text)
            amount = (value or 0) * (-1 if sign == "-" else 1)
            sums.append(Counter(spelled.get(fold(name), name) if value is not None else "", amount))
            sign = part[-1].key if part[-1].key in SIGNS else sign
        if sums and all(fold(each.name) in COINS | spelled.keys() or is_experience(each) for each in sums):
            # On a line by itself, the dash of `- 12 po` may be no minus. Nor may that of `12 po - 5 pa`.
            is_loose = any(a.key == "-" and a.end < b.start for a, b in pairwise(tokens[1:]))
            if is_loose or (len(lines) == 1 and any(each.key == "-" for each in lines[0].bullet)):
                raise UserError(dash_or_minus(text))
            found += sums
            rest[tokens[0].start : tokens[-1].end] = " " * (tokens[-1].end - tokens[0].start)
    return [*found, *read_items("".join(rest))]


def _at_numbers(tokens: Tokens) -> list[Tokens]:
    """The tokens cut before each number, or nothing unless they start with one."""
    starts = [at for at, each in enumerate(tokens) if each.kind == "number"]
    return [tokens[at:end] for at, end in pairwise((*starts, None))] if starts[:1] == [0] else []


class Giving:
    """What the MJ is about to do with a pile. Nothing is stored before `carry_out`.

    The pile is that of the encounter of this id, or with none the party's own. Under the mask, only what is
    added here is in sight.
    """

    def __init__(self, workspace: CampaignWorkspace, encounter: str, party: Sequence[SheetDocument]) -> None:
        self._workspace, self._encounter, self.party = workspace, encounter, list(party)
        self._is_masked = workspace.secrecy.masked
        self._added: list[Find] = []
        self._searched: list[SheetDocument] = []
        self._removed: set[str] = set()
        # By lot, how much each character gets.
        self.amounts: dict[str, dict[SheetDocument, int]] = {}
        self.lots: list[Lot] = []
        self.refresh()

    def refresh(self) -> None:
        """Read the pile again, since another computer may change it. Shares that exceed what is left are dropped."""
        added = {each.key for each in self._added}
        self.lots = [each for each in loot.lots(self._pile()) if each.key in added or not self._is_masked]
        self.amounts = {
            each.key: self.amounts[each.key]
            for each in self.lots
            if each.key in self.amounts and abs(sum(self.amounts[each.key].values())) <= abs(each.left)
        }

    def spare(self, lot: Lot) -> int:
        return lot.left - sum(self.amounts.get(lot.key, {}).values())

    @property
    def gives_something(self) -> bool:
        return any(any(each.values()) for each in self.amounts.values())

    @property
    def changes_something(self) -> bool:
        return self.gives_something or self._pile() != self._stored()

    def fallen(self) -> list[SheetDocument]:
        """The NPCs who are down or unconscious, not on the players' side, and not searched yet."""
        encounter, found = self._workspace.campaign.encounter(self._encounter), []
        for each in encounter.participants if encounter and not self._is_masked else ():
            document = self._workspace.characters.get(each.link) if each.side != "party" else None
            if document and document.value.kind == "npc" and document not in self._searched:
                has_fallen = fighter(each, document.value).absence in ("down", "unconscious")
                found += [document] if has_fallen and gifts.belongings(document.value) else []
        return found

    def search_the_fallen(self) -> None:
        self._searched += self.fallen()
        self.refresh()

    def add(self, text: str, *, for_each: bool = False) -> None:
        """Add typed loot to the pile. Raises `UserError`.

        With `for_each`, everyone in the party gets that much. Outside an encounter, money is shared out at once.
        """
        names = [counter.name for each in self.party for counter in each.value.counters]
        things = read_loot(text, [say(self._workspace.campaign.rulebook.money), *names])
        things = [
            as_known(self._workspace.library, each) if isinstance(each, Item) else each for each in things
        ]
        things = [validated(gifts.multiplied(each, len(self.party) if for_each else 1)) for each in things]
        finds = gifts.finds_of(things, [new_id() for _ in things], new_id())
        validated(loot.with_finds(self._pile(), finds))
        self._added += finds
        self.refresh()
        shared = {each.key for each in finds if for_each or (each.counter and not self._encounter)}
        for lot in (each for each in self.lots if each.key in shared):
            self.share_out(lot)

    def remove(self, lot: Lot) -> None:
        """Take a lot off the pile. If it came from searching the fallen just now, they keep it."""
        self._removed.add(lot.key)
        self.refresh()

    def set_party(self, party: Sequence[SheetDocument]) -> None:
        """Change who is there. A lot that was shared among them all is shared again."""
        shared = [
            lot
            for lot in self.lots
            if len(self.amounts.get(lot.key, ())) == len(self.party) > 1 and not self.spare(lot)
        ]
        self.party = list(party)
        for amounts in self.amounts.values():
            for absent in amounts.keys() - set(party):
                del amounts[absent]
        for lot in shared:
            self.share_out(lot)

    def set_amount(self, lot: Lot, who: SheetDocument, amount: int) -> None:
        """Raises `UserError`."""
        amounts = self.amounts.setdefault(lot.key, {})
        if abs(amount) > abs(most := self.spare(lot) + amounts.get(who, 0)):
            raise UserError(msg("{name}: {count} left", name=lot.what.name, count=abs(most)))
        amounts[who] = abs(amount) * (-1 if lot.left < 0 else 1)

    def toggle(self, lot: Lot, who: SheetDocument) -> None:
        """Give what is spare, or else all of it, or take back what `who` had. Contents go the same way.

        Of several weapons or pieces of armour, it gives one.
        """
        had, start = self.amounts.get(lot.key, {}).get(who), self.lots.index(lot)
        for each in self.lots[start:]:
            if each is not lot and each.depth <= lot.depth:
                break
            if had:
                self.amounts.get(each.key, {}).pop(who, None)
            elif spare := self.spare(each):
                is_kit = isinstance(each.what, Item) and (each.what.is_weapon or each.what.protection)
                spare = 1 if is_kit and each is lot else spare
                self.set_amount(each, who, spare + self.amounts.get(each.key, {}).get(who, 0))
            else:
                self.amounts[each.key] = {who: each.left}

    def share_out(self, lot: Lot) -> None:
        if self.party:
            shares = gifts.fair_shares(lot, [each.value for each in self.party])
            self.amounts[lot.key] = dict(zip(self.party, shares, strict=True))

    def with_share(self, who: SheetDocument, sheet: Character) -> Character:
        """`sheet` with what `who` gets. Raises `UserError`."""
        amounts = self._share_of(who)
        mine = [
            replace(lot, what=_for(sheet, lot.what)) if amounts.get(lot.key) else lot for lot in self.lots
        ]
        return validated(gifts.with_shares(sheet, mine, amounts)) if any(amounts.values()) else sheet

    def carry_out(self, reason: str = "") -> None:
        """All of it is done, or else none of it and this raises `UserError`."""
        planned, workspace = self.amounts, self._workspace
        label = tr("Loot") if self._encounter else tr("Gains and costs")
        self.refresh()
        if self.amounts != planned or (self._encounter and not workspace.campaign.encounter(self._encounter)):
            raise UserError(msg("The pile has changed meanwhile. Check who gets what."))
        for who in self.party:
            self.with_share(who, who.identified)
        pile, taken, cause = (
            self._pile(),
            [(each, self._taken(each)) for each in self._searched],
            LOOT + new_id(),
        )
        if shares := [
            Share(key, total) for key, each in self.amounts.items() if (total := sum(each.values()))
        ]:
            pile = loot.with_handout(pile, Handout(cause, time.time_ns() // 1_000_000, tuple(shares)))
        validated(pile)
        with workspace.undo_stack.step(label):
            with workspace.chronicle.unrecorded(), workspace.chronicle.caused_by(cause):
                for foe, finds in taken:
                    foe.apply(label, partial(gifts.emptied, ids=finds), setting=True)
            with workspace.chronicle.caused_by(cause), workspace.chronicle.as_one(label):
                for who in self.party:
                    # A missing counter is added first, at 0, so that the journal sees the gift as a move.
                    who.apply(
                        label, partial(gifts.with_counters_for, shown=self.lots, amounts=self._share_of(who))
                    )
                    who.apply(label, partial(self.with_share, who), reason=reason)
            # Last, so that undo takes the handout away before its line is withdrawn.
            workspace.campaign_document.apply(label, partial(with_pile, encounter=self._encounter, pile=pile))

    def _share_of(self, who: SheetDocument) -> dict[str, int]:
        return {key: each.get(who, 0) for key, each in self.amounts.items()}

    def _stored(self) -> Pile:
        return pile_of(self._workspace.campaign, self._encounter)

    def _pile(self) -> Pile:
        taken = (find for foe in self._searched for find in self._taken(foe).values())
        return loot.without_lots(loot.with_finds(self._stored(), (*taken, *self._added)), self._removed)

    def _taken(self, foe: SheetDocument) -> dict[str, Find]:
        """The finds that searching this foe gives, by the id of their line on its sheet.

        Their own ids are derived, so two MJs who search one body make the same finds.
        """
        things, known, ids = gifts.belongings(foe.identified), {each.id for each in self._stored().finds}, {}
        for thing in things:
            id = digest((self._workspace.characters.link(foe), foe.identified.id, thing.id))
            while id in known:
                id = digest(id)
            ids[id] = thing.id
        finds = gifts.finds_of(things, list(ids), self._encounter)
        return {ids[each.id]: each for each in finds if each.key not in self._removed}


def _for(owner: Character, what: Item | Counter) -> Item | Counter:
    return what if isinstance(what, Counter) else for_new_owner(what, owner)

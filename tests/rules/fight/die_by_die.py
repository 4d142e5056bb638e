"""Whole fights on real sheets, with every die rolled through the actions, as a tracker would play them."""

from ls_sheet.rules.actions.attack import ATTACK
from ls_sheet.rules.actions.fainting import FAINT, calls_for_faint, wounded
from ls_sheet.rules.fight.courage import facing_terror, outnumbered_by, terror_test
from ls_sheet.rules.fight.fighters import fighter, head_counts, skips_turn
from ls_sheet.rules.fight.initiative import initiative_dice
from ls_sheet.rules.fight.tactics import choose_attack, tactic_of
from ls_sheet.rules.move_text import read_moves
from ls_sheet.rules.rolling.blows import dealt
from ls_sheet.rules.rolling.moves import with_moves, with_totals
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.rules.sheet.states import next_turn, with_states


class RealFight:
    def __init__(self, fighters, rules, tactics, source):
        order = sorted(fighters, key=lambda each: -initiative_dice(each.sheet, rules).roll(source).total)
        self.by_link = {each.link: each for each in order}
        self.rules, self.tactics, self.source = rules, tactics, source

    @property
    def fighters(self):
        return list(self.by_link.values())

    def store(self, link, sheet):
        self.by_link[link] = fighter(self.by_link[link].participant, sheet)

    def roll(self, link, plan):
        result = plan.check.resolve(self.source)
        self.store(link, plan.applied_to(self.by_link[link].sheet, result.outcome))
        return result

    def play(self):
        """Whether the players won, and in how many rounds."""
        for round in range(1, 101):
            self.start_round()
            for link in self.by_link:
                self.suffer_poisons(link)
                if not self.by_link[link].absence:
                    self.take_turn(link)
                    self.store(link, next_turn(self.by_link[link].sheet, ("custom", "paralysed")))
                if len(sides := {each.participant.side for each in self.fighters if not each.absence}) == 1:
                    return sides == {"party"}, round
        return False, 100

    def start_round(self):
        tested = [each.link for each in facing_terror(self.fighters)]
        for link, each in self.by_link.items():
            ended = ("defended", "no_attack", *(() if link in tested else ("terror_streak",)))
            self.store(link, with_states(each.sheet, lost=ended))
        for link in tested:
            self.roll(link, terror_test(self.by_link[link].sheet, self.rules))

    def suffer_poisons(self, link):
        for state in self.by_link[link].sheet.states:
            before, moves = self.by_link[link].sheet, read_moves(state.each_round)
            totals = [read_dice(move.dice, before, self.rules).roll(self.source).total for move in moves]
            self.store(link, after := with_moves(before, with_totals(moves, totals)))
            if calls_for_faint(before, after):
                self.roll(link, FAINT.plan([after], self.rules, {}))

    def take_turn(self, link):
        attacker, rules = self.by_link[link], self.rules
        if skips_turn(attacker.sheet):
            return
        tactic = tactic_of(attacker.participant.side, self.tactics)
        chosen = choose_attack(attacker, self.fighters, tactic, rules, self.source)
        if not chosen:
            return
        test = outnumbered_by(attacker.sheet, rules=rules, **head_counts(self.fighters, link))
        if test and self.roll(link, test).outcome == "failure":
            return
        before = chosen.target.sheet
        plan = ATTACK.plan([self.by_link[link].sheet, before], rules, chosen.given)
        result, defence = self.roll(link, plan), plan.check.defence
        after = wounded(defence.applied_to(before, result.throws) if defence else before, dealt(result))
        self.store(chosen.target.link, after)
        if calls_for_faint(before, after):
            self.roll(chosen.target.link, FAINT.plan([after], rules, {}))

"""What a sheet must hold at the end of a simulated evening, worked out with no merge at all."""

from collections import Counter


def tallies_of(sheet):
    return {
        "health": sheet.difficulty.health.value,
        "arrows": sheet.items[0].quantity,
        "gold": sheet.counters[0].value,
        "moral": sheet.moral,
    }


def facts_of(sheet):
    """A sheet without its tallies, as a bag of things."""
    facts = Counter(("line", line) for line in sheet.notes.split("\n") if line)
    facts.update(("skill", skill.name, skill.score) for skill in sheet.skills)
    facts.update(("tag", tag) for tag in sheet.tags)
    facts.update(("score", *each) for each in sheet.characteristics.items())
    return facts


def difference(before, after):
    facts = facts_of(after)
    facts.subtract(facts_of(before))
    return {fact: count for fact, count in facts.items() if count}


class Ledger:
    def __init__(self, sheet):
        self.facts = facts_of(sheet)
        self.starts = tallies_of(sheet)
        # The moves that stand since each tally was last set, by their name in the simulation.
        self.moves = {}
        # Everyone may set the athletics, so a value is accounted for if it was replaced in sight, or asked about.
        self.levels = set()
        self.levels_seen_out = set()

    def enter(self, before, after):
        self.facts.update(difference(before, after))
        if before.athletics_level != after.athletics_level:
            self.levels.add(after.athletics_level)
            self.levels_seen_out.add(before.athletics_level)

    def set_tallies(self, before, after):
        """For someone who has seen every move so far."""
        for tally, value in tallies_of(after).items():
            if value != tallies_of(before)[tally]:
                self.starts[tally] = value
                self.moves = {name: move for name, move in self.moves.items() if move[0] != tally}

    def check(self, sheet):
        wanted = Counter(self.starts)
        for tally, amount in self.moves.values():
            wanted[tally] += amount
        assert tallies_of(sheet) == dict(wanted), f"The tallies are {tallies_of(sheet)}, not {dict(wanted)}."
        found = facts_of(sheet)
        wrong = {fact: (self.facts[fact], found[fact]) for fact in {*self.facts, *found}}
        wrong = {fact: counts for fact, counts in wrong.items() if counts[0] != counts[1]}
        assert not wrong, f"Lost or doubled (wanted, found): {wrong}"
        silent = self.levels - self.levels_seen_out - {sheet.athletics_level}
        assert not silent, f"These levels vanished with no question: {silent}"

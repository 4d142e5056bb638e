"""The sheet that a simulated evening starts from, and what its people do to it."""

from itertools import count

from msgspec.structs import replace

from ls_sheet.rules.changes import value_at, with_value
from ls_sheet.rules.sheet import gear
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.list_keys import EntryKey

# Each tally, and how many powers of two fit in it. No two moves are alike, since those would count once.
TALLIES = {
    ("difficulty", "health", "value"): 12,
    ("items", EntryKey("", "fleches"), "quantity"): 12,
    ("counters", EntryKey("", "or"), "value"): 29,
}
FIRST_SHEET = with_value(
    Character(
        name="Maëlle",
        skills=(Skill("Arc", 5), Skill("Nage", 3)),
        items=(gear.Item("Flèches", 5000),),
        counters=(gear.Counter("Or"),),
        notes="Née à Orvède.\n\nDoit dix pièces à Bran.",
    ),
    ("difficulty", "health", "value"),
    5000,
)


class RandomEdits:
    def __init__(self, chance):
        self.chance, self.serials = chance, count(1)
        self.amounts = {path: [2**power for power in range(powers)] for path, powers in TALLIES.items()}
        self.morals = chance.sample([moral for moral in range(101) if moral != FIRST_SHEET.moral], 100)

    def changed(self, sheet, who):
        """A random edit. Each person changes only their own lines and skills, so only the moral can clash."""
        chance, word = self.chance, f"{who}{next(self.serials)}"
        path = chance.choice(list(TALLIES))
        lines, skills = sheet.notes.split("\n"), list(sheet.skills)
        own_lines = [index for index, line in enumerate(lines) if line.startswith(f"({who})")]
        own_skills = [index for index, skill in enumerate(skills) if skill.name.startswith(f"({who})")]
        kind = chance.choice(("tally", "tally", "tally", "line", "line", "skill", "skill", "other"))
        if kind == "tally" and self.amounts[path]:
            amount = self.amounts[path].pop(0) * chance.choice((1, -1))
            return with_value(sheet, path, value_at(sheet, path) + amount)
        if kind == "line":
            if own_lines and chance.random() < 0.5:
                index = chance.choice(own_lines)
                lines[index : index + 1] = chance.choice(([], [f"{lines[index]} {word}"]))
            else:
                lines.insert(chance.choice((len(lines), chance.randint(0, len(lines)))), f"({who}) {word}")
            return replace(sheet, notes="\n".join(lines))
        if kind == "skill":
            if own_skills and chance.random() < 0.6:
                skill = skills.pop(index := chance.choice(own_skills))
                later = (replace(skill, score=skill.score + 1), replace(skill, name=f"({who}) {word}"))
                skills[index:index] = chance.choice(([], later[:1], later[1:]))
            else:
                skills.insert(chance.randint(0, len(skills)), Skill(f"({who}) {word}"))
            return replace(sheet, skills=tuple(skills))
        return chance.choice(
            (
                replace(sheet, moral=self.morals.pop()),
                replace(sheet, moral=self.morals.pop()),
                replace(sheet, tags=(*sheet.tags, word)),
                replace(sheet, characteristics=sheet.characteristics | {word: 10}),
            )
        )

"""The sheet that a simulated evening starts from, and what its people do to it."""

from itertools import count

from msgspec.structs import replace

from ls_sheet.rules.changes import value_at, with_value
from ls_sheet.rules.sheet import gear
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.list_keys import EntryKey

TALLIES = {
    "health": ("difficulty", "health", "value"),
    "arrows": ("items", EntryKey("", "fleches"), "quantity"),
    "gold": ("counters", EntryKey("", "or"), "value"),
    "moral": ("moral",),
}
# So few that people often make like moves, and moves that add up alike.
AMOUNTS = (-3, -2, -1, 1, 2, 3)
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


def moved(sheet, tally, amount):
    return with_value(sheet, TALLIES[tally], value_at(sheet, TALLIES[tally]) + amount)


class RandomEdits:
    def __init__(self, chance):
        self.chance, self.serials = chance, count(1)
        self.levels = chance.sample(range(1, 1000), 200)

    def move(self):
        return self.chance.choice(list(TALLIES)), self.chance.choice(AMOUNTS)

    def changed(self, sheet, who):
        """An edit of anything but a tally. Each has their own lines and skills, so only the athletics can clash."""
        chance, word = self.chance, f"{who}{next(self.serials)}"
        lines, skills = sheet.notes.split("\n"), list(sheet.skills)
        own_lines = [index for index, line in enumerate(lines) if line.startswith(f"({who})")]
        own_skills = [index for index, skill in enumerate(skills) if skill.name.startswith(f"({who})")]
        kind = chance.choice(("line", "line", "skill", "skill", "other"))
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
                replace(sheet, athletics_level=self.levels.pop()),
                replace(sheet, athletics_level=self.levels.pop()),
                replace(sheet, tags=(*sheet.tags, word)),
                replace(sheet, characteristics=sheet.characteristics | {word: 10}),
            )
        )

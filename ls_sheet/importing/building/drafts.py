"""All that was read about one character so far, and the sheet that it makes."""

from collections import defaultdict
from typing import Any

from msgspec.structs import replace

from ls_sheet.importing.building.draft_gear import DraftGear, without_gear_in_criteria
from ls_sheet.importing.building.origins import imported_id
from ls_sheet.importing.building.values import spelled, with_value
from ls_sheet.importing.grammar.cells import checked
from ls_sheet.importing.grammar.lists import is_sentence
from ls_sheet.importing.grammar.own_lines import own_descriptions
from ls_sheet.importing.grammar.pieces import Path, in_the_notes
from ls_sheet.importing.grammar.tokens import tokenise
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import SKILL_KINDS, Column
from ls_sheet.importing.lexicon.phrases import LONGEST_PHRASE, key_of, keys
from ls_sheet.importing.lexicon.vocabulary import ASIDE_WORDS
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import MAX_NAME, MAX_TEXT
from ls_sheet.rules.games import Game
from ls_sheet.rules.sheet.character import MAX_LIST, MAX_SKILLS, Character
from ls_sheet.rules.sheet.notebook import NotePage
from ls_sheet.storage.json.codec import validated
from ls_sheet.text import compose, tidy_name
from ls_sheet.wording.language import labelled, say

# Under “Joueur”, anything else is the name of whoever plays the character.
_NO_PLAYER = keys("mj, le mj, gm, dm, pnj, npc, non, no, personne")
_BLANK = Character(name="", kind="npc")
# More words than these make prose of a tag, a line of identity or a remark on an item. Small words don't count.
_MOST_WORDS = 3
_MOST_VALUES = MAX_SKILLS + 5 * MAX_LIST


class Draft:
    """A character being read: `sheet` grows from `start`, which is blank unless a ready row adds to it.

    In a `campaign`, named by its game, prose goes to the MJ's notes.
    """

    def __init__(
        self, campaign: Game | None, stated: Game | None, hinted: set[Game], sheet: Character = _BLANK
    ) -> None:
        self.campaign, self.start, self.sheet, self.gear = campaign, sheet, sheet, DraftGear(sheet.items)
        # The game that the sheet will show, and the one that gives names their meaning.
        # Its `stated` game decides, then the campaign's, then the one `hinted` at by its other scores.
        self.shown: Game = stated or campaign or "both"
        self.game = next(iter(hinted)) if self.shown == "both" and len(hinted) == 1 else self.shown
        # Whether what is being read is one of our own exports, and whether it is a post.
        self.is_ours = self.posted = False
        # The columns that gave something, which an update may change, and the values that were stored.
        self.given: set[Column] = set()
        self.values: dict[Column, Any] = {}
        # Tags, counters, states and saved rolls, by their field of `Character`.
        self.lists: dict[str, list[Any]] = defaultdict(list)
        self._texts: dict[Column, list[str]] = defaultdict(list)
        # Each page of the notebook: its title, then its lines.
        self.pages: list[list[str]] = []
        self.hit_points_left: int | None = None
        # What a score or a damage in the next column belongs to.
        self.unscored: Column | None = None
        self.last_skill: Path = ()

    def store(self, column: Column, value: object) -> Column:
        """Gives the column as the sheet spells it. Only in our own exports may a skill come twice."""
        written, column = column, column if self.is_ours else spelled(self.sheet, column)
        key = Column("skill", column.path) if column.kind in SKILL_KINDS else column
        is_namesake = self.is_ours and key.kind == "skill" and key in self.values
        if len(self.values) > _MOST_VALUES:
            raise UserError(msg("A sheet holds at most {limit} skills.", limit=MAX_SKILLS))
        if value is not None and self.values.setdefault(key, value) != value and not is_namesake:
            label = fields.FIELDS[column].label if column in fields.FIELDS else written.path[-1]
            raise UserError(msg("“{name}” is already on the sheet.", name=label))
        self.sheet = with_value(self.sheet, column, value, is_namesake=is_namesake)
        if value is not None:
            self.given.add(column)
        return column

    def write(self, column: Column, text: str, title: str = "") -> None:
        self._texts[column].append(compose(labelled(title, text) if title else text))
        self.given.add(column)

    def note(self, title: str, text: str) -> None:
        self.write(fields.SECRET if self.campaign else fields.NOTES, text, title)

    def tag(self, *tags: str) -> None:
        if any(len(tag) > MAX_NAME for tag in tags):
            raise UserError(msg("The name is too long."))
        self.lists["tags"] += filter(None, map(tidy_name, tags))

    def is_for_the_mj(self, text: str) -> bool:
        """Whether this is prose in a campaign, though it stands where a few words are expected."""
        tokens = tokenise(text[:LONGEST_PHRASE]) if self.campaign and not self.is_ours else []
        count = sum(each.kind == "word" and not each.is_small for each in tokens)
        is_aside = any(each.text.lower() in ASIDE_WORDS for each in tokens)
        return count > _MOST_WORDS or is_aside or is_sentence(tokens)

    def secret(self) -> str:
        return "\n".join(self._texts[fields.SECRET])

    def name(self) -> str:
        first, last = " ".join(self._texts[fields.FIRST_NAME]), " ".join(self._texts[fields.NAME])
        return last if first and f"{last} ".startswith(f"{first} ") else f"{first} {last}".strip()

    def so_far(self) -> Character:
        """The sheet with its lists and its gear, but none of the texts."""
        lists = {name: (*getattr(self.sheet, name), *added) for name, added in self.lists.items()}
        return self.gear.given_to(replace(self.sheet, **lists))

    def character(self) -> tuple[Character, list[Message]]:
        """The imported sheet and any last doubts. Raises `UserError`."""
        doubts = self._settle_hit_points() + self.gear.doubts()
        if len(self.secret()) > MAX_TEXT:
            raise UserError(msg("The MJ's notes are too long."))
        is_played = key_of(self.sheet.identity.get("player", "mj")) not in _NO_PLAYER
        if is_played and fields.KIND not in self.given:
            self.store(fields.KIND, "player")
        sheet, strays = own_descriptions(self.so_far(), self._joined(self._texts[fields.DESCRIPTIONS]))
        if strays:
            self.note("", strays)
            doubts.append(in_the_notes(msg("A description names nothing that is on the sheet.")))
        sheet = replace(
            without_gear_in_criteria(sheet) if self.posted else sheet,
            id=imported_id(self.name()),
            name=self.name(),
            notes=self._joined(self._texts[fields.NOTES]),
            equipment=self._joined(self._texts[fields.EQUIPMENT]),
            pages=tuple(NotePage(name, self._joined(lines)) for name, *lines in self.pages),
        )
        return validated(sheet), doubts

    def _joined(self, lines: list[str]) -> str:
        """In a post, blank lines stand around each section."""
        return "\n".join(lines).strip("\n" if self.posted else "")

    def _settle_hit_points(self) -> list[Message]:
        """`PV actuels` may come before `PV max`, or alone."""
        left, most = self.hit_points_left, self.sheet.hit_points
        if left is None:
            return []
        column, value = (fields.HIT_POINTS, left) if most is None else (fields.WOUNDS, most - left)
        try:
            self.store(column, checked(column, value, str(left)))
        except UserError:
            self.note(say(fields.PARTS[fields.HIT_POINTS_LEFT].label), str(left))
            return [in_the_notes(msg("The hit points left don't agree with the rest."))]
        return []

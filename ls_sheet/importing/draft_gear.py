"""The gear of a character being imported, which may be spread over columns: a weapon, then its damage."""

import re

from msgspec.structs import replace

from ls_sheet.importing import fields
from ls_sheet.importing.fields import Column
from ls_sheet.importing.gear_lists import Gear, damage_in, read_gear, with_skill
from ls_sheet.importing.phrases import number_in, without_last_brackets
from ls_sheet.importing.skill_lists import Path
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import MAX_NAME, MAX_NUMBER
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.text import fold, shorten
from ls_sheet.wording.language import tr

_NOT_A_WEAPON = re.compile(r"to hit|pour toucher|\w{4}\.\s.{40}", re.IGNORECASE)


class DraftGear:
    def __init__(self) -> None:
        self.details: dict[str, set[str]] = {}
        self._items: list[Item] = []
        self._has_bare_protection = False
        # The weapons of the last column that named any, which still lack their damage.
        self._unarmed: list[int] = []
        # Where a weapon stands whose damage came before its name.
        self._unnamed: int | None = None
        # Which of the two columns comes first: that of weapons, or that of damage.
        self._leading: Column | None = None

    def pass_blank(self, column: Column) -> None:
        if column == fields.DAMAGE:
            self._unarmed = []
        elif column == fields.WEAPONS:
            self._unnamed = None
        else:
            return
        self._leading = self._leading or column

    def lacks_damage(self) -> bool:
        return bool(self._unarmed)

    def add(self, column: Column, text: str) -> Gear:
        if (
            column == fields.PROTECTION
            and (number := number_in(text))
            and not number.unit
            and not number.maximum
        ):
            outside, inside = without_last_brackets(number.remark)
            # A second number, as in `2 (cuir) + 1 (bouclier)`, is another piece's.
            if not 0 <= number.value <= MAX_NUMBER or any(map(str.isdigit, outside)):
                return Gear([], {}, [text], [], {})
            name = " ".join(inside) or outside.strip(" ,;*?") or tr("Armour")
            worn = Item(name[:1].upper() + name[1:MAX_NAME], place="worn", protection=number.value)
            gear = Gear([worn] if number.value or number.remark else [], {}, [], [], {})
            self._has_bare_protection |= number.value > 0 and not number.remark
        else:
            lines = text.splitlines()
            # Another game's attacks are written in sentences.
            prose = [line for line in lines if column == fields.WEAPONS and _NOT_A_WEAPON.search(line)]
            listed = "\n".join(line for line in lines if line not in prose[:100])
            gear = read_gear(listed, weapons=column == fields.WEAPONS, armour=column == fields.PROTECTION)
            gear.unread.extend(prose)
        if column == fields.WEAPONS:
            if self._unnamed is not None and len(gear.items) == 1 and not gear.items[0].damage:
                gear.items[0] = replace(gear.items[0], damage=self._items.pop(self._unnamed).damage)
            self._unnamed, self._leading = None, self._leading or column
            self._unarmed = [at for at, item in enumerate(gear.items, len(self._items)) if not item.damage]
        self._items += gear.items
        self.details |= gear.details
        return gear

    def add_damage(self, text: str, skill: Path, weapon: str = "") -> list[str]:
        """Arms `weapon`, or the weapons before it, or else makes one of `skill`. Gives what was not understood."""
        found = [damage_in(part) for part in re.split(r"[/;\n]|,\s| ou | or ", text)]
        if not all(dice for dice, _ in found):
            raise UserError(msg("Expected dice such as 1D8+2, not “{found}”.", found=shorten(text)))
        unread, self._leading = [], self._leading or fields.DAMAGE
        if weapon:
            named = [
                at
                for at, item in enumerate(self._items)
                if fold(item.name) == fold(weapon) and not item.damage
            ]
            if not named:
                named = [len(self._items)]
                self._items.append(Item(weapon))
            self._unarmed, skill = named, ()
        for dice, rest in found:
            if self._unarmed:
                at = self._unarmed.pop(0)
                self._items[at] = replace(
                    self._items[at], damage=dice, skill=self._items[at].skill or "/".join(skill)
                )
                unread += [rest] if rest else []
            elif len(name := rest.strip("() ")) <= MAX_NAME and name[:1].isalpha() and not skill:
                self._items.append(Item(name, damage=dice))
            else:
                self._unnamed = None if skill or self._leading == fields.WEAPONS else len(self._items)
                self._items.append(
                    Item(skill[-1] if skill else tr("Weapon"), damage=dice, skill="/".join(skill))
                )
                unread += [rest] if rest else []
        return unread

    def doubts(self) -> list[Message]:
        """`Protection : 5` beside pieces of armour may be their total."""
        pieces = [item.protection for item in self._items if item.protection and item.place == "worn"]
        if not self._has_bare_protection or len(pieces) < 2:
            return []
        return [msg("The protection is added to that of the armour, which makes {total}.", total=sum(pieces))]

    def given_to(self, sheet: Character) -> Character:
        return replace(sheet, items=tuple(with_skill(item, sheet) for item in self._items))


def without_gear_in_criteria(sheet: Character) -> Character:
    """A post shows Portées and Armures with the gear counted in, where a sheet keeps only the rest."""
    in_force = figures(sheet).difficulty.criteria()
    for key, posted in sheet.difficulty.criteria().items():
        sheet = with_criterion(sheet, key, value=max(0, 2 * posted.value - in_force[key].value))
    return sheet

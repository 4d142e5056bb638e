"""A character's items: all of them as a table, and the weapons among them beside the skills."""

from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.usual_rolls import weapon_roll
from ls_sheet.rules.games import plays
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.custom_states import ability_names, state_terms
from ls_sheet.rules.rolling.hindrances import hindrances
from ls_sheet.rules.rolling.throws import sum_terms
from ls_sheet.rules.sheet import edits, ordering
from ls_sheet.rules.sheet.carrying import dropped_or_picked_up, is_bearer, weights_with_contents
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.containers import contents_of, holders, nested, with_holder, without_item
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import PLACES, Item
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.rules.sheet.weapons import (
    ability_of,
    action_skill_of,
    ammunition_of,
    game_of,
    own_skills,
    weapons,
)
from ls_sheet.rules.typed_numbers import NumberKind
from ls_sheet.ui.sheet.lists.section import NAME, ROLL, TICK, TICKS, Cell, Entry, Field, RecordSection
from ls_sheet.ui.sheet.sections.abilities import (
    CHANCE,
    PLAIN,
    SCORE,
    ChanceCells,
    Skills,
    chance_field,
    tick_field,
)
from ls_sheet.ui.sheet.sections.other_actions import (
    BONUS,
    TOTAL,
    ActionSkills,
    action_skill_cells,
    total_cell,
)
from ls_sheet.wording.gear import die_change, pickup_text, weight_text
from ls_sheet.wording.language import say, say_error, tr
from ls_sheet.wording.numbers import number

DROP, USE = "drop", "use"
_COUNT, _WEIGHT = NumberKind(0), NumberKind(0, places=4)
_NO_SKILL = Cell("?", ink="awful")
_PLACE_ICONS = {"carried": "backpack", "worn": "shirt", "stored": "archive"}


def item_with_id(sheet: Character, key: str) -> Item:
    return sheet.items[ordering.index_of(sheet.items, key)]


def own_skill(sheet: Character, weapon: str) -> str:
    """The key of the skill that this weapon's row stands for, if there is one."""
    return next((skill for skill, each in own_skills(sheet).items() if each == weapon), "")


def with_item(sheet: Character, key: str, **changes: Any) -> Character:
    """Damage that could not be rolled is refused. An item that is given a place comes out of its container."""
    if "place" in changes:
        changes["inside"] = ""
    if changes.get("damage"):
        read_dice(changes["damage"], sheet)
    return edits.with_item_changed(sheet, ordering.index_of(sheet.items, key), **changes)


class _Items(RecordSection):
    kept_in = "items"
    in_library = "item"

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        return with_item(sheet, key, **{field: value})

    def without(self, sheet: Character, key: str) -> Character:
        return replace(sheet, items=without_item(sheet.items, ordering.index_of(sheet.items, key)))

    def description(self, sheet: Character, key: str) -> str:
        return item_with_id(sheet, key).description


class Gear(_Items):
    """Every item, with its weight and its place. Contents follow their container, which has a button to drop it."""

    main = "quantity"
    in_play = True

    def __init__(self) -> None:
        self.title = tr("Equipment")
        self.nesting = tr("Put it in the item above")
        encumbrance = tr("Encumbrance adds to Armures while the item is worn.")
        protection = tr("Protection is taken off each blow while the item is worn.")
        self.fields = (
            Field(NAME, tr("Item"), in_play=True),
            Field(DROP, tr("Drop or pick up"), "accent", align="left", button=True, short=" "),
            Field(USE, tr("Use"), "accent", align="left", button=True, short=" "),
            Field("quantity", tr("Quantity"), bold=True, in_play=True, short=tr("Qty")),
            Field("weight", tr("Weight"), in_play=True, tip=tr("The weight of one.")),
            Field("total", tr("Total"), "muted", optional=3),
            Field(
                "encumbrance", tr("Encumbrance"), optional=1, in_play=True, short=tr("Enc."), tip=encumbrance
            ),
            Field(
                "protection", tr("Protection"), optional=1, in_play=True, short=tr("Prot."), tip=protection
            ),
            Field("damage", tr("Damage"), optional=2, in_play=True),
            Field("place", tr("Where"), "accent", align="left", button=True),
        )
        self._made: dict[str, tuple[object, Entry]] = {}

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        items, before, self._made = sheet.placed_items, self._made, {}
        totals, containers = weights_with_contents(items), contents_of(items)
        die = str(figures(sheet).standing(rules).die) if sheet.rulebook.has_difficulty else ""
        for at, depth in nested(items):
            # Nobody picks up a mule.
            is_pack = (
                at in containers and not depth and not (items[at].place == "stored" and is_bearer(items[at]))
            )
            drop = _drop_cell(sheet, at, rules, die) if is_pack else None
            basis = (items[at], depth, totals[at], drop, sheet.rulebook.has_difficulty)
            made = before.get(items[at].id)
            self._made[items[at].id] = made if made and made[0] == basis else (basis, _item_entry(*basis))
        return [entry for _, entry in self._made.values()]

    def moved(self, sheet: Character, key: str, where: ordering.Where, target: str) -> Character:
        """An item that lands beside another joins that one's container."""
        at, other = (ordering.index_of(sheet.items, each) for each in (key, target))
        items = with_holder(sheet.items, at, other if where == "into" else holders(sheet.items).get(other))
        if where == "into":
            where, other = "after", max(contents_of(sheet.items).get(other, [other]))
        return replace(sheet, items=items if at == other else ordering.reordered(items, at, where, other))

    def tip(self, sheet: Character, rules: HouseRules, key: str, field: str) -> str:
        at = ordering.index_of(sheet.items, key)
        if field == DROP and at in contents_of(sheet.items) and at not in holders(sheet.items):
            effect = pickup_text(sheet, dropped_or_picked_up(sheet, at), rules)
            return f"{_drop_verb(sheet.items[at])}\n{effect}".strip()
        if field == USE and sheet.items[at].effect:
            from ls_sheet.wording.moves import item_use_text

            try:
                return item_use_text(sheet, key)
            except UserError as error:
                return say_error(error)
        if field == "place" and sheet.placed_items[at].place == "stored":
            change = die_change(sheet, with_item(sheet, key, place="carried"), rules)
            return change and tr("If it is picked up: {change}", change=change)
        return self.described(sheet, key, "")


def _item_entry(item: Item, depth: int, total: Decimal, drop: Cell | None, encumbers: bool) -> Entry:
    """`total` counts its contents."""
    ink = "muted" if item.place == "stored" or not item.quantity else ""

    def figure(value: float, kind: NumberKind) -> Cell:
        return Cell(weight_text(value), value, kind, ink=ink) if value else Cell("·", 0, kind, ink="edge")

    cells = {
        NAME: Cell(item.name, item.name, ink=ink),
        **({DROP: drop} if drop else {}),
        **({USE: Cell(tr("Use"), icon="hand", ink=ink)} if item.effect else {}),
        "quantity": Cell(number(item.quantity), item.quantity, _COUNT, ink=ink),
        "weight": figure(item.weight, _WEIGHT),
        "total": Cell(weight_text(total) if total else ""),
        **({"encumbrance": figure(item.encumbrance, _COUNT)} if encumbers else {}),
        "protection": figure(item.protection, _COUNT),
        "damage": Cell(item.damage, item.damage, ink=ink) if item.damage else Cell("·", "", ink="edge"),
        "place": Cell(tr("Inside"), ink="muted")
        if depth
        else Cell(say(PLACES[item.place]), icon=_PLACE_ICONS[item.place], ink=ink),
    }
    return Entry(item.id, cells, depth=depth)


def _drop_verb(pack: Item) -> str:
    return tr("Pick up") if pack.place == "stored" else tr("Drop")


def _drop_cell(sheet: Character, index: int, rules: HouseRules, die: str) -> Cell:
    """The button says which die the click would give, if it is not the present `die`."""
    verb = _drop_verb(sheet.items[index])
    after = str(figures(dropped_or_picked_up(sheet, index)).standing(rules).die) if die else ""
    return Cell(verb if after == die else f"{verb} → {after.split()[-1]}", icon="hand")


class Weapons(_Items):
    """The weapons at hand. One that is stored, or of the other game, is only in the gear table.

    A weapon whose skill has its name stands for that skill too: its score is typed and ticked here.
    """

    main = "ammunition"

    def __init__(self) -> None:
        self._chances = ChanceCells()
        self.title = tr("Weapons")
        self.fields = (
            Field(ROLL, tr("Attack"), "accent", button=True),
            Field(NAME, tr("Name")),
            Field("ammunition", tr("Ammunition"), "muted", snug=True, in_play=True),
            replace(tick_field(), snug=True),
            Field(SCORE, tr("Score"), bold=True),
            Field(BONUS, tr("Bonus"), "muted", button=True, snug=True),
            Field("damage", tr("Damage")),
            chance_field(),
            Field(TOTAL, tr("Total"), "accent", snug=True),
        )

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        entries, chance = [], self._chances.of(sheet, rules)
        own = own_skills(sheet)
        for weapon in weapons(sheet):
            if weapon.place == "stored" or (weapon.skill and not plays(sheet.game, game_of(sheet, weapon))):
                continue
            call = weapon_roll(sheet, weapon)
            ability = ability_of(sheet, weapon) if game_of(sheet, weapon) == "lights_and_shadows" else None
            cells = {ROLL: Cell(icon="swords"), NAME: Cell(weapon.name, weapon.name)}
            if ammunition := ammunition_of(sheet, weapon):
                left = ammunition.quantity
                cells["ammunition"] = Cell(f"×{left}", left, _COUNT, ink="" if left else "awful")
            if ability and own.get(ability.id) == weapon.id:
                cells[TICK] = TICKS[edits.skill_at(sheet, ability.position).ticked]
                cells[SCORE] = Cell(number(ability.score), ability.score, PLAIN)
            elif ability:
                cells[SCORE] = Cell(number(ability.score))
            elif skill := action_skill_of(sheet, weapon):
                if own.get(skill) == weapon.id:
                    cells = action_skill_cells(sheet, rules, skill) | cells
                cells[TOTAL] = total_cell(sheet, rules, call)
            elif weapon.skill or not weapon.sure_hit:
                cells[SCORE] = _NO_SKILL
            cells["damage"] = Cell(weapon.damage, weapon.damage)
            if ability:
                states = state_terms(sheet, (*ACTIONS["attack"].names, *ability_names(ability)))
                cells[CHANCE] = chance(ability.score + sum_terms((*states, *hindrances(sheet))))
            entries.append(Entry(weapon.id, cells, None if cells.get(SCORE) == _NO_SKILL else call))
        return entries

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        if field == "ammunition" and (ammunition := ammunition_of(sheet, item_with_id(sheet, key))):
            return with_item(sheet, ammunition.id, quantity=value)
        if field in (TICK, SCORE, BONUS):
            skill = own_skill(sheet, key)
            section = ActionSkills() if skill in sheet.action_skills else Skills()
            return section.written(sheet, skill, field, value) if skill else sheet
        return super().written(sheet, key, field, value)

    def tip(self, sheet: Character, rules: HouseRules, key: str, field: str) -> str:
        weapon = item_with_id(sheet, key)
        if weapon.skill and not ability_of(sheet, weapon) and not action_skill_of(sheet, weapon):
            return tr(
                "“{skill}” is not on the sheet. Double-click to choose this weapon's skill.",
                skill=weapon.skill,
            )
        if not (weapon.skill or weapon.sure_hit):
            return tr("This weapon has no score yet. Double-click to give it one.")
        tip = {ROLL: tr("Attack"), "ammunition": weapon.ammunition}.get(field, weapon.skill)
        return self.described(sheet, key, tip)

"""Equipment as people type it: `3 torches, épée longue (1D8+2, 1,5 kg), cuir (protection 2)`."""

import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from ls_sheet.importing.phrases import (
    BULLET,
    DICE,
    LIST_SEPARATOR,
    LONGEST_PHRASE,
    PERCENTAGES,
    is_nothing,
    key_of,
    keys,
    not_understood,
    split_outside_brackets,
    without_last_brackets,
)
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import MAX_LIST, Character
from ls_sheet.rules.sheet.gear import Item, Place
from ls_sheet.storage.json.codec import validated
from ls_sheet.text import compose, fold, plain_signs, shorten, tidy_name

_COUNTS = dict.fromkeys(("un", "une", "a", "an"), 1) | {
    word: count
    for words in (
        "deux trois quatre cinq six sept huit neuf dix",
        "two three four five six seven eight nine ten",
    )
    for count, word in enumerate(words.split(), 2)
}
_COUNTS |= {"douze": 12, "quinze": 15, "vingt": 20, "trente": 30, "twelve": 12, "twenty": 20}
_PLACES: dict[Place, str] = {
    "worn": r"port[ée]e?s?(?!\s*:?\s*\d)|sur (?:soi|lui|elle)|[ée]quip[ée]e?s?|worn|equipped",
    "stored": r"(?:rang|stock|entrepos|d[ée]pos|laiss)[ée]e?s?|au camp|sur la mule|stored|at camp",
    "carried": r"transport[ée]e?s?|dans le sac|carried",
}
_HEADINGS = keys(
    "équipement, equipment, inventaire, inventory, matériel, objets, items, gear, armes, weapons"
)
_ARMOUR = re.compile(
    r"\b(?:armure|cotte|broigne|cuirasse|haubert|gambison|plastron|casque|heaume|bouclier|gilet"
    r"|armou?r|mail|helm|helmet|shield)\b",
    re.IGNORECASE,
)
_MEASURE = r"(?:m|m[eè]tres?|cm|kg|g|l|litres?|jours?|ft|feet|pieds|days?|lbs?|livres? de)\b"
_DECIMAL = r"\d{1,9}(?:[.,]\d{1,17})?"
_IS = r"\.?\s*[:=]?\s*"
_OF_ONE = (
    r"(?P<share>\s*(?:chacune?|(?:la |/\s*)?pi[eè]ce|l['’]unit[ée]|each|en tout|au total|(?:in )?total))?"
)
_DAMAGE = rf"{DICE}(?:\s*sf\.?\s*[\d-]+\+)?(?:\s*[-+×*]\s*(?:{DICE}|\d+(?![\d.,]*\s*kg)|B[a-z]+\b))*"
# Each finds one detail. The group `value` holds it.
_DETAILS = {
    name: re.compile(rf"(?<![\w'’])(?:{pattern})(?!\w)", re.IGNORECASE)
    for name, pattern in {
        "damage": rf"(?:(?:d[ée]g[aâ]ts?|d[ée]g|dgts?|dommages|damage|dmg){_IS})?(?P<value>{_DAMAGE})"
        r"(?:\s+(?:de d[ée]g[aâ]ts|damage))?",
        "weight": rf"(?:(?:poids|weight){_IS}|(?={_DECIMAL}\s*k?g\b))(?P<value>{_DECIMAL})\s*+"
        rf"(?P<unit>k?g\b)?+(?!\s*(?:lb|de\b|d['’]|of\b|[.,]?\d)){_OF_ONE}",
        "protection": rf"(?:protection|prot|pa|armure|armou?r){_IS}\+?(?P<value>\d{{1,9}})(?![.,]\d)",
        "encumbrance": rf"(?:encombrement|encumbrance|enc){_IS}(?P<value>\d{{1,9}})(?![.,]\d)",
        "quantity": rf"(?:[x×*]\s*|(?:quantit[éey]|qt[ée]|qty){_IS})(?P<value>\d{{1,9}})(?![.,]\d)",
    }.items()
}
_POINTS_FIRST = re.compile(r"\b(\d+)\s*(?:pa|(?:(?:points?|pts?)\s)?(?:de protection|d['’]armure))\b", re.I)
# `12 PA` are points of armour, unless they follow gold.
_SILVER = re.compile(r"(?:, \d+ ?pa|\d ?PO, \d+ ?PA)$")
_LINK = re.compile(r"(comp[ée]tence|skill|munitions?|ammunition|ammo)\s*:?\s+(.+)", re.IGNORECASE)
_LEADING_COUNT = re.compile(
    rf"(\d{{1,3}}(?:\s\d{{3}})+|\d{{1,9}})\s*(?:[x×]\s|×|\s)\s*(?!{_MEASURE})(?=[^\W\d])", re.I
)
_LAST_NUMBER = re.compile(r"(?<![\w+,./-])(\d{1,9})\s*%?$")
# After these, a number is part of the name: `Clef n° 3`.
_NUMBERED = r"n[°º]|#|\b(?:no|numéro|niveau|niv|level|rang|rank|tome|calibre|type)"
_NUMBERING = re.compile(rf"(?:{_NUMBERED})\.?\s*$", re.I)
# Any other number that stays in a name may be a detail that was missed.
_PART_OF_A_NAME = re.compile(
    rf"{_DECIMAL}\s*(?!lb){_MEASURE}|(?:{_NUMBERED})\.?\s*\d+|\s\+\d\b"
    r"|\b(?:de|of) \d+ |\d ?mm\b|\b[12] mains?|\b1/[24] |[^\W\dd]-?\d+",
    re.I,
)
# In `Clef de la chambre 12`, it may be either.
_NUMBERED_PLACE = re.compile(r" (?:de la |du |de l['’])\w+ $")
_SEPARATOR = re.compile(
    rf"{LIST_SEPARATOR.pattern}|\.\s(?=[A-ZÀ-Ý])|\s/\s|(?:(?<=[\d)])|(?<=\+BF))\s(?:et|and|ou|or)\s"
    rf"|\s(?:et|and|avec|with|\+)\s(?=\d+\s+(?!mains)\w|(?:{'|'.join(_COUNTS)})\s)"
)
_EMPTY_BRACKETS = re.compile(r"\([\s,;]*\)")
_EDGES = " \t:=,.-–—/"
_MOST_WORDS = 9
# How our posts and exports write a line: the name, this dash, then details with a dot between them.
_POSTED_DASH, _POSTED_DOT = " — ", " · "
_LEFT_OUT_OF_POSTS = {"weight": 0.0, "place": "carried", "encumbrance": 0, "protection": 0, "damage": ""}
_POSTED_DETAIL = re.compile(r"(d[ée]g[aâ]ts|damage)\s+(.+)", re.IGNORECASE)


class Gear(NamedTuple):
    """By an item's name, `scores` has the one written beside it, and `details` names the fields that were."""

    items: list[Item]
    scores: dict[str, int]
    unread: list[str]
    warnings: list[Message]
    details: dict[str, set[str]]


def read_items(text: str, owner: Character) -> tuple[tuple[Item, ...], list[Message]]:
    """The items of free text, with weapons linked to the owner's skills, and warnings for the rest."""
    gear = read_gear(text)
    unread = (*gear.unread, *(f"{name} {score}" for name, score in gear.scores.items()))
    warnings = [not_understood(each) for each in unread]
    return tuple(with_skill(item, owner) for item in gear.items), warnings + gear.warnings


def with_skill(item: Item, owner: Character) -> Item:
    """A weapon takes the skill of its name, or of its first words: `Arc court` takes Arc, never Arcanes."""
    if item.skill or not item.damage:
        return item
    named = [(each.name, each.key) for each in abilities(owner) if not each.is_characteristic]
    named += [(name, name) for name in owner.action_skills]
    fitting = [(len(name), key) for name, key in named if f"{fold(item.name)} ".startswith(f"{fold(name)} ")]
    return replace(item, skill=max(fitting)[1]) if fitting else item


def read_gear(text: str, *, weapons: bool = False, armour: bool = False) -> Gear:
    """A bare number is a quantity, but a score among `weapons` and a protection in `armour`."""
    gear = Gear([], {}, [], [], {})
    for line in filter(None, map(str.strip, compose(text).splitlines())):
        words = line[bullet.end() :] if (bullet := BULLET.match(line)) else line
        if posted := _posted(words):
            _add(gear, posted, words)
            continue
        heading, colon, rest = words.partition(":")
        if key_of(heading) in _HEADINGS:
            words = rest
        elif colon and not rest.strip():
            gear.unread.append(words)
            continue
        for piece in _pieces(words):
            _read_item(piece, gear, weapons, armour)
    return gear


def damage_in(text: str) -> tuple[str, str]:
    """The dice in a text, and what is left around them."""
    details: dict[str, Any] = {}
    rest = _take("damage", text, details) if len(text) <= LONGEST_PHRASE else text
    return details.get("damage", ""), rest.strip(_EDGES)


def _pieces(line: str) -> list[str]:
    """One for each item. Details that follow a comma join the item before them."""
    pieces: list[str] = []
    for piece in split_outside_brackets(line, _SEPARATOR):
        details: dict[str, Any] = {}
        is_near = pieces and len(pieces[-1] + piece) <= LONGEST_PHRASE
        if is_near and not _read_details(piece, details) and not _SILVER.search(f"{pieces[-1]}, {piece}"):
            pieces[-1] += f" ({piece})"
        elif not is_nothing(piece):
            pieces.append(piece)
    return pieces


def _posted(line: str) -> dict[str, Any] | None:
    """A line as we write it. Its name is taken as it stands, whatever it holds."""
    if len(line) > 8 * LONGEST_PHRASE:
        return None
    for dash in re.finditer(f"(?={_POSTED_DASH})", line):
        details: dict[str, Any] = {}
        for part in line[dash.start() + len(_POSTED_DASH) :].split(_POSTED_DOT):
            if match := _POSTED_DETAIL.fullmatch(part):
                details["damage"] = match[2]
            elif not _take_link(part, details) and (
                len(part) > LONGEST_PHRASE or _read_details(part, details)
            ):
                break
        else:
            if "quantity" in details:
                return {**_LEFT_OUT_OF_POSTS, **details, "name": line[: dash.start()], "share": "each"}
    return None


def _read_item(piece: str, gear: Gear, weapons: bool, armour: bool) -> None:
    # `1D6 écus` and `1D10 à deux mains` are no weapons.
    if len(piece) > LONGEST_PHRASE or re.match(DICE, piece):
        gear.unread.append(piece)
        return
    details: dict[str, Any] = {}
    head, brackets = without_last_brackets(piece.rstrip(". "))
    head, inner = without_last_brackets(_read_details(_take_count(head, details), details, in_name=True))
    parts = [
        part for inside in (*inner, *brackets) for part in split_outside_brackets(inside, LIST_SEPARATOR)
    ]
    left = [rest for part in parts if (rest := _read_details(part, details))]
    bare = next((part for part in left if _LAST_NUMBER.fullmatch(part)), "")
    if bare:
        left.remove(bare)
    elif (match := _LAST_NUMBER.search(head)) and not _NUMBERING.search(head[: match.start()]):
        head, bare = head[: match.start()].strip(_EDGES), match[0]
    if not any(map(str.isalpha, head)) or len(head.split()) > _MOST_WORDS:
        gear.unread.append(piece)
        return
    name = head[0].upper() + head[1:]
    if bare:
        number = int(bare.rstrip("% \xa0\u202f"))
        if weapons or "damage" in details:
            gear.scores[name] = number
            details.setdefault("skill", name)
            if "%" in bare and PERCENTAGES not in gear.warnings:
                gear.warnings.append(PERCENTAGES)
        elif (armour or _ARMOUR.search(name)) and "protection" not in details:
            details["protection"] = number
            if not armour:
                gear.warnings.append(
                    msg("In “{text}”, the number is read as protection.", text=shorten(piece))
                )
        elif "quantity" in details:
            left.append(bare)
        else:
            details["quantity"] = number
            if _NUMBERED_PLACE.search(f"{head} ") and piece.endswith(f"{head} {bare}"):
                gear.warnings.append(
                    msg("In “{text}”, the number is read as a quantity.", text=shorten(piece))
                )
    if left:
        name += f" ({', '.join(left)})"
    is_cut = any(re.search(DICE, part) and _read_details(part, {}) for part in parts)
    if is_cut or any(map(str.isdigit, _PART_OF_A_NAME.sub("", name))):
        gear.warnings.append(msg("Part of “{text}” was not understood, and stays in its name.", text=name))
    if armour or details.get("protection") or details.get("encumbrance"):
        details.setdefault("place", "worn")
    _add(gear, {**details, "name": name}, piece)


def _add(gear: Gear, details: dict[str, Any], written: str) -> None:
    share, quantity = details.pop("share", ""), details.get("quantity", 1)
    if quantity > 1 and details.get("weight"):
        if "tout" in share or "total" in share:
            details["weight"] = round(details["weight"] / quantity, 4)
        elif not share:
            gear.warnings.append(
                msg("In “{text}”, the weight is read as that of one.", text=shorten(written))
            )
    try:
        item = validated(Item(**{**details, "name": tidy_name(details["name"])}))
    except UserError:
        item = None
    if item and len(gear.items) < MAX_LIST:
        gear.items.append(item)
        gear.details[item.name] = set(details) - {"name"}
    else:
        gear.unread.append(written)


def _take_count(text: str, details: dict[str, Any]) -> str:
    if match := _LEADING_COUNT.match(text):
        details["quantity"] = int("".join(match[1].split()))
        return text[match.end() :]
    word, _, rest = text.partition(" ")
    if rest and word.lower() in _COUNTS:
        if _COUNTS[word.lower()] > 1:
            details["quantity"] = _COUNTS[word.lower()]
        return rest
    return text


def _read_details(text: str, details: dict[str, Any], *, in_name: bool = False) -> str:
    """Move what is understood to `details`, and give the rest."""
    if not in_name and _take_link(text, details):
        return ""
    text = _POINTS_FIRST.sub(r"protection \1", text)
    for name in _DETAILS:
        rest = _take(name, text, details)
        # In `Armure 3`, the word is the item's name as well.
        text = (
            rest
            if rest.strip(_EDGES) or not in_name or name != "protection"
            else text.strip().partition(" ")[0]
        )
    text = " ".join(_EMPTY_BRACKETS.sub(" ", text).split()).strip(_EDGES)
    for place, pattern in _PLACES.items():
        # Outside brackets, `porte` and `longue portée` are no places.
        if match := re.search(rf"\s[-–—:]\s(?:{pattern})$" if in_name else rf"^(?:{pattern})$", text, re.I):
            details["place"] = place
            return text[: match.start()].strip(_EDGES)
    return text


def _take_link(text: str, details: dict[str, Any]) -> bool:
    if match := _LINK.fullmatch(text):
        details["skill" if fold(match[1]) in ("competence", "skill") else "ammunition"] = match[2]
    return bool(match)


def _take(name: str, text: str, details: dict[str, Any]) -> str:
    match = None if name in details else _DETAILS[name].search(plain_signs(text))
    if match is None:
        return text
    if name == "weight":
        details[name] = float(match["value"].replace(",", ".")) / (1000 if match["unit"] in ("g", "G") else 1)
        details["share"] = (match["share"] or "").lower()
    else:
        details[name] = match["value"] if name == "damage" else int(match["value"])
    return f"{text[: match.start()]} {text[match.end() :]}"

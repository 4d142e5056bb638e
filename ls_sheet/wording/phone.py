"""A sheet as one web page for a phone. It has no script and loads nothing, and all its text is escaped.

The chances of L&S are written for every row of the difficulty table, and radio buttons choose which show.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from html import escape

from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.resources import resource
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.lights_and_shadows import score_check, usual_roll, usual_score
from ls_sheet.rules.actions.usual_rolls import Call, action_skill_roll, own_roll
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import Check, own_throw
from ls_sheet.rules.rolling.outcomes import outcome_label, success_chance
from ls_sheet.rules.sheet.abilities import Ability, abilities
from ls_sheet.rules.sheet.character import (
    CRITERIA,
    Character,
    action_skill_label,
)
from ls_sheet.rules.sheet.containers import nested
from ls_sheet.rules.sheet.difficulty import cell_range, die_of_row
from ls_sheet.rules.sheet.edits import skill_at
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import PLACES
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.rules.sheet.weapons import own_skills
from ls_sheet.wording import sheet as words
from ls_sheet.wording.formulas import formulas
from ls_sheet.wording.gear import load_summary, weight_text
from ls_sheet.wording.language import labelled, language, say, tr
from ls_sheet.wording.markup import lines_of, one_line
from ls_sheet.wording.numbers import number, percent, value_range
from ls_sheet.wording.powers import power_details, shown_powers
from ls_sheet.wording.rolls import action_title
from ls_sheet.wording.throws import formula
from ls_sheet.wording.weapons import weapon_lines

# The totals that a roll-high test is worked out against, since the MJ keeps the real one.
_TARGETS = (10, 15, 20, 25)
_OTHER_ROLLS = ("strength", "agility", "intelligence", "blast", "run", "moral")
_PICTURE = re.compile(r"(?:(/9j/)|iVBOR)[A-Za-z0-9+/=\s]+")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def phone_page(sheet: Character, rules: HouseRules) -> str:
    page = _Page(with_ids(sheet), rules)
    style = resource("phone.css").read_text(encoding="utf-8") + page.row_style()
    return (
        f'<!DOCTYPE html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{_text(sheet.name)}</title>\n<style>\n{style}</style>\n</head>\n<body>\n"
        + "\n".join(filter(None, page.parts()))
        + "\n</body>\n</html>\n"
    )


def _text(text: str) -> str:
    return escape(one_line(text))


def _paragraph(text: str) -> str:
    return "<p>{}</p>".format(escape("\n".join(lines_of(text)))) if text.strip() else ""


def _section(title: str, parts: Iterable[str]) -> str:
    body = "\n".join(filter(None, parts))
    return body and f"<h2>{_text(title)}</h2>\n<section>\n{body}\n</section>"


def _line(
    name: str, value: str = "", note: str = "", *, chance: str = "", more: str = "", depth: int = 0
) -> str:
    """`chance` and `more` are HTML. A tap on the line shows `more`."""
    tag, small = "summary" if more else "div", note and f"<small>{_text(note)}</small>"
    cells = f"<span>{_text(name)}{small}</span><b>{_text(value)}</b>" + (chance and f"<i>{chance}</i>")
    line = f'<{tag} class="line" style="--depth:{depth}">{cells}</{tag}>'
    return f'<details>{line}<div class="more">{more}</div></details>' if more else line


def _outcomes(odds: Mapping[str, float]) -> str:
    told = (f"{say(outcome_label(key))} {percent(chance)}" for key, chance in odds.items() if chance)
    return _text(" · ".join(told))


class _Page:
    """The body of the page. Each method gives HTML."""

    def __init__(self, sheet: Character, rules: HouseRules) -> None:
        self._sheet, self._rules = sheet, rules
        self._among_weapons = own_skills(sheet)
        self._rows = range(len(rules.difficulty_limits) if sheet.rulebook.has_difficulty else 0)
        self._odds_at = cache(lambda score, row: score_check(score, die_of_row(row, rules), rules).odds())

    def row_style(self) -> str:
        return "".join(
            f"#r{row}:checked ~ * .r{row} {{ display: inline; }}\n"
            f"#r{row}:checked ~ nav [for=r{row}] {{ color: var(--card); background: var(--accent); }}\n"
            f"#r{row}:focus-visible ~ nav [for=r{row}] {{ outline: 2px solid var(--text); }}\n"
            for row in self._rows
        )

    def parts(self) -> Iterator[str]:
        sheet, rules = self._sheet, self._rules
        yield from (self._header(), self._row_buttons(), "<main>")
        yield _section(tr("States"), (_line(words.state_line(each)) for each in sheet.states))
        yield _section(tr("Weapons"), self._weapons())
        yield _section(tr("Powers and rolls"), self._powers())
        if sheet.rulebook.has_skills:
            known = abilities(sheet)
            yield _section(
                tr("Characteristics"), (self._ability(each) for each in known if each.is_characteristic)
            )
            yield _section(tr("Skills"), map(self._ability, words.skills_of(sheet, self._among_weapons)))
            yield _section(tr("Difficulty table"), self._criteria())
        if sheet.rulebook.has_bonuses:
            yield _section(tr("Action skills"), self._actions())
            facts = (*words.body_facts(sheet), *words.armour_facts(sheet))
            yield _section(tr("Body and armour"), (_line(*fact) for fact in facts))
        yield _section(tr("Equipment"), self._gear())
        yield _section(tr("Identity"), (_line(*fact) for fact in words.identity_facts(sheet)))
        pages = (_line(each.name, more=_paragraph(each.text)) for each in sheet.pages)
        yield _section(tr("Notes"), (_paragraph(sheet.notes), *pages))
        yield _section(
            tr("Rolls in brief"), (_line(name, note=text) for name, text in formulas(sheet, rules))
        )
        yield "</main>"

    def _header(self) -> str:
        sheet, picture = self._sheet, ""
        if found := _PICTURE.fullmatch(sheet.portrait):
            picture = f'<img alt="" src="data:image/{"jpeg" if found[1] else "png"};base64,{sheet.portrait}">'
        tallies = words.tally_facts(sheet)
        tiles = "".join(
            f"<div><small>{_text(name)}</small><b>{_text(value)}</b></div>" for name, value in tallies
        )
        names = f"<h1>{_text(sheet.name)}</h1><small>{_text(words.subtitle(sheet))}</small>"
        return f'<header>{picture}<div>{names}</div></header>\n<div class="tiles">{tiles}</div>'

    def _row_buttons(self) -> str:
        if not self._rows:
            return ""
        now = figures(self._sheet).standing(self._rules).row
        radios = (
            f'<input type="radio" name="row" id="r{row}"{" checked" * (row == now)}>' for row in self._rows
        )
        labels = (f'<label for="r{row}">{words.row_name(row)}</label>' for row in self._rows)
        die = self._by_row(lambda row: _text(labelled(tr("Die in force"), str(die_of_row(row, self._rules)))))
        hint = _text(tr("Tap your row of the difficulty table: every chance follows."))
        return f"{''.join(radios)}\n<p><b>{die}</b></p><small>{hint}</small>\n<nav>{''.join(labels)}</nav>"

    def _by_row(self, html: Callable[[int], str]) -> str:
        return "".join(f'<span class="by-row r{row}">{html(row)}</span>' for row in self._rows)

    def _chances(self, odds: Callable[[int], Mapping[str, float]]) -> tuple[str, str]:
        """The chance of success, and that of each outcome."""
        odds = cache(odds)
        success = self._by_row(lambda row: _text(percent(success_chance(odds(row)), 0)))
        return success, f"<p>{self._by_row(lambda row: _outcomes(odds(row)))}</p>"

    def _ability(self, ability: Ability) -> str:
        odds = partial(self._odds_at, usual_score(ability, self._sheet))
        chance, more = self._chances(odds)
        if usual_roll(ability)[0] == "craft":
            more = ""  # Crafting has no criticals and no fumbles.
        if not ability.is_characteristic:
            more += _paragraph(skill_at(self._sheet, ability.position).description)
        name, depth = words.skill_name(ability), len(ability.names) - 1
        return _line(name, number(ability.score), chance=chance, more=more, depth=depth)

    def _check(self, call: Call, row: int | None = None, **given: int) -> Check:
        """With the die of that row, whatever the sheet's own. Raises `UserError`."""
        limits = self._rules.difficulty_limits
        rules = self._rules if row is None else replace(self._rules, difficulty_limits=limits[row : row + 1])
        return ACTIONS[call[0]].plan([self._sheet], rules, {**call[1], **given}).check

    def _roll(self, call: Call | None) -> tuple[str, str]:
        """As `_chances`, for any roll. One that lacks a target gives its chances against several."""
        try:
            check = self._check(call) if call and call[0] not in ("", "dice") else None
            if not (call and check and (throw := own_throw(check)) and throw.dice.has_quick_odds):
                return "", ""
            if throw.under and self._rows and throw.dice == figures(self._sheet).standing(self._rules).die:
                return self._chances(lambda row: self._check(call, row).odds())
            if len(odds := check.odds()) > 1:
                return "", _paragraph(formula(throw)) + f"<p>{_outcomes(odds)}</p>"
            if all(each.key != "target" for each in ACTIONS[call[0]].inputs):
                return "", _paragraph(formula(throw))
            chances = ((each, success_chance(self._check(call, target=each).odds())) for each in _TARGETS)
            told = (
                tr("{chance} against {goal}", chance=percent(chance, 0), goal=each)
                for each, chance in chances
            )
            return "", _paragraph(f"{formula(throw)}\n{' · '.join(told)}")
        except UserError:
            return "", ""

    def _weapons(self) -> Iterator[str]:
        for line in weapon_lines(self._sheet, self._rules):
            chance, more = self._roll(line.roll)
            note = " · ".join(filter(None, (line.damage, line.defence, line.ammunition)))
            yield _line(line.name, line.score, note, chance=chance, more=more + _paragraph(line.description))

    def _actions(self) -> Iterator[str]:
        sheet = self._sheet
        for key in words.action_skills_of(sheet, self._among_weapons):
            more = self._roll(action_skill_roll(key))[1] + _paragraph(sheet.action_descriptions.get(key, ""))
            yield _line(say(action_skill_label(key)), words.action_text(sheet, key), more=more)
        for action in _OTHER_ROLLS:
            yield _line(action_title(action), more=self._roll((action, {}))[1])

    def _powers(self) -> Iterator[str]:
        for power in shown_powers(self._sheet):
            chance, more = self._roll(call) if (call := own_roll(power)) else ("", "")
            note = " · ".join(power_details(power))
            yield _line(power.name, note=note, chance=chance, more=more + _paragraph(power.description))

    def _criteria(self) -> Iterator[str]:
        found = figures(self._sheet)
        rows = found.standing(self._rules).rows
        for key, criterion in found.difficulty.criteria().items():
            ranges = (
                f"{words.row_name(row)}\u00a0{value_range(*cell_range(criterion, row, self._rules))}"
                for row in self._rows
            )
            row = _text(words.row_name(rows[key]))
            yield _line(say(CRITERIA[key]), number(criterion.value), " · ".join(ranges), chance=row)

    def _gear(self) -> Iterator[str]:
        items = self._sheet.placed_items
        for at, depth in nested(items):
            item = items[at]
            weight = item.weight and say(words.ITEM_DETAILS["weight"](weight_text(item.weight)))
            place = not depth and item.place != "carried" and say(PLACES[item.place]).lower()
            note = " · ".join(each for each in (place, weight, *words.item_uses(item)) if each)
            yield _line(item.name, f"×{item.quantity}", note, more=_paragraph(item.description), depth=depth)
        yield _paragraph(self._sheet.equipment)
        yield f"<p><small>{_text(load_summary(self._sheet, self._rules))}</small></p>" if items else ""

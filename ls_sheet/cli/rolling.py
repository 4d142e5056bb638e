"""`roll` and `odds`, built from the declarations of actions and scenes."""

import json
import re
from pathlib import Path

from msgspec.structs import replace

from ls_sheet.app.rolling.playing import play_action, play_scene
from ls_sheet.cli.arguments import Arguments, as_typed
from ls_sheet.cli.reading import house_rules, read_and_warn
from ls_sheet.dice.sources import FaceSource, RandomFaces, TypedFaces, parse_faces
from ls_sheet.messages import UserError, msg, problems_in
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.journal.rolls import Roll, cautions
from ls_sheet.rules.rolling.blows import Blow
from ls_sheet.rules.rolling.declaration import Action, Declaration
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.rolling.outcomes import outcome_label, success_chance
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.scene import ROUNDS, Moment, Scene
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.text import fold, shorten, with_suggestion
from ls_sheet.wording import rolls as words
from ls_sheet.wording.language import labelled, say, tr
from ls_sheet.wording.numbers import number, percent
from ls_sheet.wording.odds import attack_note
from ls_sheet.wording.scenes import counters_text
from ls_sheet.wording.throws import formula_lines, working

_KEY_VALUE = re.compile(r"\s*([\w-]+)\s*=(.*)", re.DOTALL)
_DIGITS = 12
# The text leaves out the totals that are this much rarer than the likeliest; JSON has them all.
_LEAST_SHOWN = 0.001

Report = tuple[dict[str, object], list[str]]


def find_declaration(name: str) -> Action | Scene:
    """A scene takes `rounds` here, where no button asks for each one."""
    if fold(name) in SCENES:
        scene = SCENES[fold(name)]
        return replace(scene, inputs=(*scene.inputs, ROUNDS))
    if fold(name) in ACTIONS:
        return ACTIONS[fold(name)]
    problem = msg("There is no action “{name}”.", name=shorten(as_typed(name)))
    raise UserError(with_suggestion(problem, name, (*ACTIONS, *SCENES)))


def roll(arguments: Arguments) -> int:
    declaration, situation = _read_request(arguments)
    source = _source(arguments)
    if isinstance(declaration, Action):
        report = _roll_action(declaration, situation, source)
    else:
        report = _play_scene(declaration, situation, source)
    source.check_all_used()
    return _print(report, arguments)


def odds(arguments: Arguments) -> int:
    declaration, situation = _read_request(arguments)
    totals: dict[int, float] = {}
    damage = None
    if isinstance(declaration, Action):
        check = declaration.prepare(situation).check
        chances = check.odds()
        lines = formula_lines(check)
        if "rolled" in chances:
            totals = dict(check.throws[0].totals().items())
        elif isinstance(check, Blow):
            damage = check.damage_odds()
    else:
        chances = declaration.odds(situation, Moment(0, declaration.start(situation)), situation[ROUNDS])
        lines = []
    fields: dict[str, object] = {
        "odds": {outcome: min(1.0, _rounded(chance)) for outcome, chance in chances.items()}
    }
    if totals:
        fields["totals"] = {str(total): _rounded(chance) for total, chance in totals.items()}
        least = max(totals.values()) * _LEAST_SHOWN
        rows = [(number(total), chance) for total, chance in totals.items() if chance >= least]
    else:
        rows = [(say(outcome_label(outcome)), chance) for outcome, chance in chances.items()]
    width = max(len(label) for label, _ in rows)
    lines += [f"{label:<{width}}  {percent(chance, 2):>8}" for label, chance in rows]
    if damage:
        fields["damage"] = {str(dealt): _rounded(chance) for dealt, chance in damage.chances.items()}
        if damage.down is not None:
            fields["down"] = min(1.0, _rounded(damage.down))
        lines.append(attack_note(success_chance(chances), damage))
    return _print((fields, lines), arguments)


def _rounded(chance: float) -> float:
    return float(f"{chance:.{_DIGITS}g}")


def _read_request(arguments: Arguments) -> tuple[Action | Scene, Situation]:
    if not arguments.words:
        raise UserError(msg("Name an action. Choose from: {choices}.", choices=(*ACTIONS, *SCENES)))
    declaration = find_declaration(arguments.words[0])
    sheets, paths, given = [], [], {}
    for word in arguments.words[1:]:
        pair = _KEY_VALUE.fullmatch(as_typed(word))
        if not pair or _names_a_file(word, pair[1], declaration):
            paths.append(Path(word))
            sheets.append(read_and_warn(CHARACTER, Path(word)))
        elif fold(pair[1]) in given:
            raise UserError(msg("“{key}” is given twice.", key=pair[1]))
        else:
            given[fold(pair[1])] = pair[2]
    return declaration, declaration.situation(sheets, house_rules(arguments, *paths[:1]), given)


def _names_a_file(word: str, key: str, declaration: Declaration) -> bool:
    """A file's name may have an equals sign in it."""
    return all(each.key != fold(key) for each in declaration.inputs) and word.lower().endswith(".json")


def _source(arguments: Arguments) -> FaceSource:
    if "dice" not in arguments.options:
        return RandomFaces(arguments.seed())
    if "seed" in arguments.options:
        raise UserError(msg("Give --dice or --seed, not both."))
    with problems_in("--dice"):
        return TypedFaces(parse_faces(arguments.options["dice"]))


def _explained(record: Roll) -> list[str]:
    return [
        words.headline(record),
        *(f"  {line}" for line in (*working(record), words.meaning(record)) if line),
    ]


def _roll_action(action: Action, situation: Situation, source: FaceSource) -> Report:
    played = play_action(action, situation, source)
    plan, resolution = played.plan, played.resolution
    roller = situation.sheet if situation.sheets else None
    lines = [tr("Warning: {problem}", problem=caution.text) for caution in cautions(roller, plan)]
    lines += _explained(played.roll)
    fields: dict[str, object] = {"outcome": resolution.outcome, "dice": resolution.faces, **resolution.fields}
    if (defence := played.roll.defence) and defence.under:
        fields["defence"] = defence.outcome
    return fields, lines


def _play_scene(scene: Scene, situation: Situation, source: FaceSource) -> Report:
    moment = Moment(0, scene.start(situation))
    faces: list[int] = []
    lines = []
    for played in play_scene(scene, situation, situation[ROUNDS], source):
        moment = played.moment
        lines.append(tr("Round {round}", round=moment.round))
        for record in played.rolls:
            faces += [face for thrown in record.throws for face in thrown.faces]
            lines += [f"  {words.headline(record)}", *(f"    {part}" for part in working(record))]
        lines.append(f"  {counters_text(scene, situation, moment)}")
    outcome = scene.outcome(situation, moment)
    lines.append(labelled(scene.title, outcome_label(outcome)))
    return {
        "outcome": outcome,
        "dice": faces,
        "rounds": moment.round,
        **scene.fields(situation, moment),
    }, lines


def _print(report: Report, arguments: Arguments) -> int:
    fields, lines = report
    print(json.dumps(fields) if "json" in arguments.options else "\n".join(lines))
    return 0

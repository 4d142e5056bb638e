"""Each member of a scene in one line: what the next round asks of them, and the state that they are in."""

from itertools import takewhile

from ls_sheet.rules.actions.movement import stamina_target
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.scenes.breath import Breath, sinks
from ls_sheet.rules.scenes.run import SceneRun
from ls_sheet.rules.scenes.terror import is_terrified, streak_of, terror_check
from ls_sheet.wording.language import tr, trn
from ls_sheet.wording.numbers import signed


def breath_status(run: SceneRun, situation: Situation, member: int, *, water: bool) -> str:
    breath, sheet = Breath.read(run.moment.counters, member), situation.sheets[member]
    if breath.winded and not sinks(sheet, water=water):
        steps = takewhile(lambda step: Breath.read(step.moment.counters, member).winded, reversed(run.steps))
        return tr("winded since round {round}", round=max(1, min(step.moment.round for step in steps)))
    target = tr("stamina {target}", target=stamina_target(sheet, situation.rules, run.moment.round + 1))
    if not breath.under:
        return target
    under = trn("under for {count} round", "under for {count} rounds", breath.under)
    if breath.drowning(situation.rules):
        return under
    return f"{under}, {tr('a comrade is helping') if breath.rescued else target}"


def terror_status(run: SceneRun, situation: Situation, member: int) -> str:
    counters = run.moment.counters
    need = tr("next test under {goal}", goal=terror_check(situation, counters, member).throw.bonus)
    if is_terrified(counters, member):
        return f"{tr('cannot attack this round')}, {need}"
    streak = streak_of(counters, member)
    return f"{tr('streak {bonus}', bonus=signed(streak))}, {need}" if streak else need

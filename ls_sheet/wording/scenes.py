"""Where a scene stands, in words."""

from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.scenes.scene import Moment, Scene
from ls_sheet.wording.language import labelled, say
from ls_sheet.wording.numbers import number


def counters_text(scene: Scene, situation: Situation, moment: Moment) -> str:
    parts = []
    for counter in scene.counters(situation):
        value = moment.counters[counter.key]
        if counter.is_switch:
            parts += [say(counter.label)] if value else []
        elif value or not counter.minor:
            parts.append(labelled(counter.label, number(value)))
    return " · ".join(parts)

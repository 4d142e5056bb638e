"""What differs between two sets of house rules, or two records of the scenes in progress."""

from ls_sheet.rules.house import HouseRules, Tier
from ls_sheet.rules.scenes.run import SceneRuns
from ls_sheet.rules.settings import SETTINGS
from ls_sheet.wording.differences import Difference
from ls_sheet.wording.language import in_language, say, tr
from ls_sheet.wording.numbers import number


def figure_text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(figure_text, value))
    if isinstance(value, Tier):
        return f"{value.up_to} ({in_language(value.text)})"
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    return number(value) if isinstance(value, int) else ""


def rule_differences(first: HouseRules, second: HouseRules) -> list[Difference]:
    return [
        Difference(say(setting.label), figure_text(getattr(first, key)), figure_text(getattr(second, key)))
        for key, setting in SETTINGS.items()
        if getattr(first, key) != getattr(second, key)
    ]


def scene_differences(first: SceneRuns, second: SceneRuns) -> list[Difference]:
    def described(runs: SceneRuns, wanted: str) -> str:
        return next(
            (tr("Round {round}", round=run.moment.round) for run in runs.scenes if run.id == wanted), ""
        )

    differing = {
        run.id: run
        for run in (*first.scenes, *second.scenes)
        if (run in first.scenes) != (run in second.scenes)
    }
    return [
        Difference(
            f"{say(run.declaration.title)} – {run.members[0].sheet.name}",
            described(first, key),
            described(second, key),
        )
        for key, run in differing.items()
    ]

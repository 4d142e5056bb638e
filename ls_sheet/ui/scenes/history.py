"""A scene round by round, newest first, with every roll explained."""

from collections.abc import Callable
from html import escape
from typing import get_args

from PySide6.QtWidgets import QTextBrowser

from ls_sheet.app.secrecy import Secrecy
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.rolling.outcomes import Tone, outcome_tone
from ls_sheet.rules.scenes.run import SceneRun, Step
from ls_sheet.ui.widgets.theme import colour, follow_look
from ls_sheet.wording import rolls as words
from ls_sheet.wording.language import tr
from ls_sheet.wording.scenes import counters_text
from ls_sheet.wording.throws import working

_STEPS_SHOWN = 50


def _tinted(text: str, ink: str) -> str:
    return f'<span class="{ink}">{escape(text)}</span>'


def _roll_html(roll: Roll | None) -> str:
    if roll is None:
        return _tinted(tr("Secret roll"), "muted")
    name = " · ".join((roll.who, words.title(roll), *([tr("typed in")] if roll.typed else [])))
    verdict = f"<b>{_tinted(words.verdict(roll), outcome_tone(roll.outcome))}</b>"
    lines = (_tinted(line, "muted") for line in working(roll, brief=True))
    return "<br>".join((f"{escape(name)} · {verdict}", *lines))


class SceneHistory(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("History of the scene"))
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setTabChangesFocus(True)
        self.setOpenLinks(False)
        self._html = ""
        follow_look(self, self._take_colours)

    def _take_colours(self) -> None:
        inks = (f".{ink} {{ color: {colour(ink).name()} }}" for ink in ("muted", "accent", *get_args(Tone)))
        self.document().setDefaultStyleSheet(" ".join(inks))
        scrolled = self.verticalScrollBar().value()
        self.setHtml(self._html)
        self.verticalScrollBar().setValue(scrolled)

    def show_run(
        self,
        run: SceneRun,
        situation: Situation,
        rolls_of: Callable[[Step], list[Roll | None]],
        secrecy: Secrecy,
    ) -> None:
        parts = []
        for step in reversed(run.steps[1:][-_STEPS_SHOWN:]):
            title = (
                tr("Corrected by the MJ") if step.corrected else tr("Round {round}", round=step.moment.round)
            )
            state = counters_text(run.declaration, situation, step.moment)
            if step.secret:
                state = secrecy.shown_text(state)
            parts.append(
                f'<p style="margin:10px 0 2px"><b>{_tinted(title, "accent")}</b><br>{escape(state)}</p>'
            )
            parts += [f'<p style="margin:3px 0 0 8px">{_roll_html(roll)}</p>' for roll in rolls_of(step)]
        html = "".join(parts) or _tinted(tr("Each round will be listed here, with its rolls."), "muted")
        if html != self._html:
            self._html = html
            self.setHtml(html)

"""The card of the blow that waits for a choice, or else of the last one, in both windows."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QFrame, QMenu

from ls_sheet.app.rolling.roller import Faces
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.blows import dealt
from ls_sheet.rules.rolling.outcomes import outcome_tone
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.text import shorten
from ls_sheet.ui.rolls.audience import AudienceButton
from ls_sheet.ui.rolls.dice_bar import DiceBar
from ls_sheet.ui.widgets.basics import (
    GAP,
    STRETCH,
    announce,
    column,
    icon_button,
    icon_menu_button,
    label,
    plain_tip,
    row,
    set_look,
    show_text,
)
from ls_sheet.ui.widgets.buttons import Buttons
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.ui.widgets.theme import digits, follow_look
from ls_sheet.wording import blows as words
from ls_sheet.wording.entries import entry_words
from ls_sheet.wording.language import tr, trn
from ls_sheet.wording.numbers import number
from ls_sheet.wording.rolls import headline
from ls_sheet.wording.throws import working


class _Choice(Struct, frozen=True):
    text: str
    play: Callable[[Faces], object]
    tip: str = ""
    is_default: bool = False


class BlowCard(QFrame):
    """A blow and its choices. It never takes the focus, since a blow may arrive while someone is typing."""

    # A choice was made here.
    played = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._blows, self._faints = workspace, workspace.blows, workspace.faints
        # The blow in view, as the mask shows it.
        self.roll: Roll | None = None
        self._choices: list[_Choice] = []
        self._chosen: Callable[[Faces], object] = lambda faces: None
        # Which of the waiting blows is in view, and the last one that was put away.
        self._picked = self._dismissed = ""
        self.earlier, self.title = label(role="caption", wrap=True), label(role="strong", wrap=True)
        self.verdict, self.details = label(role="badge"), label(wrap=True)
        self.audience = AudienceButton(workspace)
        self.choices = Buttons()
        self.choices.pressed.connect(lambda position: self._start(self._choices[position].play))
        self.dice_bar = DiceBar(workspace, "", self._perform, bare=True)
        self.wound = NumberField(tr("Wound dealt"), 0)
        self.wound.setToolTip(tr("Type another figure to deal that instead."))
        self.wound.store_with(self._adjust)
        self._stepper = Stepper(self.wound)
        follow_look(self._stepper, lambda: self._stepper.setFixedWidth(digits(10)))
        self.more = icon_menu_button("ellipsis", tr("Overrule this blow"), self._fill_menu)
        self.others = Buttons("flat")
        self.others.pressed.connect(self._show_next)
        self.dismiss = icon_button("x", tr("Close"), self._dismiss)
        self.setProperty("role", "card")
        top = row(self.title, self.dismiss, grow=self.title, gap=2)
        middle = row(self.details, self._stepper, grow=self.details, gap=4)
        middle.setAlignment(self._stepper, Qt.AlignmentFlag.AlignRight)
        last = row(self.others, self.audience, grow=self.others)
        last.setAlignment(self.audience, Qt.AlignmentFlag.AlignRight)
        parts = (
            self.earlier,
            top,
            row(self.verdict, STRETCH, self.more),
            middle,
            self.choices,
            self.dice_bar,
            last,
        )
        self.setLayout(column(*parts, gap=3, margin=GAP))
        for signal in (self._blows.changed, self._faints.changed, workspace.secrecy.mask_changed):
            signal.connect(self.refresh)
        workspace.undo_stack.changed.connect(self.refresh)
        workspace.characters.changed.connect(self.refresh)
        workspace.roller.rolled.connect(self._forget_answer)
        self.refresh()

    @property
    def has_choice(self) -> bool:
        return bool(self._choices)

    def play_default(self) -> None:
        for choice in (each for each in self._choices if each.is_default):
            self._start(choice.play)

    def refresh(self) -> None:
        if self._workspace.undo_stack.gesture.puts_off(self.refresh):
            return
        before, waiting, last = self.roll, self._waiting(), self._last()
        self.roll = roll = next((each for each in waiting if each.id == self._picked), None) or next(
            iter(waiting), last
        )
        due = [each for each in self._faints.due if not (each.is_secret and self._workspace.secrecy.masked)]
        if not (roll or due or before or self._choices):
            self.hide()
            return
        self._choices = self._choices_for(roll) if roll in waiting and roll else []
        for each in due:
            text = tr("Fainting test: {name}", name=shorten(each.document.name, 18))
            self._choices.append(_Choice(text, partial(self._faints.roll, each), is_default=not waiting))
        self.setVisible(bool(roll or due))
        set_look(self, "role", "notice" if self._choices and not self._workspace.is_campaign else "card")
        self.choices.show_texts([each.text for each in self._choices])
        for pressed, choice in zip(self.choices.buttons, self._choices, strict=False):
            pressed.setToolTip(plain_tip(choice.tip))
            set_look(pressed, "role", "primary" if choice.is_default else "")
        more = len(waiting) - 1
        self.others.show_texts(
            [trn("{count} other blow waits", "{count} other blows wait", more)] * (more > 0)
        )
        show_text(
            self.earlier, "\n".join(self._told(last, words.blow_line(last))) if last and waiting else ""
        )
        self.dismiss.setVisible(not waiting)
        self._show_roll(roll)
        if (before and (before.id, before.waits)) != (roll and (roll.id, roll.waits)):
            self.dice_bar.cancel()
            if roll and self.isVisible():
                announce(self, f"{words.blow_line(roll)}. {self.details.text()}")
                if roll.author and roll in waiting:
                    QApplication.alert(self.window())

    def _waiting(self) -> list[Roll]:
        """The blows that wait. Those that a player is asked about come last, since they hold nobody up."""
        shown = filter(None, map(self._workspace.secrecy.shown_entry, self._blows.waiting))
        return sorted(shown, key=lambda each: each.waits == "player")

    def _last(self) -> Roll | None:
        last = self._blows.last
        return self._workspace.secrecy.shown_entry(last) if last and last.id != self._dismissed else None

    def _show_roll(self, roll: Roll | None) -> None:
        rules_here = bool(roll and self._blows.target(roll) and not self._blows.is_answered_here(roll))
        self._stepper.setVisible(rules_here and bool(roll and roll.damage))
        self.more.setVisible(rules_here)
        self.audience.show_entries([roll] if roll else [])
        show_text(self.title, words.blow_title(roll) if roll else "")
        show_text(self.verdict, entry_words(roll).verdict if roll else "")
        show_text(self.details, "\n".join(self._told(roll, self._progress(roll))) if roll else "")
        if roll:
            set_look(self.verdict, "tone", outcome_tone(roll.outcome))
            self.verdict.setToolTip(plain_tip("\n".join(working(roll, brief=True))))
            self.wound.show_number(min(dealt(roll), self.wound.kind.high))

    def _progress(self, roll: Roll) -> str:
        """What the blow waits for, or how it was met and what is left of its target."""
        target, is_players = self._blows.target(roll), self._blows.is_answered_here(roll)
        if roll.waits and is_players and roll not in self._blows.waiting:
            return " · ".join(filter(None, (words.defence_result(roll), tr("The MJ gives the result."))))
        if roll.waits == "player" and target and not is_players:
            return tr(
                "{name} is asked to defend. Play on, or roll in their place:", name=shorten(target.name)
            )
        if roll.waits == "effect" and roll.author:
            return tr("{name} is asked for the effect. Wait, or choose it:", name=shorten(roll.who))
        left = figures(target.value).hit_points_left if target and dealt(roll) and not is_players else None
        health = (
            ""
            if left is None or not target
            else tr("HP {left}/{limit}", left=number(left), limit=target.value.hit_points)
        )
        return " · ".join(filter(None, (words.defence_result(roll), health)))

    def _told(self, roll: Roll, first: str) -> list[str]:
        tests = self._faints.of_wound(roll.aim.target_id, roll.id) if roll.aim else []
        shown = filter(None, map(self._workspace.secrecy.shown_entry, tests))
        return [*filter(None, [first]), *map(headline, shown)]

    def _choices_for(self, roll: Roll) -> list[_Choice]:
        blows, pending = self._blows, self._blows.pending(roll)
        if roll.waits == "effect":
            return [
                _Choice(
                    words.effect_text(effect, roll.outcome, damage),
                    partial(blows.choose_effect, roll.id, effect),
                    words.effect_tip(effect),
                    effect == "multiplier",
                )
                for effect, damage in pending.effects.items()
            ]
        usual = pending.blow.defence
        defences = (
            _Choice(
                words.defence_text(each, pending.chances_of(each)),
                partial(blows.defend, roll.id, each.key),
                words.defence_tip(each),
                each is usual,
            )
            for each in pending.defences
        )
        taking, tip = tr("Take it"), ""
        if not roll.damage:
            taking = words.defence_text(None, pending.chances_of(None))
            tip = tr("The chance that the blow misses anyway: a low total needs no defence.")
        return [*defences, _Choice(taking, partial(blows.defend, roll.id, ""), tip, usual is None)]

    def _start(self, play: Callable[[Faces], object]) -> None:
        self._chosen = play
        self.dice_bar.cancel()
        self.dice_bar.start()

    def _perform(self, faces: Faces) -> None:
        with self._workspace.undo_stack.gesture:
            self._chosen(faces)
        self.played.emit()

    def _whole(self) -> Roll | None:
        """The blow in view, with what the mask leaves out."""
        key = self.roll.id if self.roll else ""
        return next(
            (each for each in (*self._blows.waiting, self._blows.last) if each and each.id == key), None
        )

    def _adjust(self, wound: int) -> None:
        if roll := self._whole():
            self._blows.adjust(roll, wound)

    def _fill_menu(self, menu: QMenu) -> None:
        if roll := self._whole():
            for text, hits in ((tr("It hits, with no defence"), True), (tr("It misses"), False)):
                menu.addAction(text, partial(self._start, partial(self._blows.overrule, roll, hits)))
            menu.addSeparator()
            withdraw = partial(self._workspace.chronicle.set_withdrawn, [roll.id], True)
            menu.addAction(tr("Withdraw from the journal"), withdraw)

    def _show_next(self) -> None:
        keys = [each.id for each in self._waiting()]
        if self.roll and self.roll.id in keys:
            self._picked = keys[(keys.index(self.roll.id) + 1) % len(keys)]
            self.refresh()

    def _forget_answer(self) -> None:
        """A player's next roll puts away the blow that she has answered."""
        if (last := self._last()) and self._blows.is_answered_here(last):
            self._dismissed = last.id
            self.refresh()

    def _dismiss(self) -> None:
        self._dismissed = self.roll.id if self.roll else ""
        for each in self._faints.due:
            self._faints.waive(each)
        self.refresh()

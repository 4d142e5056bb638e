"""Any entry of the journal in words: what it is about, how it went, and its figures."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from ls_sheet.messages import Message, msg
from ls_sheet.rules.journal.blow_lines import RollWithDeeds
from ls_sheet.rules.journal.entries import MJ, Entry
from ls_sheet.rules.journal.events import (
    COUNTER,
    EVENT_PREFIX,
    HIT_POINTS,
    ITEM,
    WOUNDS,
    Deed,
    Draw,
    Effect,
    Entrance,
    FightEnded,
    Move,
    Narration,
    NewRound,
    SceneEnded,
    ScoreRaised,
    SkillTicked,
    moves_of,
)
from ls_sheet.rules.journal.public import SOMEONE
from ls_sheet.rules.journal.rolls import OVERRULED, Roll
from ls_sheet.rules.rolling.outcomes import Tone, outcome_label, outcome_tone
from ls_sheet.rules.rolling.throws import TERMS
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.scene import ONGOING
from ls_sheet.rules.sheet.character import CRITERIA
from ls_sheet.rules.sheet.stored_tallies import MORAL
from ls_sheet.wording import rolls as roll_words
from ls_sheet.wording.language import labelled, say, tr, trn
from ls_sheet.wording.numbers import number, signed
from ls_sheet.wording.states import state_label
from ls_sheet.wording.throws import summary, throw_line

_NAMES_LISTED = 8
EFFECT_WORDS: dict[str, tuple[Message, Tone]] = {
    "wounded": (msg("a wound"), "bad"),
    "unharmed": (msg("no wound"), "neutral"),
    "healed": (msg("some healing"), "good"),
    "down": (msg("out of the fight"), "awful"),
}


class EntryWords(Struct, frozen=True):
    title: str
    verdict: str = ""
    figures: str = ""
    tone: Tone = "neutral"


def entry_words(entry: Entry) -> EntryWords:
    match entry:
        case RollWithDeeds():
            return _power_words(entry)
        case Roll():
            return _roll_words(entry)
        case Move():
            return _move_words(entry)
        case Deed():
            return _deed_words(entry)
        case Draw():
            parts = (entry.table, entry.dice and f"{entry.dice} → {number(entry.total)}", entry.moves)
            return EntryWords(entry.text or tr("Random table"), figures=" · ".join(filter(None, parts)))
        case Effect() if entry.effect in EFFECT_WORDS:
            word, tone = EFFECT_WORDS[entry.effect]
            return EntryWords(say(CRITERIA[WOUNDS]), say(word), tone=tone)
        case ScoreRaised():
            return EntryWords(
                entry.name or skill_label(entry.term), tr("Raised"), _arrow(entry.before, entry.after), "good"
            )
        case SkillTicked():
            return EntryWords(entry.name or skill_label(entry.term), tr("Ticked"), tone="good")
        case NewRound():
            return EntryWords(" · ".join(filter(None, (entry.name, tr("Round {round}", round=entry.round)))))
        case Entrance():
            return EntryWords(labelled(tr("Into the fight"), _series_text((*entry.foes, *entry.allies))))
        case FightEnded():
            return _fight_words(entry)
        case SceneEnded():
            figures = scene_figures(entry.members, entry.round)
            tone = outcome_tone(entry.outcome)
            return EntryWords(scene_title(entry.scene), scene_verdict(entry.outcome), figures, tone)
    return EntryWords(entry.text if isinstance(entry, Narration) else "")


def _roll_words(roll: Roll) -> EntryWords:
    title, verdict = roll_words.title(roll), roll_words.verdict(roll)
    if roll.effect in EFFECT_WORDS:
        verdict = f"{verdict} · {say(EFFECT_WORDS[roll.effect][0])}"
    return EntryWords(title, verdict, summary(roll), outcome_tone(roll.outcome))


def _power_words(roll: RollWithDeeds) -> EntryWords:
    """The verdict gains the effect, and the figures gain the cost."""
    costs, done = [], dict[str, list[str]]()
    for move in (move for deed in roll.deeds for move in moves_of(deed)):
        is_spent = (
            move.amount < 0 if move.tally in (COUNTER, ITEM) else move.tally in CRITERIA and move.amount > 0
        )
        if is_spent and move.who == roll.who and move.tally != WOUNDS:
            costs.append(_move_text(move))
        else:
            done.setdefault(move.who, []).append(_move_text(move))
    is_plain = len(done) == 1 and tuple(done) == (roll.others or (roll.who,))
    effects = (
        ", ".join(texts) if is_plain else labelled(who, ", ".join(texts)) for who, texts in done.items()
    )
    dice = (throw_line(each) for deed in roll.deeds for each in deed.throws)
    words = _roll_words(roll)
    verdict, figures = (words.verdict, *effects), (words.figures, *costs, *dice)
    return EntryWords(
        words.title, " · ".join(filter(None, verdict)), " · ".join(filter(None, figures)), words.tone
    )


def kind_label(kind: str) -> str:
    """The name of what `entry_kind` gives."""
    if not kind.startswith(EVENT_PREFIX):
        return roll_words.action_title(kind)
    return {
        "move": tr("Wounds, gear and counters"),
        "deed": tr("Powers, rests and exchanges"),
        "draw": tr("Random tables"),
        "effect": tr("NPCs' wounds"),
        "raise": tr("Score raised"),
        "tick": tr("Skill ticked"),
        "round": tr("New round"),
        "entrance": tr("Into the fight"),
        "fight_end": tr("End of the fight"),
        "scene_end": tr("End of a scene"),
        "narration": tr("Narration"),
    }[kind.removeprefix(EVENT_PREFIX)]


def skill_label(key: str) -> str:
    return say(TERMS[key]) if key in TERMS else key


def _arrow(before: int, after: int) -> str:
    return f"{number(before)} → {number(after)}"


def wounds_text(amount: int) -> str:
    return trn("{amount} wound", "{amount} wounds", abs(amount), amount=signed(amount))


def _move_words(move: Move) -> EntryWords:
    if move.state:
        label = state_label(move.state)
        return EntryWords(label if move.amount > 0 else tr("{state} ends", state=label))
    if move.tally in CRITERIA:
        title = say(CRITERIA[move.tally])
    else:
        title = {HIT_POINTS: tr("Hit points"), MORAL: tr("Moral")}.get(move.tally, move.name)
    # From nothing, the amount says it all.
    verdict, figures = signed(move.amount), _arrow(move.before, move.after) if move.before else ""
    if move.tally == WOUNDS:
        verdict = wounds_text(move.amount)
        if move.limit is not None:
            figures = tr("HP {left}/{limit}", left=number(move.limit - move.after), limit=move.limit)
    if move.down:
        return EntryWords(title, tr("{wounds}, down", wounds=verdict), figures, "awful")
    if move.tally in CRITERIA:
        return EntryWords(title, verdict, figures, "bad" if move.amount > 0 else "good")
    return EntryWords(title, verdict, figures, "good" if move.amount > 0 else "neutral")


def _deed_words(deed: Deed) -> EntryWords:
    """For one sheet, the verdict is its wounds, or else its last move. With no name, the title is its moves."""
    moves = moves_of(deed)
    if deed.others or not moves:
        return EntryWords(deed.name or tr("Wounds, gear and counters"), figures=_deed_figures(deed))
    dice = list(map(throw_line, deed.throws))
    if not deed.name:
        return EntryWords(", ".join(map(_move_text, moves)), figures=", ".join(dice))
    main = next((each for each in moves if each.tally == WOUNDS), moves[-1])
    # An item that is used gives the deed its name, which says that one was spent.
    spent = (ITEM, deed.name, -1)
    others = (
        _move_text(each)
        for each in moves
        if each is not main and (each.tally, each.name, each.amount) != spent
    )
    return EntryWords(deed.name, _move_text(main), ", ".join((*others, *dice)), _move_words(main).tone)


def _move_text(move: Move) -> str:
    words = _move_words(move)
    return words.verdict if move.tally == WOUNDS else f"{words.title} {words.verdict}".strip()


def _deed_figures(deed: Deed) -> str:
    """The sheets are named when there are several."""
    told: dict[str, list[str]] = {}
    for move in moves_of(deed):
        told.setdefault(move.who, []).append(_move_text(move))
    for thrown in deed.throws:
        told.setdefault(thrown.who, []).append(throw_line(thrown))
    return " · ".join(
        labelled(who, ", ".join(texts)) if deed.others else ", ".join(texts) for who, texts in told.items()
    )


def _fight_words(fight: FightEnded) -> EntryWords:
    title = tr("Fight against {names}", names=_series_text(fight.foes)) if fight.foes else tr("A fight")
    rounds = trn("{count} round", "{count} rounds", fight.round)
    verdict = {
        "win": tr("victory in {rounds}", rounds=rounds),
        "loss": tr("defeat in {rounds}", rounds=rounds),
        ONGOING: rounds,
    }.get(fight.outcome, tr("broken off after {rounds}", rounds=rounds))
    fates = ((tr("Out of the fight"), fight.fallen), (tr("Fled"), fight.fled))
    figures = ". ".join(labelled(fate, _series_text(names)) for fate, names in fates if names)
    return EntryWords(title, verdict, figures, outcome_tone(fight.outcome))


def _series_text(names: Sequence[str]) -> str:
    """Numbered namesakes are counted: "Garde ×3"."""
    series: dict[str, list[str]] = {}
    for name in names:
        base, _, serial = name.rpartition(" ")
        series.setdefault(base if base and serial.isdecimal() else name, []).append(name)
    return names_text([f"{base} ×{len(alike)}" if alike[1:] else alike[0] for base, alike in series.items()])


def scene_title(scene: str) -> str:
    return say(SCENES[scene].title) if scene in SCENES else scene


def scene_verdict(outcome: str) -> str:
    return tr("Stopped") if outcome == ONGOING else say(outcome_label(outcome))


def scene_figures(members: Sequence[str], rounds: int) -> str:
    return " · ".join(filter(None, (names_text(members), trn("{count} round", "{count} rounds", rounds))))


def names_text(names: Sequence[str]) -> str:
    listed = ", ".join(name or tr("someone") for name in names[:_NAMES_LISTED])
    others = len(names) - _NAMES_LISTED
    if others <= 0:
        return listed
    return trn("{names} and {count} other", "{names} and {count} others", others, names=listed)


def headline(who: str, words: EntryWords) -> str:
    subject = " – ".join(filter(None, (who, words.title)))
    return labelled(subject, words.verdict) if words.verdict else subject


def by_text(author: str) -> str:
    return tr("by the MJ") if author == MJ else tr("by {name}", name=author)


def marks(entry: Entry) -> list[str]:
    """Short notes on how the entry was made, and on what became of it."""
    roll = entry if isinstance(entry, Roll) else None
    notes = (
        roll and SOMEONE in roll.others and tr("against {names}", names=tr("someone")),
        entry.author not in ("", entry.who) and by_text(entry.author),
        roll and OVERRULED in roll.remarks and tr("the MJ's ruling"),
        roll and roll.typed and tr("typed in"),
        tr("secret") if entry.secret else roll and roll.secret_target and tr("secret target"),
        entry.withdrawn and tr("withdrawn"),
        roll and roll.scene in SCENES and round_title(roll.scene, roll.round),
    )
    return [each for each in notes if each]


def round_title(scene: str, number: int) -> str:
    if scene in SCENES:
        return tr("{scene}, round {round}", scene=SCENES[scene].title, round=number)
    return tr("Round {round}", round=number)


def date_text(time: str) -> str:
    """The day of an entry's time."""
    try:
        day = datetime.fromisoformat(time)
    except ValueError:
        return time
    return tr("{year}-{month}-{day}", year=day.year, month=f"{day:%m}", day=f"{day:%d}")


def evening_labels(starts: Sequence[str]) -> list[str]:
    """Evenings by their date, with the time where one day had two."""
    days = Counter(map(date_text, starts))
    return [date_text(each) + (f" {each[11:16]}" if days[date_text(each)] > 1 else "") for each in starts]


def clock(entry: Entry) -> str:
    """The time of day, with the date in front unless it is today."""
    try:
        time = datetime.fromisoformat(entry.time)
    except ValueError:
        return entry.time
    return (
        f"{time:%H:%M}" if time.date() == datetime.now().date() else f"{date_text(entry.time)} {time:%H:%M}"
    )

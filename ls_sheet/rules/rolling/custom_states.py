"""What a table's own states add to a roll."""

from collections.abc import Iterable, Iterator

from ls_sheet.rules.rolling.throws import Term
from ls_sheet.rules.sheet.abilities import Ability, fold_path
from ls_sheet.rules.sheet.character import ACTION_SKILL_ALIASES, Character


def state_terms(sheet: Character, names: Iterable[str], *, only_listed: bool = False) -> tuple[Term, ...]:
    """A term for each custom state that counts in a roll.

    `names` are those of the roll's action and skills, which a state's `only` may list. With `only_listed`,
    as for a moral test, a state that lists nothing does not count.
    """
    states = [state for state in sheet.states if state.kind == "custom" and state.value]
    if not states:
        return ()
    known: set[str] = set()
    if any(state.only for state in states):
        known = {fold_path(name) for name in names}
        known |= {alias for alias, key in ACTION_SKILL_ALIASES.items() if key in known}
    return tuple(
        Term(state.value, "modifier") if state.secret else Term(state.value, "state", state.name)
        for state in states
        if (any(fold_path(name) in known for name in state.only) if state.only else not only_listed)
    )


def ability_names(*rolled: Ability) -> Iterator[str]:
    """Every name and path of these skills and of their parents."""
    for ability in rolled:
        for end in range(1, len(ability.names) + 1):
            yield from ("/".join(ability.names[start:end]) for start in range(end))


def with_state_terms(sheet: Character, terms: Iterable[Term], names: Iterable[str]) -> tuple[Term, ...]:
    """The terms of a roll-high D20, then the states that count for its action or its action skills."""
    terms = tuple(terms)
    skills = sheet.all_action_skills()
    rolled = (key for term in terms if (key := term.kind or term.name) in skills)
    return (*terms, *state_terms(sheet, (*names, *rolled)))

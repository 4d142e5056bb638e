"""Messages and errors as values. `wording.language` puts them into the user's language."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct


class Message(Struct, frozen=True):
    """An English template, which is also the translation key, and its values.

    A value may be another message, or a tuple, which reads as a list.
    """

    template: str
    values: dict[str, object] = {}

    def __str__(self) -> str:
        return self.template.format_map(self.values)


# A plain string is the user's own text, and is never translated.
Words = Message | str


def msg(template: str, /, **values: object) -> Message:
    return Message(template, values)


def located(place: Words, problem: Message) -> Message:
    return msg("{place}: {problem}", place=place, problem=problem)


class UserError(Exception):
    """Something that the user can mend. It is shown as plain sentences, never as a traceback."""

    def __init__(self, *problems: Message) -> None:
        super().__init__(*problems)
        self.problems = problems


@contextmanager
def problems_in(place: Words) -> Iterator[None]:
    """Name the file, field or key in any `UserError` that passes through."""
    try:
        yield
    except UserError as error:
        error.problems = error.args = tuple(located(place, problem) for problem in error.problems)
        raise

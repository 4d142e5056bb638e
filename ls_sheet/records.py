"""The base of every value that is stored in a file, and the field types that they share."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

MAX_NUMBER = 9999
MAX_AMOUNT = 999_999_999
MAX_NAME = 200
MAX_MOVE_TEXT = 1000
MAX_TEXT = 250_000

Score = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
# A merge adds up both sides' moves of a tally, where two changes to any other number clash.
Tally = Annotated[int, Meta(ge=0, le=MAX_NUMBER, extra={"tally": True})]
LargeTally = Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT, extra={"tally": True})]
Amount = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]
Weight = Annotated[float, Meta(ge=0, le=MAX_NUMBER)]
Percent = Annotated[int, Meta(ge=0, le=100)]
# Text with a minimum length is a name: the reader trims it.
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Label = Annotated[str, Meta(max_length=MAX_NAME)]
# A skill with its parents, such as "Épée/Épée longue".
SkillPath = Annotated[str, Meta(max_length=4 * MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
# A list of moves as it was typed: see `rules/move_text.py`. It is read when it is used.
MoveText = Annotated[str, Meta(max_length=MAX_MOVE_TEXT)]
# An input of an action as the command line takes it. A file may also give a number, true or false.
InputText = Annotated[str, Meta(max_length=MAX_TEXT, extra={"input": True})]


class Record(Struct, frozen=True, kw_only=True):
    """An immutable stored value. `unknown` carries the keys of other programs through a save."""

    unknown: dict[str, Any] = {}
    # The reader takes what it can of these fields, and keeps each bad value in `unknown`, with a warning.
    lenient_keys: ClassVar[tuple[str, ...]] = ()
    # Fields that came after the record's first release. They are lenient too, since a user's file may already
    # hold them in any shape, and are written only when they are used.
    added_keys: ClassVar[tuple[str, ...]] = ()

    def check(self) -> None:
        """Raise `UserError` when fields that are each valid don't fit together."""

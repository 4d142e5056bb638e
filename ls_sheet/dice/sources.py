"""Where faces come from: a random generator, or real dice that someone read out."""

import re
from collections.abc import Sequence
from typing import Protocol

from ls_sheet.messages import UserError, msg
from ls_sheet.text import shorten, whole_number


class FaceSource(Protocol):
    def face(self, sides: int) -> int: ...


class RandomFaces:
    """The system's random source, or a repeatable one when seeded."""

    def __init__(self, seed: int | None = None) -> None:
        import random  # Not needed before the first roll.

        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def face(self, sides: int) -> int:
        return self._random.randint(1, sides)


class FaceNeeded(UserError):
    """The typed faces ran out. A panel asks for this die, then replays the roll with it."""

    def __init__(self, sides: int, position: int) -> None:
        super().__init__(
            msg("Too few dice: die {position}, a D{sides}, is missing.", position=position, sides=sides)
        )
        self.sides = sides
        self.position = position
        # Whose die it is, once the rules have said so.
        self.who = ""


class TypedFaces:
    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self._used = 0

    def face(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise FaceNeeded(sides, self._used + 1)
        face = self._faces[self._used]
        self._used += 1
        if not 1 <= face <= sides:
            raise UserError(
                msg(
                    "Die {position} is a D{sides}, which cannot show {face}.",
                    position=self._used,
                    sides=sides,
                    face=face,
                )
            )
        return face

    def check_all_used(self) -> None:
        if self._used < len(self._faces):
            raise UserError(
                msg("Too many dice: {given} given, {used} needed.", given=len(self._faces), used=self._used)
            )


def parse_faces(text: str) -> list[int]:
    """Faces apart by commas or spaces. A physical `00` is 100."""
    faces = []
    for word in re.findall(r"[^\s,;]+", text):
        face = 100 if word == "00" else whole_number(word)
        if face is None:
            raise UserError(msg("“{text}” is not the face of a die.", text=shorten(word)))
        faces.append(face)
    return faces

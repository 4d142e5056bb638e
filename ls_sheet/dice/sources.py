"""Where faces come from: a random generator, or real dice that someone read out."""

import os
import re
from collections.abc import Container, Sequence
from itertools import chain, repeat
from typing import Protocol

from ls_sheet.messages import UserError, msg
from ls_sheet.text import shorten, whole_number


class FaceSource(Protocol):
    def face(self, sides: int) -> int: ...

    def faces_until_under(self, sides: int, limit: int) -> list[int]:
        """Faces one after another, up to and including the first that is under `limit`."""

    def check_all_used(self) -> None:
        """Raise `UserError` if more real dice were given than the roll took."""


class RandomFaces:
    """The system's random source, or a repeatable one when seeded."""

    def __init__(self, seed: int | None = None) -> None:
        import random  # Not needed before the first roll.

        read = os.urandom if seed is None else random.Random(seed).randbytes
        # In blocks, because one roll can take 200,000 faces.
        self._words = chain.from_iterable(memoryview(read(size)).cast("I") for size in repeat(1024))

    def face(self, sides: int) -> int:
        return self.faces_until_under(sides, sides + 1)[0]

    def faces_until_under(self, sides: int, limit: int) -> list[int]:
        # The top bits of each 32-bit word make a face, as in `random.randint`: a seed keeps its faces.
        faces, unused_bits = [], 32 - sides.bit_length()
        for word in self._words:
            face = (word >> unused_bits) + 1
            if face <= sides:
                faces.append(face)
                if face < limit:
                    break
        return faces

    def check_all_used(self) -> None:
        pass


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

    def faces_until_under(self, sides: int, limit: int) -> list[int]:
        faces = [self.face(sides)]
        while faces[-1] >= limit:
            faces.append(self.face(sides))
        return faces

    def check_all_used(self) -> None:
        if self._used < len(self._faces):
            raise UserError(
                msg("Too many dice: {given} given, {used} needed.", given=len(self._faces), used=self._used)
            )


class SharedFaces(TypedFaces):
    """Real dice for the `typists`, by name. Everyone else's faces come from `others`."""

    def __init__(self, faces: Sequence[int], typists: Container[str], others: FaceSource) -> None:
        super().__init__(faces)
        self._typists, self._others = typists, others

    def of(self, who: str) -> FaceSource:
        return self if who in self._typists else self._others


def source_of(source: FaceSource, who: str) -> FaceSource:
    """Where this thrower's faces come from."""
    return source.of(who) if isinstance(source, SharedFaces) else source


def parse_faces(text: str) -> list[int]:
    """Faces apart by commas or spaces. A physical `00` is 100."""
    faces = []
    for word in re.findall(r"[^\s,;]+", text):
        face = 100 if word == "00" else whole_number(word)
        if face is None:
            raise UserError(msg("“{text}” is not the face of a die.", text=shorten(word)))
        faces.append(face)
    return faces

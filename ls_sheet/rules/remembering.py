"""A cache for functions of immutable values that cannot be hashed, or would be slow to hash."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
# How many results to keep of a function of one sheet: enough for a large fight or a group roll.
SHEETS = 200


def by_identity(size: int) -> Callable[[F], F]:
    """Remember up to `size` results by their arguments' identities. An edit keeps the parts that it doesn't change."""

    def decorate(function: F) -> F:
        # Holding the arguments keeps their identities from being reused.
        known: dict[tuple[int, ...], tuple[Any, object]] = {}

        @wraps(function, updated=())
        def remembering(*arguments: object) -> Any:
            if not (found := known.get(key := tuple(map(id, arguments)))):
                if len(known) >= size:
                    known.clear()
                found = known[key] = function(*arguments), arguments
            return found[0]

        return cast(F, remembering)

    return decorate

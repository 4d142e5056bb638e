"""A refused input, worded for a form rather than for the command line."""

from collections.abc import Mapping

from ls_sheet.messages import Message, UserError, located
from ls_sheet.wording.language import say


def captioned_problem(error: UserError, captions: Mapping[str, str]) -> str:
    """Name the control's caption where the error names its key."""
    lines = []
    for problem in error.problems:
        key, inner = problem.values.get("place"), problem.values.get("problem")
        caption = captions.get(key) if isinstance(key, str) else None
        lines.append(say(located(caption, inner) if caption and isinstance(inner, Message) else problem))
    return "\n".join(lines)

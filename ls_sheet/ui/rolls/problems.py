"""A refused input, worded for a form rather than for the command line."""

from ls_sheet.messages import Message, UserError, located
from ls_sheet.ui.rolls.form import InputForm
from ls_sheet.wording.language import say


def form_problem(error: UserError, form: InputForm) -> str:
    """Name the control's caption where the error names its key."""
    lines = []
    for problem in error.problems:
        key, inner = problem.values.get("place"), problem.values.get("problem")
        caption = form.label_of(key) if isinstance(key, str) else None
        lines.append(say(located(caption, inner) if caption and isinstance(inner, Message) else problem))
    return "\n".join(lines)

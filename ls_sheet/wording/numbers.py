"""Numbers as a reader expects them, whatever the system's locale."""

from ls_sheet.wording.language import language

_NO_BREAK = "\u00a0"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def decimal(value: float, places: int = 1) -> str:
    """At most `places` decimals, with no trailing zero."""
    text = f"{value:.{places}f}"
    text = text.rstrip("0").rstrip(".") if places else text
    return ("0" if text == "-0" else text).replace("-", "−").replace(".", "," if language() == "fr" else ".")


def percent(chance: float, places: int = 1) -> str:
    """Rounding never turns the unlikely into 0 % or the likely into 100 %."""
    least = 10.0**-places
    if 0 < chance < least / 100:
        return f"<{decimal(least, places)}{_NO_BREAK}%"
    if 1 - least / 100 < chance < 1 - 1e-11:
        return f">{decimal(100 - least, places)}{_NO_BREAK}%"
    return f"{decimal(chance * 100 + 1e-9, places)}{_NO_BREAK}%"


def value_range(lowest: int | None, highest: int | None) -> str:
    if lowest is None:
        return "" if highest is None else f"≤{_NO_BREAK}{number(highest)}"
    if highest is None:
        return f"{number(lowest)}+"
    if lowest == highest:
        return number(lowest)
    return f"{number(lowest)}{'–' if lowest >= 0 else ' … '}{number(highest)}"

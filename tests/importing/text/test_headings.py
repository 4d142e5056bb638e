"""A heading that no vocabulary holds never makes a character of a sheet's section, in any markup."""

from itertools import product

import pytest

from ls_sheet.importing.building.reading import read_characters
from ls_sheet.importing.sources.opening import open_text

NAMES = ("{}", "**{}**", "# {}", "## {}", "[b]{}[/b]", "Nom : {}")
HEADINGS = ("{}", "{} :", "**{}**", "## {}", "### {}", "2. {}", "[u]{}[/u]")
# What stands under the name, then under the heading, and the scores that the sheet must not get wrong.
BODIES = (
    ("Elle tient le bac.", "FOR 9, PV 11", {"Force": 9}),
    ("FOR 9, CON 10, PV 11", "FOR 18", {"Force": 9, "Constitution": 10}),
    ("FOR 9, PV 11", "INT 16, POU 12", {"Force": 9, "Intelligence": 16, "Pouvoir": 12}),
    ("Navigation 14", "Pêche 9, Chant 7", {}),
    ("FOR 9, PV 11", "Hache 13 (1D8)", {"Force": 9}),
)


@pytest.mark.parametrize("words", ["Mensurations", "Dernier souffle", "Cordes à son arc"])
def test_an_unknown_heading_is_a_section_or_is_pointed_out(words):
    for name, heading, (above, below, right) in product(NAMES, HEADINGS, BODIES):
        # A larger heading is rightly taken for the name, under a line that introduces it.
        if above.endswith(".") and heading[0] in "*#[" and name[0] not in "#N":
            continue
        text = f"{name.format('Ombeline')}\n{above}\n\n{heading.format(words)}\n{below}"
        found = read_characters(open_text(text))
        (sheet,) = (each.character for each in found.whole())
        assert sheet.name == "Ombeline" or (sheet.name == "Unnamed" and found.warnings), text
        assert sheet.characteristics.items() <= right.items(), text
        assert below not in sheet.notes or found.warnings, text

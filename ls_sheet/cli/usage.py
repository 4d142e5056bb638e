"""`--help`, for the program and for one action."""

import textwrap

from ls_sheet.cli.rolling import find_declaration
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.scenes import SCENES
from ls_sheet.wording.help import rule_text
from ls_sheet.wording.language import say, tr

_WIDTH = 100


def usage(action: str | None = None) -> str:
    if action:
        declaration = find_declaration(action)
        keys = (f"  {each.key + '=':<20}{say(each.label)}" for each in declaration.inputs)
        return "\n".join(
            (say(declaration.title), textwrap.fill(rule_text(declaration, default_rules()), _WIDTH), *keys)
        )
    commands = (
        (
            tr("ls-sheet [FILE... | FOLDER] [--rules FILE] [--seed N]"),
            tr("Open sheets, or an MJ's campaign."),
        ),
        (
            tr(
                "ls-sheet roll ACTION [SHEET...] [KEY=VALUE...] [--dice 1,19,8 | --seed N] [--rules FILE] [--json]"
            ),
            tr("Roll an action or play a scene."),
        ),
        (
            tr("ls-sheet odds ACTION [SHEET...] [KEY=VALUE...] [--rules FILE] [--json]"),
            tr("Give its exact odds."),
        ),
        (
            tr(
                "ls-sheet forecast SHEET... --against SHEET... [--tactics focus,spread] [--fights N] "
                "[--seed N] [--rules FILE] [--json]"
            ),
            tr("Give the odds of a whole fight, with the players' side first."),
        ),
        (
            tr("ls-sheet recap FOLDER OUT [--summary] [--since DATE]"),
            tr("Write a campaign's latest evening for the players, as .txt, .md or .bbcode."),
        ),
        (tr("ls-sheet check FILE..."), tr("Say what is wrong with each file, if anything.")),
        (
            tr("ls-sheet merge BASE MINE THEIRS OUT"),
            tr("Merge two edited copies of a file, given the version that both came from."),
        ),
        (
            tr("ls-sheet export SHEET OUT [--rules FILE]"),
            tr("Write a .pdf, .html, .md, .txt, .bbcode or .json copy."),
        ),
        (
            tr("ls-sheet import FILE FOLDER [--encoding NAME]"),
            tr("Make NPC files from a table or stat blocks."),
        ),
    )
    return "\n".join(
        (
            *(f"{command}\n    {purpose}" for command, purpose in commands),
            "",
            textwrap.fill(tr("Actions: {names}", names=tuple(ACTIONS)), _WIDTH),
            tr("Scenes: {names}", names=tuple(SCENES)),
            tr(
                "“ls-sheet roll ACTION --help” gives an action's rule and keys. "
                "--lang fr or --lang en sets the language."
            ),
        )
    )

import ast
import gettext
import importlib.util
import re
import string
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Qt calls whose first argument a user reads.
SHOWING = {
    "setText",
    "setToolTip",
    "setWindowTitle",
    "setAccessibleName",
    "setPlaceholderText",
    "addAction",
    "addMenu",
}
SHOWING |= {
    "addTab",
    "label",
    "button",
    "menu_button",
    "captioned",
    "notify",
    "QLabel",
    "QPushButton",
    "QCheckBox",
}


@pytest.fixture(scope="module")
def tool():
    spec = importlib.util.spec_from_file_location("translations", ROOT / "packaging" / "translations.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def test_every_string_is_translated_and_no_translation_is_left_over(tool):
    translated = {forms(each.id)[0] for each in tool.read_catalogue() if each.id and all(forms(each.string))}
    assert translated == {forms(each)[0] for each in tool.source_strings()}


def test_translations_keep_their_placeholders(tool):
    for message in (each for each in tool.read_catalogue() if each.id):
        assert fields(forms(message.string)[-1]) == fields(forms(message.id)[-1]), message.id
        assert fields(forms(message.string)[0]) <= fields(forms(message.id)[-1]), message.id


def test_the_compiled_catalogue_is_up_to_date(tool):
    with tool.COMPILED.open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in (each for each in tool.read_catalogue() if each.id):
        if message.pluralizable:
            assert tuple(compiled.ngettext(*message.id, count) for count in (1, 2)) == message.string
        else:
            assert compiled.gettext(message.id) == message.string


def test_no_words_reach_a_widget_untranslated():
    bare = []
    for path in (ROOT / "ls_sheet" / "ui").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            name = getattr(getattr(node, "func", None), "attr", None) or getattr(
                getattr(node, "func", None), "id", None
            )
            if (
                isinstance(node, ast.Call)
                and name in SHOWING
                and node.args
                and isinstance(node.args[0], ast.Constant)
            ):
                text = str(node.args[0].value).replace("ls-sheet", "")
                bare += [f"{path.name}: {text}"] if re.search("[a-z]{2}", text) else []
    assert bare == []

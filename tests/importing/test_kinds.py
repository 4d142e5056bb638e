"""Tables and stat blocks as people write them.

In these files, `=== SUFFIX TITLE` starts a case, `> ` a character that it gives, and `! ` a warning.
"""

from pathlib import Path

import pytest

from ls_sheet.importing.building.reading import read_characters
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import meaning_of
from ls_sheet.importing.sources.opening import ENCODINGS, open_bytes, open_text
from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.json.shapes import fields_of
from ls_sheet.wording.language import in_every_language, say_error

FOLDER = Path(__file__).parents[1] / "data" / "tables"
CASES = [
    case
    for name in (
        "layouts.txt",
        "stat-blocks.txt",
        "headings.txt",
        "like-the-samples.txt",
        "doubtful-entries.txt",
    )
    for case in ("\n" + (FOLDER / name).read_text("utf-8")).split("\n=== ")[1:]
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.partition("\n")[0])
def test_a_kind_of_input_gives_its_characters_and_warnings(read, case):
    title, _, rest = case.partition("\n")
    text, _, expected = rest.partition("\n--- gives\n")
    found = read(text, "." + title.split()[0])
    lines = [*(f"> {line}" for line in found.lines), *(f"! {warning}" for warning in found.warnings)]
    assert lines == expected.strip().split("\n")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Bonjour à tous,\nla séance est le 12.", "No header was found"),
        ("Objet\tQté\tPoids\tPrix\nCorde\t1\t2\t5 pa\nTorche\t6\t0,5\t1 pc", "No header was found"),
        (
            "Le vieux Mathurin est un pêcheur bourru (FOR 11, PV 12) qui connaît le lac.",
            "No header was found",
        ),
        ("Nom      FOR  Vue\nZoé      9    12\nGaël          11", "Line 3: This row has gaps"),
        ("Zoé\nFOR 9\n" + "x\n" * 100_001, "too many lines"),
    ],
    ids=lambda value: value[:12],
)
def test_text_that_cannot_be_read_is_refused_with_the_reason(read, text, said):
    with pytest.raises(UserError) as refusal:
        read(text, ".txt")
    assert said in say_error(refusal.value)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "name",
    [
        "Zoé",
        "Éloïse",
        "Gaël",
        "François",
        "Père Benoît",
        "Jérôme",
        "Maëlle à l'épée",
        "Garçon",
        "Aïcha",
        "Âne bâté",
    ],
)
def test_a_chosen_encoding_gives_back_the_accents_of_even_one_word(read, encoding, name):
    data = f"Nom;Force\r{name};12\r".encode(ENCODINGS[encoding])
    assert read(data, encoding=encoding).sheets[0].name == name
    if encoding in ("unicode", "windows"):
        assert (read(data).sheets[0].name, open_bytes(data).encoding) == (name, encoding)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_encoding_of_a_small_table_is_found(read, encoding):
    text = "Nom;Épée;Discrétion;Notes\nPère Benoît;12;9;Garçon d'écurie\nMaëlle;8;14;Très rusée\n"
    data = text.encode(ENCODINGS[encoding])
    assert (read(data).lines, open_bytes(data).encoding) == (read(text).lines, encoding)


@pytest.mark.parametrize(
    "name", ["Œdipe l’aveugle", "Muñoz", "Björn « le Gros »", "Søren…", "João – 5 €", "N°2"]
)
def test_windows_text_is_never_taken_for_another_system(read, name):
    assert read(f"Nom;Force\n{name};12".encode("cp1252")).sheets[0].name == name


def test_every_label_in_every_language_is_a_header():
    for column, field in fields.FIELDS.items():
        assert {meaning_of(label).column for label in in_every_language(field.label)} == {column}


def test_a_field_without_a_label_is_imported_under_its_key(read):
    assert fields.field("locked") not in fields.FIELDS
    assert read("Nom;locked\nA;oui").sheets[0].locked


def test_no_list_of_a_character_is_forgotten_by_the_table_of_fields():
    named = {"identity", "characteristics", "skills", "action_skills", "action_bonuses", "counters"}
    named |= {"action_descriptions", "pages"}  # In columns that only the sheets that have some bring.
    covered = {column.path[0] for column in (*fields.FIELDS, *fields.SHAPES)} | named
    assert set(fields_of(Character)) - covered == {"id", "portrait", "ticks"}


def test_the_user_chooses_what_a_column_is(read):
    chosen = {
        "lieu": fields.NAME,
        "nom": fields.SECRET,
        "ruse": Column("characteristic", ()),
        "page": fields.IGNORED,
    }
    assert read("Nom;Lieu;Ruse;Page\nZoé;Port;12;3", chosen=chosen).lines == [
        "Port: RUSE 12, secret=Nom: Zoé"
    ]


def test_reading_the_labels_of_one_long_block_can_be_given_up():
    calls = []
    source = open_text("**Aude**\nFOR 12\n" + "Elle vient du nord. ||Elle ment.||\n" * 200)
    read_characters(source, progress=lambda done, total: calls.append(done))
    assert calls.count(0) >= 20


def test_the_rows_under_one_in_error_join_no_other_character():
    found = read_characters(open_text("Nom;Moral;Armes\nAude;50;Dague\nBran;beaucoup;Épée\n;;Arc"))
    assert [[item.name for item in each.character.items] for each in found.characters] == [["Dague"]]

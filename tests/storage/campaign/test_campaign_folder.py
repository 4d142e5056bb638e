import errno
import json
import os
import shutil
import sys

import pytest

from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign import folder as folder_module
from ls_sheet.storage.campaign.character_file import CharacterFile
from ls_sheet.storage.campaign.folder import CAMPAIGN, PLAYERS, add_characters, link_of, move_into, path_of
from ls_sheet.storage.campaign.rows import Row, known_as, read_row, row_of
from ls_sheet.storage.campaign.scanning import Gone, Scanner
from ls_sheet.storage.campaign.searching import natural_order
from ls_sheet.storage.campaign.trash import discard, discarded, recover
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.tracked import TrackedFile
from ls_sheet.text import compose, fold
from ls_sheet.wording.language import say


def named(*names):
    return [Character(name=name) for name in names]


def changes(scanner):
    return {change.link: change for change in scanner.sweep() if change}


def test_a_version_1_campaign_opens_and_saves_unchanged(data):
    path = data / "formats" / "campaign" / "v1.json"
    loaded = CAMPAIGN.read(path)
    assert loaded.value.note("Garde 1.json") == "Vendu aux brigands."
    assert (loaded.value.encounters[0].round, loaded.value.locks[0].target, loaded.warnings) == (3, 17, ())
    assert json.loads(CAMPAIGN.dump(loaded.value)) == json.loads(path.read_bytes()) | {"version": 2}


def test_any_name_gets_its_own_file_inside_the_folder(tmp_path):
    names = [
        "../évadé",
        "CON",
        "a:b",
        "Garde",
        "garde",
        "Garde",
        "rules",
        "campaign",
        ".caché",
        "?",
        "é" * 200,
    ]
    links = add_characters(tmp_path, named(*names))
    assert len({fold(link) for link in links}) == len(names)
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(links)
    assert {link: row.name for link, row in changes(Scanner(tmp_path)).items()} == dict(
        zip(links, names, strict=True)
    )


def test_a_reserved_link_is_not_given_to_a_newcomer(tmp_path):
    assert add_characters(tmp_path, named("Garde"), reserved=["garde.json"]) == ["Garde (2).json"]


@pytest.mark.parametrize("step", ["write_atomically", "move"])
def test_a_failure_half_way_adds_nobody(tmp_path, monkeypatch, step):
    owner = shutil if step == "move" else folder_module
    real, calls = getattr(owner, step), []

    def third_fails(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise OSError(errno.ENOSPC, "full")
        return real(*arguments)

    monkeypatch.setattr(owner, step, third_fails)
    with pytest.raises(UserError, match="disk is full"):
        add_characters(tmp_path, named(*"abcd"))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "name", ["Maëlle.json", "Mae\u0308lle.json", "?%41.json", "a\nb.json", "100%25.json"]
)
def test_a_link_survives_being_read_as_text(tmp_path, name):
    assert path_of(tmp_path, compose(link_of(name))) == tmp_path / name


def test_the_scan_follows_files_that_come_change_move_and_go(tmp_path, data):
    scanner = Scanner(tmp_path)
    add_characters(tmp_path, named("Garde", "Loup"))
    assert sorted(changes(scanner)) == ["Garde.json", "Loup.json"]
    assert changes(scanner) == {}
    (tmp_path / PLAYERS).mkdir()
    shutil.copy(data / "sheets" / "maelle.json", tmp_path / PLAYERS / "M.JSON")
    (tmp_path / "Garde.json").write_text('{"name": "Garde", "moral": 7}', encoding="utf-8")
    found = changes(scanner)
    assert (found["players/M.JSON"].moral, found["Garde.json"].moral, len(found)) == (60, 7, 2)
    assert move_into(tmp_path, ["Loup.json"], PLAYERS) == {"Loup.json": "players/Loup.json"}
    (tmp_path / "Garde.json").unlink()
    found = changes(scanner)
    assert (found["Loup.json"], found["Garde.json"]) == (
        Gone("Loup.json", "players/Loup.json"),
        Gone("Garde.json"),
    )


def test_a_damaged_file_is_a_row_with_its_reason_and_our_other_files_are_no_rows(tmp_path):
    files = {
        "cut.json": '{"name": "Ga',
        "empty.json": "",
        "moral.json": '{"name": "A", "moral": 400}',
        "newer.json": '{"name": "A", "version": 99}',
        "blank.json": '{"name": " "}',
        "deep.json": json.dumps({"name": "A", "skills": [nested(4)]}),
        "sound.json": '{"name": "A"}',
        "maison.json": '{"format": "ls-sheet/rules", "version": 1}',
        "rules.json": "{}",
        ".hidden.json": "",
        "notes.txt": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "folder.json").mkdir()
    rows = {link: row for link, row in changes(Scanner(tmp_path)).items() if isinstance(row, Row)}
    assert not rows.pop("sound.json").problems
    reasons = {
        "cut.json": "cut short",
        "empty.json": "empty",
        "moral.json": "0 to 100",
        "newer.json": "newer",
        "blank.json": "name",
        "deep.json": "too deep",
        "folder.json": "folder",
    }
    assert rows.keys() == reasons.keys()
    for link, reason in reasons.items():
        assert reason in say(rows[link].problems[0])


def nested(depth):
    return {"name": f"n{depth}", "specialisations": [nested(depth - 1)] if depth > 1 else []}


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX has named pipes and free symbolic links")
def test_a_pipe_or_a_dead_link_does_not_hang_the_scan(tmp_path):
    os.mkfifo(tmp_path / "pipe.json")
    (tmp_path / "dead.json").symlink_to(tmp_path / "nowhere")
    assert [bool(row.problems) for row in changes(Scanner(tmp_path)).values()] == [True, True]


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "A", "Moral": "12", "bonuses": {"Speed": "+3"}}',
        '{"name": " A ", "moral": 12, "bonuses": {"speed": 3}}',
        '\ufeff{"name": "A", "moral": 12.0, "bonuses": {"speed": 3},}',
        '{"name": "A", "moral": 12, "bonuses": {"SPEED": 3}}',
    ],
)
def test_an_untidy_file_gives_the_same_row(text):
    row = read_row("a", text.encode())
    assert (row.name, row.moral, row.bonuses.speed) == ("A", 12, 3)


def test_a_key_of_ones_own_hides_neither_a_loose_spelling_nor_a_fault():
    assert read_row("a", b'{"name": "A", "joueur": 1, " Moral": 12}').moral == 12
    assert read_row("a", b'{"name": "A", "joueur": 1, "moral": 120}').problems
    assert read_row("a", b'{"name": "A", "joueur": 1, "Version": 9}').problems


def test_the_version_that_was_opened_reaches_the_history_late_but_before_any_save(tmp_path, home):
    (link,) = add_characters(tmp_path, named("Avant"))
    file = CharacterFile(tmp_path, link)
    file.load()
    assert TrackedFile(file.path, CHARACTER).versions() == []
    file.save(Character(name="Après"))
    assert [sheet.name for _, sheet in TrackedFile(file.path, CHARACTER).versions()] == ["Après", "Avant"]


def test_a_row_is_searched_by_name_tags_notes_and_skills(data):
    row = read_row("a", (data / "sheets" / "maelle.json").read_bytes())
    assert "maelle" in row.words and "riviere de diamants" in row.words
    assert "coeur" in row_of("a", Character(name="A", notes="« CŒUR »")).words
    assert "elite" in row_of("a", Character(name="A", tags=("E\u0301lite",))).words


def test_names_sort_as_people_expect():
    names = ["Élise", "Fanch", "garde 2", "Garde 10"]
    assert sorted(["Garde 10", "Fanch", "garde 2", "Élise"], key=natural_order) == names


def test_a_copy_is_known_by_id_before_name():
    rows = [row_of("a", Character(name="Zoé")), row_of("b", Character(id="7", name="Renommée"))]
    assert known_as(rows, Character(id="7", name="Zoé")).link == "b"
    assert known_as(rows, Character(name="zoe")).link == "a"
    assert known_as(rows, Character(name="Autre")) is None


def test_deleted_files_come_back_without_replacing_a_newcomer(tmp_path):
    links = add_characters(tmp_path, named("Garde")) + add_characters(tmp_path, named("Zoé"), PLAYERS)
    discard(tmp_path, links)
    assert changes(Scanner(tmp_path)) == {}
    add_characters(tmp_path, [Character(name="Garde", moral=1)])
    assert recover(tmp_path, discarded(tmp_path)) == ["Garde (2).json", "players/Zoé.json"]
    assert CHARACTER.read(tmp_path / "Garde.json").value.moral == 1
    assert not (tmp_path / "trash").exists()

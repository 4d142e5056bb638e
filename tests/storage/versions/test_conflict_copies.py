import os

import pytest

from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.library import templates
from ls_sheet.storage.preferences import PREFERENCES, Preferences, load_preferences
from ls_sheet.storage.versions.conflict_copies import conflict_copies, original_names

COPIES = [
    "{}.sync-conflict-20260301-201500-ABCDEF7.json",
    "{}.sync-conflict-20260301-201500-ABCDEF7.sync-conflict-20260302-101500-ZZZZZZ2.json",
    "{} (Léa's conflicted copy 2026-03-01).json",
    "{} (PC-de-Léa's conflicted copy 2026-03-01 (1)).json",
    "{} (Copie en conflit de Léa (portable) 2026-03-01).json",
    "{} (conflicted copy 2026-03-01 201500).json",
    "{} (conflicted copy lea 2026-03-01 201500).json",
    "{} (copie en conflit 2026-03-01 201500).json",
    "{}_conflict-20260301-201500.json",
    "{}-DESKTOP-4F7K2QA.json",
    "{}-LAPTOP-8H3JK2QA-2.json",
    "{}-PC-de-Léa.json",
    "{}-MacBook Air de Léa.json",
    "{}-Lea’s MacBook Pro.json",
]


@pytest.mark.parametrize("stem", ["Maëlle", "Garde-Chef", "Garde (2)"])
@pytest.mark.parametrize("name", COPIES)
def test_each_sync_tools_name_is_known(stem, name):
    assert f"{stem}.json" in original_names(name.format(stem))


@pytest.mark.parametrize(
    "stem",
    [
        "Maëlle (2)",
        "Maëlle - Copie",
        "Maëlle copy",
        "Garde-Chef",
        "Maëlle-V2",
        "Garde-PC",
        "Bran (en conflit)",
    ],
)
def test_a_copy_made_on_purpose_is_none(stem):
    assert original_names(f"{stem}.json") == []


def test_a_files_copies_are_found_as_they_come(tmp_path):
    journal, copy = tmp_path / "journal.jsonl", tmp_path / "journal-DESKTOP-4F7K2QA.jsonl"
    (tmp_path / "rules-DESKTOP-4F7K2QA.json").touch()
    os.utime(tmp_path, (0, 0))
    assert conflict_copies(journal) == []
    copy.touch()
    assert conflict_copies(journal) == [copy]


def test_copies_of_templates_and_preferences_are_merged_too(tmp_path, home):
    (tmp_path / "templates").mkdir()
    for name, own in (("{}.json", "a"), (COPIES[0], "b")):
        CHARACTER.write(tmp_path / "templates" / name.format("Loup"), Character(name="Loup", tags=(own,)))
        PREFERENCES.write(home / name.format("preferences"), Preferences(recent=(own,)))
    (wolf,) = (each.read().npc for each in templates(tmp_path) if each.origin == "campaign")
    assert (set(wolf.tags), set(load_preferences().recent)) == ({"a", "b"}, {"a", "b"})
    assert [*tmp_path.rglob("*conflict*"), *home.rglob("*conflict*")] == []

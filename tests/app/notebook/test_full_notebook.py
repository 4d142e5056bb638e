import pytest
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.notebook import NotePage, check_room
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.tracked import TrackedFile


@pytest.mark.parametrize(("width", "portrait"), [(60, ""), (400, "A" * 1_000_000)], ids=["lists", "prose"])
def test_the_fullest_notebook_can_still_be_saved(tmp_path, width, portrait):
    text = "\n".join((f"{n} l’épée dort sous le gué " * 20)[:width] for n in range(40_000 // width))
    texts = [portrait]
    with pytest.raises(UserError, match="is full"):
        while True:
            check_room([*texts, text])
            texts.append(text)
    pages = tuple(NotePage(f"Page {n}", text) for n, text in enumerate(texts[1:]))
    CHARACTER.write(path := tmp_path / "a.json", Character(name="A"))
    file = TrackedFile(path, CHARACTER)
    file.save(replace(file.load().value, pages=pages, portrait=portrait))
    assert path.stat().st_size > 3_400_000 and len(CHARACTER.read(path).value.pages) == len(pages)

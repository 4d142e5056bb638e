import json
from pathlib import Path

import pytest
from msgspec.structs import asdict

from ls_sheet.rules.sheet.weapons import ability_of
from ls_sheet.storage.campaign.folder import CAMPAIGN, CAMPAIGN_FILE
from ls_sheet.storage.json.codec import encode
from ls_sheet.storage.json.formats import CHARACTER

DATA = Path(__file__).parents[1] / "data"
CASES = [
    pytest.param(DATA / folder, case, id=case["file"])
    for folder in ("imports", "stat-blocks")
    for case in map(json.loads, (DATA / folder / "expected.jsonl").read_text("utf-8").splitlines())
]


def like(found, wanted, key=""):
    """`found`, cut down to the keys that `wanted` lists. Characteristics must be all there."""
    if isinstance(wanted, dict) and key != "characteristics":
        return {name: like(found.get(name), value, name) for name, value in wanted.items()}
    if isinstance(wanted, list) and len(wanted) == len(found):
        return [like(*pair) for pair in zip(found, wanted, strict=True)]
    return found


def check_items(sheet, expected, *, may_leave):
    """Each by the start of its name. With `may_leave`, any may be missing, but none may be wrong."""
    for item in map(asdict, sheet.items):
        (wanted,) = [each for each in expected if item["name"].lower().startswith(each["name"].lower())]
        assert like(item, wanted) | {"name": ""} == wanted | {"name": ""}
    assert may_leave or len(sheet.items) == len(expected)


@pytest.mark.parametrize(("folder", "case"), CASES)
def test_a_sample_gives_its_characters(cli, tmp_path, folder, case):
    run = cli("import", folder / case["file"], tmp_path)
    assert run.status == 0, run.err
    campaign = tmp_path / CAMPAIGN_FILE
    notes = (
        {each.link: each.text for each in CAMPAIGN.read(campaign).value.notes} if campaign.exists() else {}
    )
    for path, expected in zip(map(Path, run.out.splitlines()[:-1]), case["characters"], strict=True):
        sheet, secret = CHARACTER.read(path).value, notes.get(path.name, "")
        public, may_leave = json.dumps(encode(sheet), ensure_ascii=False), case.get("may_leave") and run.err
        wanted = {
            key: value
            for key, value in expected.items()
            if key not in ("keeps", "secret", "items", "attacks")
        }
        if may_leave and sheet.hit_points is None:
            wanted.pop("hit_points", None)
        assert like(encode(sheet), wanted) == wanted
        if "items" in expected:
            check_items(sheet, expected["items"], may_leave=may_leave)
        attacks = {
            item.name: ability_of(sheet, item).score
            for item in sheet.items
            if item.name in expected.get("attacks", ())
        }
        assert attacks == expected.get("attacks", {})
        assert all(text in public + secret for text in expected.get("keeps", ()))
        assert all(text in secret and text not in public for text in expected.get("secret", ()))
        assert not sheet.notes
    assert all(word in run.err for word in case.get("warns", ()))

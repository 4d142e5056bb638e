import json
from pathlib import Path

import pytest

from ls_sheet.storage.json.codec import encode
from ls_sheet.storage.json.formats import CHARACTER

SAMPLES = Path(__file__).parents[1] / "data" / "imports"
CASES = [json.loads(line) for line in (SAMPLES / "expected.jsonl").read_text("utf-8").splitlines()]


def like(found, wanted, key=""):
    """`found`, cut down to the keys that `wanted` lists. Characteristics must be all there."""
    if isinstance(wanted, dict) and key != "characteristics":
        return {name: like(found.get(name), value, name) for name, value in wanted.items()}
    if isinstance(wanted, list) and len(wanted) == len(found):
        return [like(*pair) for pair in zip(found, wanted, strict=True)]
    return found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_sample_gives_its_characters(cli, tmp_path, case):
    run = cli("import", SAMPLES / case["file"], tmp_path)
    assert run.status == 0, run.err
    sheets = [encode(CHARACTER.read(Path(line)).value) for line in run.out.splitlines()[:-1]]
    for sheet, expected in zip(sheets, case["characters"], strict=True):
        wanted = {key: value for key, value in expected.items() if key != "keeps"}
        assert like(sheet, wanted) == wanted
        assert all(text in json.dumps(sheet, ensure_ascii=False) for text in expected.get("keeps", ()))
    assert all(word in run.err for word in case.get("warns", ()))

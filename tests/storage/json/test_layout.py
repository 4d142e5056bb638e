"""Files keep the layout of the first release, on which the lineage's digest depends."""

import json

from msgspec.structs import replace

from ls_sheet.storage.json.formats import CHARACTER


def test_a_file_is_indented_as_python_would(sheet):
    odd = {"a": [[], {}, [{"b": None}], 1e-07, 10**30, True, 'é😀 \ud83c\x1f"\\, : [']}
    data = CHARACTER.dump(replace(sheet("maelle"), unknown=odd))
    members = json.loads(data)
    assert members["a"] == odd["a"]
    assert data == (json.dumps(members, indent=2, ensure_ascii=False) + "\n").encode(
        "utf-8", "backslashreplace"
    )

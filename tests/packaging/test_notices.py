import json
from importlib import metadata

import pytest

from freezing import notices


def bundled(package, name):
    (file,) = (each for each in metadata.files(package) if each.as_posix() == name)
    return name, str(file.locate()), "PYMODULE"


def test_the_notices_hold_the_texts_of_what_is_bundled_and_no_others():
    text = notices.text([bundled("python-calamine", "python_calamine/__init__.py")], "linux")
    # Each is a holder of copyright, who is named only in the licence itself.
    holders = (
        "Philip Hazel",
        "Behdad Esfahbod",
        "Sam Leffler",
        "Thomas G. Lane",
        "Johann Tuffe",
        "Stefan Krah",
        "itmeo",
    )
    assert [each for each in holders if each not in text] == []
    assert "licenses-used-in-qt" not in text
    assert "msgspec" not in text and "MICROSOFT VISUAL C++" not in text


def test_windows_adds_its_runtime_and_its_installer():
    libraries = [(name, f"C:/Python/{name}", "BINARY") for name in ("VCRUNTIME140.dll", "libffi-8.dll")]
    text = notices.text(libraries, "win32")
    assert "MICROSOFT VISUAL C++" in text and "Nullsoft" in text and "Anthony Green" in text


def test_a_library_of_unknown_origin_stops_the_build():
    with pytest.raises(SystemExit, match=r"libzip\.dll"):
        notices.text([("libzip.dll", "C:/Tools/libzip.dll", "BINARY")], "win32")


@pytest.mark.parametrize("terms", ["MIT", "Apache-2.0 AND ISC"])
def test_a_new_crate_that_needs_its_own_text_stops_the_build(terms):
    crate = {"name": "newcomer", "version": "1.0", "licenses": [{"expression": terms}]}
    with pytest.raises(SystemExit, match="newcomer"):
        list(notices.crates("a wheel", json.dumps({"components": [crate]})))

"""`detect_encoding` calls a private function of chardet, so these tests guard a move of its pin."""

import subprocess
import sys

import chardet
import pytest

from ls_sheet.importing.sources.opening import ENCODINGS
from ls_sheet.storage.disk.text_files import UNICODE, detect_encoding

TEXT = "Nom;Métier;Notes\nZoé;Forgeronne;Née à Besançon, où son frère a déjà été arrêté.\n"
READING = """
import sys
from chardet.models import _load_models_data
from ls_sheet.storage.disk.text_files import decode_text

for text, codec in (("Zoe", "ascii"), ("Zo\\xe9", "utf-8"), ("Zo\\xe9", "utf-8-sig"), ("Zo\\xe9", "utf-16")):
    assert decode_text(text.encode(codec)) == text
sys.exit(_load_models_data.cache_info().currsize)
"""


@pytest.mark.parametrize("codec", [*UNICODE, "cp1252", "mac-roman", "cp850"])
def test_the_encoding_is_the_one_that_chardets_public_function_finds(codec):
    data, legacy = TEXT.encode(codec, "ignore"), tuple(ENCODINGS.values())
    public = chardet.detect(data, include_encodings=UNICODE + legacy, compat_names=False)
    assert detect_encoding(data, legacy) == public["encoding"] == codec


def test_reading_unicode_loads_no_language_model():
    subprocess.run([sys.executable, "-c", READING], check=True)

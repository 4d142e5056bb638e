"""Text from older programs: Windows, the Mac and MS-DOS each gave accents other bytes."""

import re
from contextlib import suppress

from ls_sheet.messages import Message, msg
from ls_sheet.storage.disk.text_files import decode_text

_ENCODINGS = {"cp1252": "Windows", "mac_roman": "Mac", "cp850": "MS-DOS"}
_SAMPLE = 200_000
_SMALL, _CAPITAL = "àâäçéèêëîïôöùûüœ", "ÀÂÇÉÈÊËÎÏÔÛŒ"
_RARE = "æÆáíóúñãõåøìòßÿÁÍÓÚÑÅØÄÖÜÙ"
_SIGNS = "\xa0’‘“”«»–—…•·°€£×½¼¾²§©®"
# What French text hardly holds: an unusual character, a capital or a sign inside a word, a lone accented letter.
_ODD = re.compile(
    rf"[^\x00-\x7f{_SMALL}{_CAPITAL}{_RARE}{_SIGNS}]|[a-z][{_CAPITAL}ÁÍÓÚÑÅØÄÖÜÙ]|[A-Z][{_CAPITAL}][a-z]"
    r"|\w[‘“”«»…•·°€£§©®][a-z]|\b[çéèêëîïûü]\b|\b[ëïüùç][b-df-hj-np-tv-z]|ç(?![aouâôû’'])"
)


def decode(data: bytes, warnings: list[Message]) -> str:
    def from_old_encoding(data: bytes) -> str:
        encoding = _likeliest(data[:_SAMPLE], [each for each in _ENCODINGS if _can_decode(data, each)])
        if encoding != "cp1252":
            warnings.append(
                msg("The text is read as {system} wrote it: check the accents.", system=_ENCODINGS[encoding])
            )
        return data.decode(encoding)

    return decode_text(data, from_old_encoding)


def _can_decode(data: bytes, encoding: str) -> bool:
    with suppress(UnicodeDecodeError):
        return bool(data.decode(encoding))
    return False


def _likeliest(sample: bytes, encodings: list[str]) -> str:
    """A short table gives statistics too little to go on, so they only choose among readings fit for French."""
    texts = {encoding: sample.decode(encoding) for encoding in encodings}
    oddness = {
        each: 4 * len(_ODD.findall(text)) + sum(map(text.count, _RARE)) for each, text in texts.items()
    }
    best = [encoding for encoding in encodings if oddness[encoding] == min(oddness.values())]
    if len(best) == 1 or best[0] == "cp1252":
        return best[0]
    from charset_normalizer import from_bytes

    guess = from_bytes(sample, cp_isolation=best).best()
    return guess.encoding if guess and guess.encoding in best else best[0]

"""What Qt doesn't tell about a picture file: which way up a PNG or WebP is, and whether a JPEG is whole."""

import struct
from collections.abc import Iterator

UPRIGHT = 1
_ORIENTATION_TAG = 0x0112
_START_OF_SCAN, _END_OF_IMAGE = b"\xff\xda", b"\xff\xd9"


def exif_orientation(data: bytes) -> int:
    """From 1 to 8, as EXIF numbers them. Other formats, and damaged EXIF data, count as upright."""
    try:
        exif = next((data[start:end] for name, start, end in _chunks(data) if name.upper() == b"EXIF"), b"")
        exif = exif.removeprefix(b"Exif\0\0")
        order = "<" if exif.startswith(b"II") else ">"
        (directory,) = struct.unpack_from(f"{order}I", exif, 4)
        (count,) = struct.unpack_from(f"{order}H", exif, directory)
        for index in range(count):
            tag, value = struct.unpack_from(f"{order}H6xH", exif, directory + 2 + 12 * index)
            if tag == _ORIENTATION_TAG and 1 <= value <= 8:
                return int(value)
    except struct.error:
        pass
    return UPRIGHT


def _chunks(data: bytes) -> Iterator[tuple[bytes, int, int]]:
    """The name of each chunk of a PNG or a WebP, and where its content starts and ends."""
    is_png = data.startswith(b"\x89PNG")
    position = 8 if is_png else 12 if data.startswith(b"RIFF") else len(data)
    while position < len(data):
        if is_png:
            size, name = struct.unpack_from(">I4s", data, position)
        else:
            name, size = struct.unpack_from("<4sI", data, position)
        if not name.isalnum() and name not in (b"VP8 ", b"XMP "):
            return
        yield name, position + 8, position + 8 + size
        position += 8 + size + (4 if is_png else size % 2)


def is_unfinished_jpeg(data: bytes) -> bool:
    """Qt reads a JPEG that was cut short without complaint, and paints the rest grey."""
    if not data.startswith(b"\xff\xd8"):
        return False
    # The segments before the picture may hold a thumbnail, which has an end of its own.
    position = 2
    while data.startswith(b"\xff", position) and not data.startswith((_START_OF_SCAN, b"\xff\xff"), position):
        position += 2 + int.from_bytes(data[position + 2 : position + 4])
    return data.find(_END_OF_IMAGE, position) < 0

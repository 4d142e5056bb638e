"""Whether two records are the same to a user, and how views can tell at a glance."""

from msgspec import Struct
from msgspec.structs import astuple, replace

from ls_sheet.storage.json.codec import R


def is_same(first: object, second: object) -> bool:
    """Equal, and in the same order: dictionaries are equal whatever theirs, yet users arrange them."""
    if first is second or first != second:
        return first is second
    if isinstance(first, Struct) and isinstance(second, Struct):
        # Most of their parts are the very same objects, which need no spelling out.
        return all(map(is_same, astuple(first), astuple(second)))
    return repr(first) == repr(second)


def sharing_parts(old: R, new: R) -> R:
    """`new`, with the very objects of `old` where they are the same, since views skip those."""
    same = {
        name: part
        for name in old.__struct_fields__
        if is_same(part := getattr(old, name), getattr(new, name))
    }
    return old if len(same) == len(old.__struct_fields__) else replace(new, **same)

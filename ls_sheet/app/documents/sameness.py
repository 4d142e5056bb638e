"""Whether two records are the same to a user, and how views can tell at a glance."""

from msgspec.structs import replace

from ls_sheet.storage.json.codec import R


def is_same(first: object, second: object) -> bool:
    """Equal, and in the same order: dictionaries are equal whatever theirs, yet users arrange them."""
    return first is second or (first == second and repr(first) == repr(second))


def sharing_parts(old: R, new: R) -> R:
    """`new`, with the very objects of `old` where they are the same, since views skip those."""
    same = {
        name: part
        for name in old.__struct_fields__
        if is_same(part := getattr(old, name), getattr(new, name))
    }
    return old if len(same) == len(old.__struct_fields__) else replace(new, **same)

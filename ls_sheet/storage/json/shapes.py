"""What a field's type annotation asks of a value, in a form that the codec can walk and explain."""

import types
import typing
from functools import cache
from typing import Annotated, Any, Literal, Union

import msgspec
from msgspec import Meta, Struct

from ls_sheet.messages import Message, msg
from ls_sheet.records import Record


class Shape(Struct, frozen=True, eq=False):
    """A type annotation, taken apart.

    `kind` is the bare type. `parts` are the items, the key and value, or the keywords.
    """

    annotation: Any
    # For a single value, a struct that holds one. msgspec remembers how to check a struct, but not a bare annotation.
    box: Any
    kind: Any
    parts: tuple[Any, ...]
    limits: Meta
    optional: bool

    def expected(self) -> Message:
        limits = self.limits
        if self.kind is int and limits.ge is not None:
            return msg("a whole number from {low} to {high}", low=limits.ge, high=limits.le)
        if self.kind is float:
            return msg("a number from {low} to {high}", low=limits.ge, high=limits.le)
        if self.kind is str and limits.max_length:
            return msg(
                "text of {low} to {high} characters", low=limits.min_length or 0, high=limits.max_length
            )
        if self.kind is tuple and limits.max_length:
            return msg("a list of {low} to {high} items", low=limits.min_length or 0, high=limits.max_length)
        if self.kind is dict and limits.max_length:
            return msg("at most {high} names with their values, in braces", high=limits.max_length)
        if self.kind is Literal:
            return msg("one of {choices}", choices=self.parts)
        plain = {
            int: msg("a whole number"),
            str: msg("text"),
            bool: msg("true or false"),
            tuple: msg("a list"),
        }
        return plain.get(self.kind, msg("keys and values in braces"))


class FieldShape(Struct, frozen=True):
    """What a record asks of one of its fields."""

    shape: Shape
    required: bool
    default: Any
    is_lenient: bool


@cache
def shape_of(annotation: Any) -> Shape:
    inner = annotation
    optional = typing.get_origin(inner) in (Union, types.UnionType)
    if optional:
        annotation = inner = typing.get_args(inner)[0]
    limits = Meta()
    if typing.get_origin(inner) is Annotated:
        inner, limits = typing.get_args(inner)
    kind, arguments = typing.get_origin(inner) or inner, typing.get_args(inner)
    parts = (
        arguments if kind is Literal else tuple(shape_of(part) for part in arguments if part is not Ellipsis)
    )
    box = _box(annotation) if kind in (int, float, str, bool, Literal) else None
    return Shape(annotation, box, kind, parts, limits, optional)


@cache
def _box(annotation: Any) -> type[Struct]:
    return msgspec.defstruct("Box", [("value", annotation)], array_like=True, gc=False)


@cache
def fields_of(record: type[Record]) -> dict[str, FieldShape]:
    return {
        field.name: FieldShape(
            shape_of(field.type),
            field.required,
            field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory(),
            field.name in (*record.lenient_keys, *record.added_keys),
        )
        for field in msgspec.structs.fields(record)
        if field.name != "unknown"
    }


@cache
def required_fields(record: type[Record]) -> list[str]:
    return [name for name, field in fields_of(record).items() if field.required]

"""A file that is refused says where, what was expected, and what was found."""

import json

import pytest

from ls_sheet.messages import UserError
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.wording.language import say_error


def nested(depth):
    return [{"name": f"Level {depth}", "specialisations": nested(depth - 1)}] if depth else []


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"moral": {"a": 1, "b": 2}}, ["moral", "braces with a key count of 2"]),
        ({"moral": [1, 2, 3]}, ["moral", "a list of length 3"]),
        ({"bonuses": {"speed": "fast"}}, ["bonuses.speed", "“fast”"]),
        ({"skills": [{"score": 1}]}, ["skills[0].name", "This key is missing"]),
        ({"skills": nested(4)}, ["“Level 1” is too deep: skills go 3 levels at most."]),
        (
            {"skills": [{"name": "A", "specialisations": [{"name": "B", "craft": "object"}]}]},
            ["“B” is a spec"],
        ),
        ({"characteristics": {"Vue": 1, "vue": 2}}, ["characteristics", "vue"]),
        ({"states": [{"kind": "custom"}]}, ["states[0]", "A custom state needs a name."]),
    ],
)
def test_a_refusal_gives_the_place_and_the_value(members, words):
    with pytest.raises(UserError) as refusal:
        CHARACTER.parse(json.dumps({"name": "Maëlle", **members}).encode())
    said = say_error(refusal.value)
    assert all(each in said for each in words) and "None" not in said, said

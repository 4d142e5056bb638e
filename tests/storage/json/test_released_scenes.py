"""The first release marked a whole scene as secret, where each round is now marked."""

import json

import pytest

from ls_sheet.storage.json.formats import SCENES


@pytest.mark.parametrize("secret", [False, True])
def test_every_round_of_a_secret_scene_stays_secret(secret):
    steps = [{"moment": {"round": n, "counters": {"bonus.0": 5 * n, "terrified.0": 0}}} for n in range(3)]
    scene = {"id": "a", "scene": "terror", "members": [{"sheet": {"name": "Bran"}}], "steps": steps}
    data = json.dumps({"format": SCENES.name, "version": 1, "scenes": [scene | {"secret": secret}]})
    (run,) = SCENES.parse(data.encode()).value.scenes
    assert ([step.secret for step in run.steps], run.unknown) == ([False, secret, secret], {})

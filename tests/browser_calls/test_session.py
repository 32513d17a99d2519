import json

import pytest

from initlab import train
from initlab.browser import settings
from initlab.browser.session import Session
from initlab.browser.train import FRAMES

plan = settings.Calls().plan


def test_a_link_loses_only_its_bad_values():
    made = plan({"layers": "2 16 1", "seed": "x", "activation": "TANH"}, "explore", lenient=True)
    assert [made["values"][name] for name in ("layers", "seed", "activation")] == ["2,16,1", "0", "tanh"]
    assert [problem["setting"] for problem in made["dropped"]] == ["seed"]


@pytest.mark.parametrize(
    ("values", "heavy", "ask"),
    [
        ({"layers": "512*11", "method": "he"}, False, False),
        ({"layers": "512*11", "method": "lsuv"}, True, False),
        ({"layers": "4096*2"}, True, False),
        ({"layers": "4096*7,10", "batch": "16"}, True, True),
    ],
)
def test_what_a_run_takes(values, heavy, ask):
    made = plan(values, "explore")
    assert (made["heavy"], made["ask"]) == (heavy, ask)


def test_a_refusal_crosses_as_a_code():
    answer = json.loads(Session().call("explore.probe", '[{"layers": "7"}]'))
    assert answer == {"problem": {"setting": "layers", "code": "error.single_size", "params": {"value": "7"}}}


def test_a_race_in_slices_is_the_same_race_with_a_bounded_number_of_frames():
    values = {
        "layers": "2,3*40,1",
        "dataset": "moons",
        "steps": "130",
        "method": "he,normal:1000000",
        "batch": "8",
    }
    session, losses, frames = Session(), [], 0
    session.call("train.start_race", json.dumps([values]))
    while not session.part("train").race.done:
        answer = json.loads(session.call("train.run_race", "[7]"))["value"]
        losses += answer["runs"][0]["loss"]
        frames += answer["frame"] is not None
    assert losses == train(**values)["runs"][0]["loss"]
    assert FRAMES / 2 < frames <= FRAMES

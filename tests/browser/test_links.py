import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.helpers import assert_same, column

# Links that people may have kept. Add to this file; never change an entry.
FROZEN = json.loads((Path(__file__).parents[1] / "released/links.json").read_bytes())


def numbers(report):
    if "step" in report:
        return {"settings": report["settings"], "runs": [run["test_accuracy"] for run in report["runs"]]}
    ends = [[column(run, "activations")[-1], column(run, "gradients")[0]] for run in report["runs"]]
    return {"settings": report["settings"], "runs": ends}


@pytest.mark.parametrize("link", FROZEN)
def test_a_frozen_link_shows_its_numbers(lab, link):
    lab.visit(link)
    if "view=train" in link:
        lab.click("#play")
        lab.wait_for_function("initlab.report.step === initlab.report.settings.steps")
    assert_same(numbers(lab.report), FROZEN[link])
    expect(lab.locator("#link-problems")).to_have_count(0)


def test_unknown_keys_are_ignored_and_a_bad_value_is_named_and_the_rest_kept(lab):
    lab.visit("v=1&Layers=2 16 1&utm_source=x&activation=swish&seed=7&view=explor")
    assert [lab.report["settings"][name] for name in ("layers", "activation", "seed")] == [
        [2, 16, 1],
        "relu",
        "7",
    ]
    problems = lab.inner_text("#link-problems")
    assert ("Activation: “swish”" in problems, "view: “explor”" in problems, "utm" in problems) == (
        True,
        True,
        False,
    )


def test_a_link_cut_anywhere_says_so(lab):
    link = lab.visit("layers=8,16*2,10&method=he&seed=123").url.partition("#")[2]
    for length in range(len("v=1&n=5"), len(link), 3):
        lab.visit(link[:length])
        expect(lab.locator("#link-problems")).to_be_visible()
    lab.visit(link[: link.index("123") + 2])
    assert "cut short at “seed”" in lab.inner_text("#link-problems")
    assert lab.report["settings"]["layers"] == [8, 16, 16, 10]


def test_a_newer_format_is_named(lab):
    assert "format 2" in lab.visit("v=2&layers=2,3").inner_text("#link-problems")


def test_a_link_past_the_limits_has_a_way_out(open_lab):
    lab = open_lab("layers=8192*9", "error")
    assert "limit is 134,217,728" in lab.inner_text("#problem")
    lab.click("#problem button")
    assert len(lab.until().report["runs"]) == 2


def test_text_from_a_link_stays_text(open_lab):
    tag = "<img src=x onerror=alert(1)>"
    names = ("layers", "method", "activation", "seed", "lesson", "lang", "hide", "v", "view")
    lab = open_lab("&".join(f"{name}={tag}" for name in names) + "&theme=constructor&%E0=%")
    assert tag in lab.inner_text("#link-problems")
    assert lab.locator("img").count() == 0


def test_hidden_controls_are_gone(lab):
    lab.visit("hide=layers,seed,details,tabs&embed=1")
    counts = [
        lab.locator(part).count() for part in ("#layers", "#seed", "[data-fold=code]", ".tabs", "#activation")
    ]
    assert counts == [0, 0, 0, 0, 1]

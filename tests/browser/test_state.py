"""No old result stands under new settings, and nothing is dropped in silence."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PHONE
from tests.helpers import column


def assert_marked_old(lab):
    expect(lab.locator("h1")).to_contain_text("No result for these settings")
    expect(lab.locator(".fill")).to_have_css("opacity", "0.3")


def test_a_bad_value_is_explained_and_the_last_picture_fades(lab):
    report, address = lab.report, lab.url
    for text, words in (("8x256", "two sizes, or a repeat"), ("2,9000", "8,192"), ("", "empty")):
        lab.type("layers", text, "error")
        expect(lab.locator("#problem")).to_contain_text(words)
        assert_marked_old(lab)
        assert (lab.report, lab.url) == (report, address)
    lab.click("#problem button")
    assert lab.until().input_value("#layers") == "[64] + [80]*14 + [10]"
    expect(lab.locator("#layers")).to_be_focused()
    expect(lab.locator(".fill")).to_have_css("opacity", "1")


def test_an_error_stands_at_its_own_field(lab):
    lab.visit("layers=2,3").set_viewport_size(PHONE)
    lab.unfold("settings")
    for name in ("gain", "bias_std", "batch"):
        lab.type(name, "x", "error")
        field, problem = (lab.locator(each).bounding_box() for each in (f"#{name}", "#problem"))
        assert 0 <= problem["y"] - field["y"] - field["height"] < 20
        assert lab.painted().fits("#problem")
        lab.click("#problem button")
        lab.until()


def test_back_to_the_lessons_settings_works_while_a_field_is_wrong(lab):
    report = lab.visit("lesson=first").report
    lab.type("layers", "8x256", "error").click("a.restore")
    assert (lab.until().report, lab.locator("#problem").count()) == (report, 0)


def test_back_keeps_the_language_and_the_theme(lab):
    lab.visit("layers=64,4,10").tab("train")
    lab.click("#language")
    lab.click("#theme")
    assert "view=explore" in lab.back().url
    assert [lab.get_attribute("html", name) for name in ("lang", "data-theme")] == ["tr", "dark"]
    assert lab.visit("layers=2,3&lang=en").get_attribute("html", "lang") == "en"


def test_long_work_asks_and_can_be_cancelled(lab):
    report = lab.visit("layers=2,16,1").report
    lab.type("layers", "4096*3", "preview")
    expect(lab.locator("#waiting")).to_contain_text("MB of memory")
    assert_marked_old(lab)
    lab.click("#waiting [value=cancel]")
    assert (lab.until().report, lab.input_value("#layers")) == (report, "[2, 16, 1]")


@pytest.mark.parametrize(
    "link",
    [
        "layers=2048*4&distribution=orthogonal",
        "view=train&layers=64,512*3,10&optimizer=adam&steps=6000&batch=32",
    ],
)
def test_work_that_is_long_for_its_size_asks_too(lab, link):
    expect(lab.visit(link, "preview").locator("#waiting")).to_contain_text("This takes about")


def test_a_large_run_shows_progress_stops_and_holds_nothing_up(lab):
    large = "4096*3,10"
    lab.visit(f"layers={large}&method=he&batch=16", "preview")
    lab.click("#waiting [value=start]")
    lab.click("#progress button")
    expect(lab.locator("#waiting")).to_contain_text("Stopped")

    with lab.expect_worker() as started:
        lab.click("#waiting [value=start]")
    with started.value.expect_event("close"):
        assert lab.type("layers", "2,16,1").report["settings"]["layers"] == [2, 16, 1]

    heap = lab.evaluate("initlab.heapBytes()")
    with lab.expect_worker() as started:
        lab.fill("#layers", large)  # agreed to a moment ago
    with started.value.expect_event("close", timeout=120_000):
        lab.wait_for_function("document.querySelector('progress')?.value > 0", timeout=120_000)
    assert column(lab.until().report["runs"][0], "activations", "std")[:2] == pytest.approx(
        [0.82] * 2, rel=0.05
    )
    assert lab.evaluate("initlab.heapBytes()") == heap

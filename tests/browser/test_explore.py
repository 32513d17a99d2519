import csv
import io
import json
import struct
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from init_weights import init_weights
from initlab import probe
from initlab.lessons import LESSONS
from initlab.settings.table import CHOICES
from tests.helpers import GOLDEN, assert_same, column, digest
from tools.environment import ROOT


def test_controls_change_the_report_the_pixels_and_the_address(lab):
    assert "He keeps the signal alive; Xavier lets the signal vanish" in lab.inner_text("h1")
    seen = [(lab.report, lab.pixels())]
    for change in (
        lambda: lab.type("layers", "[784] + [32]*2 + [10]"),
        lambda: lab.choose("activation", "tanh"),
        lambda: lab.choose("method-1", "normal"),
        lambda: lab.click("#add-method"),
        lambda: lab.click("#new-seed"),
    ):
        change()
        seen.append((lab.until().report, lab.pixels()))
        assert seen[-1][0] != seen[-2][0]
        assert seen[-1][1] != seen[-2][1]
    assert "784 → 32 ×2 → 10" in lab.inner_text("#network")
    assert lab.input_value("#layers") == "[784] + [32]*2 + [10]"
    assert "layers=784,32*2,10&method=he,normal:0.1,xavier&activation=tanh" in lab.url
    lab.reload()
    assert lab.until().report == seen[-1][0]


def test_the_pages_report_is_the_commands(lab):
    command = [sys.executable, "-m", "initlab", "probe", "--json"]
    assert_same(lab.report, json.loads(subprocess.check_output(command, cwd=ROOT / "py")))


@pytest.mark.parametrize("activation", CHOICES["activation"])
def test_every_activation_and_distribution_is_the_same_as_natively(lab, activation):
    distribution = CHOICES["distribution"][CHOICES["activation"].index(activation) % 4]
    values = {"layers": "30,41*5,7", "method": "xavier,lsuv,torch_default", "gain": "1.3", "bias_std": "0.1"}
    values |= {"activation": activation, "distribution": distribution}
    assert_same(lab.visit("&".join(map("=".join, values.items()))).report, probe(**values))


@pytest.mark.parametrize(("sizes", "method", "seed", "_", "expected"), GOLDEN)
def test_exported_weights_are_the_golden_bytes(lab, sizes, method, seed, _, expected):
    weights = lab.visit(f"layers={sizes}&method={method}&seed={seed}").weights()
    assert digest(weights) == digest(init_weights(sizes, method, seed)) == expected
    assert lab.report["settings"]["seed"] == str(seed)


def test_a_bad_value_is_explained_and_the_last_picture_stays(lab):
    report, pixels, address = lab.report, lab.pixels(), lab.url
    for text, words in (("8x256", "two sizes, or a repeat"), ("9000,2", "8,192"), ("", "empty")):
        lab.type("layers", text, "error")
        expect(lab.locator("#problem")).to_contain_text(words)
        assert (lab.report, lab.pixels(), lab.url) == (report, pixels, address)
    lab.click("#problem button")
    assert lab.until().input_value("#layers") == "64,80*14,10"


def test_turkish_from_the_browser_with_its_numbers_and_no_recomputing(open_lab):
    lab = open_lab("gain=0,5&activation=LİNEAR", locale="tr-TR")
    lab.unfold("settings")
    assert (lab.get_attribute("html", "lang"), lab.input_value("#gain")) == ("tr", "0,5")
    assert "89.120 ağırlık" in lab.inner_text("#network")
    lab.evaluate("void (window.before = initlab.report)")
    turkish = lab.pixels()
    lab.click("#language")
    assert "89,120 weights" in lab.inner_text("#network")
    english = lab.pixels()
    lab.click("#theme")
    assert len({turkish, english, lab.pixels()}) == 3
    assert lab.evaluate("window.before === initlab.report")


def test_the_canvas_is_sharp_on_a_dense_screen(open_lab):
    canvas = open_lab(state="preview", device_scale_factor=3).locator("canvas").first
    assert canvas.evaluate("c => c.width / c.clientWidth") == pytest.approx(3, abs=0.01)


def test_keyboard_and_pointer_show_a_layers_numbers(lab):
    lab.visit("layers=50,200,3&method=he")
    lab.click("button[value=weights]")
    lab.press("canvas >> nth=0", "Home")
    readout = lab.locator(".readout").first
    std = column(lab.report["runs"][0], "weights", "std")[0]
    expect(readout).to_contain_text(f"std {std:.3g} (expected 0.2)")
    expect(lab.locator("[data-fold=layer]")).to_contain_text(f"50 × {std**2:.3g} ×")
    expect(lab.locator("[data-chart=matrix]")).to_be_visible()
    lab.hover("canvas >> nth=0", position={"x": 900, "y": 150})
    expect(readout).to_contain_text("Layer 2 (200 × 3)")
    shared = lab.pixels()
    lab.get_by_label("own scale", exact=False).first.check()
    assert lab.pixels() != shared


def test_one_click_applies_the_remedy(lab):
    lab.visit("layers=64*20&method=xavier&activation=sigmoid")
    lab.click("button.remedy:has-text('No scale works')")
    assert lab.until().report["runs"][0]["verdict"] == {"forward": "stable", "backward": "stable"}


def test_the_band_fills_in_and_luck_is_named(lab):
    lab.visit("lesson=narrow_deep")
    assert "This is luck, not design" in lab.inner_text(".cards >> nth=0")
    stable = probe(**LESSONS["narrow_deep"].settings, seeds=100)["runs"][0]["band"]["stable"]
    expect(lab.locator("#band")).to_contain_text(f"{stable} of 100 seeds", timeout=45_000)


def test_a_click_on_the_phase_diagram_moves_there(lab):
    lab.visit("layers=64*12&method=lecun&activation=tanh").unfold("phase")
    canvas = lab.locator("[data-chart=phase] canvas")
    canvas.scroll_into_view_if_needed()
    lab.wait_for_function("document.querySelector('[data-chart=phase] canvas').style.height")
    canvas.click(position={"x": (58 + canvas.bounding_box()["width"] - 12) / 2, "y": (22 + 302) / 2})
    settings = lab.until().report["settings"]
    assert [settings["gain"], settings["bias_std"]] == pytest.approx([4.5 / 2, 1.5 / 2], abs=0.02)


def test_overflow_and_zeros_are_drawn_and_tabled(lab):
    lab.visit("layers=30*121&method=normal:100,normal:0.0001,zeros&activation=linear&batch=8")
    assert "overflow at layer" in lab.inner_text(".cards >> nth=0")
    lab.click("[data-chart=depth-activations] button:has-text('Table')")
    table = lab.inner_text("[data-chart=depth-activations] table")
    assert ("overflow" in table, "underflow" in table, "NaN" in table) == (True, True, False)


def test_an_explosion_does_not_flatten_the_stable_methods_beside_it(lab):
    lab.visit("layers=64*31&method=he,normal:0.177,normal:0.4")
    assert "He and Fixed std 0.177 keep the signal alive; Fixed std 0.4 makes" in lab.inner_text("h1")
    lab.pixels()  # waits for the paint
    share_of_rows_with_hes_colour = lab.locator("canvas").first.evaluate("""(canvas) => {
        const row = (y) => canvas.getContext("2d").getImageData(0, y, canvas.width / 3, 1).data;
        const blue = (data) => data.some((red, i) => i % 4 === 0 && data[i + 2] - red > 100);
        const rows = Array.from({ length: canvas.height }, (_, y) => row(y));
        return rows.slice(canvas.height / 10).filter(blue).length / canvas.height; // below the heading
    }""")
    assert share_of_rows_with_hes_colour > 0.15


def test_exports_and_copied_code(lab):
    lab.visit("layers=2,16,1").unfold("export", "code")
    assert json.loads(lab.download("text=(JSON)")) == lab.report
    rows = list(csv.DictReader(io.StringIO(lab.download("text=(CSV)").decode())))
    stds = [float(row["std"]) for row in rows if (row["method"], row["quantity"]) == ("xavier", "gradients")]
    assert stds == column(lab.report["runs"][1], "gradients", "std")
    png = lab.download("button:has-text('PNG') >> nth=0")
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", (1920, 1080))
    lab.click("text=Copy the code")
    scope = {}
    exec(lab.evaluate("navigator.clipboard.readText()"), scope)
    assert digest(scope["weights"]) == GOLDEN[0][-1]


def test_a_large_run_asks_shows_progress_stops_and_holds_nothing_up(lab):
    lab.visit("layers=4096*7,10&method=he&batch=16", "preview")
    expect(lab.locator("#waiting")).to_contain_text("MB of memory")
    heap = lab.evaluate("initlab.heapBytes()")
    lab.click("#waiting button")
    lab.click("#progress button")
    expect(lab.locator("#waiting")).to_contain_text("Stopped")

    with lab.expect_worker() as started:
        lab.click("#waiting button")
    with started.value.expect_event("close"):
        assert lab.type("layers", "2,16,1").report["settings"]["layers"] == [2, 16, 1]

    lab.type("layers", "4096*7,10", "preview")
    with lab.expect_worker() as started:
        lab.click("#waiting button")
    with started.value.expect_event("close", timeout=180_000):
        lab.wait_for_function("document.querySelector('progress')?.value > 0", timeout=120_000)
    assert column(lab.until().report["runs"][0], "activations", "std")[:6] == pytest.approx(
        [0.82] * 6, rel=0.05
    )
    assert lab.evaluate("initlab.heapBytes()") == heap

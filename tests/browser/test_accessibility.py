from playwright.sync_api import expect

MANY = "lesson=symmetry&layers=6*4&method=he,constant:0.1,normal:9,torch_default&activation=tanh&seed=x"


def test_explore_with_everything_open(lab):
    lab.visit(MANY).unfold("settings", "layer", "formula", "code", "export")
    assert "saturates the units" in lab.inner_text("h1 [aria-live=polite]")
    lab.assert_accessible()


def test_an_error_over_an_old_picture(lab):
    lab.visit("layers=2,3&show=depth").type("layers", "8x256", "error").assert_accessible()


def test_train(lab):
    lab.visit("lesson=race_symmetry&show=symmetry").click("#step")
    lab.wait_for_function("initlab.report.step === 1")
    lab.unfold("settings", "export")
    lab.assert_accessible()


def test_a_figure_alone(lab):
    lab.visit("figure=distributions&layers=2,3").assert_accessible()


def test_share_keeps_the_focus_inside_and_gives_it_back(lab):
    lab.press("#share", "Enter")
    expect(lab.locator("dialog[open] button").first).to_be_focused()
    lab.assert_accessible()
    lab.keyboard.press("Escape")
    expect(lab.locator("#share")).to_be_focused()


def test_tab_reaches_every_control_and_shows_where_it_is(lab):
    lab.visit("layers=2,3").unfold("settings")
    lab.focus(".tabs a")
    controls = ":is(.dials, .figure-tabs, .settings, .details) :is(button, input, select, summary)"
    lab.locator(controls).evaluate_all("""(all) => {
        window.unvisited = new Set(all);
        addEventListener("keyup", ({ target }) => {
            if (getComputedStyle(target).outlineStyle !== "none") unvisited.delete(target);
        });
    }""")
    assert lab.evaluate("unvisited.size") > 25
    while not lab.evaluate("document.activeElement.matches('footer a')"):
        lab.keyboard.press("Tab")
    assert lab.evaluate("[...unvisited].map((each) => each.outerHTML)") == []


def test_reduced_motion_stops_every_transition(lab):
    moving = """() => [...document.querySelectorAll("main *")]
        .filter((each) => parseFloat(getComputedStyle(each).transitionDuration) > 0).length"""
    usual = lab.evaluate(moving)
    lab.emulate_media(reduced_motion="reduce")
    reduced = lab.evaluate(moving)
    lab.emulate_media(reduced_motion="no-preference")
    assert (usual > 0, reduced) == (True, 0)

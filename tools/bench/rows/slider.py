"""Dragging the gain on the default page."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from tools.bench.figure import Figure
from tools.bench.rig import OURS, RELEASE, Rig, by_turns


def measure(rig: Rig) -> Iterator[Figure]:
    longest = dict[str, float]()

    def drag(site: str, link: str = "") -> float:
        with rig.page(site + link, until="live") as page:
            if site == RELEASE:
                page.click("[data-fold=settings] summary")
            page.hover("#gain-slider")
            box = page.locator("#gain-slider").bounding_box()
            assert box
            page.evaluate("seen.tasks.length = 0")
            page.mouse.down()
            for step in [*range(0, 40), *range(40, -40, -1), *range(-40, 0)]:
                page.mouse.move(box["x"] + box["width"] / 2 + step, box["y"] + box["height"] / 2)
                page.wait_for_timeout(16)
            page.mouse.up()
            page.wait_for_selector("html[data-state=live]")
            longest[site] = max([longest.get(site, 0), *page.evaluate("seen.tasks")])
            return median(page.evaluate("seen.lags"))

    ours, released = by_turns(partial(drag, OURS), partial(drag, RELEASE), rounds=3)
    yield Figure("Slider: move to picture", ours / released, most=0.5).of("{:.0f} ms", ours, released)
    ours, released = by_turns(
        *(partial(drag, site, "#activation=tanh") for site in (OURS, RELEASE)), rounds=2
    )
    yield Figure("The same with tanh, which needs a new pass", ours / released).of(
        "{:.0f} ms", ours, released
    )
    tasks = Figure("Longest main-thread task; one under 50 ms counts as 0", longest[OURS], " ms", most=50)
    yield tasks.of("{:.0f} ms", longest[OURS], longest[RELEASE])

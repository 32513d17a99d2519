"""Previews, and every way that loading can go wrong."""

import base64
import hashlib
import re
import shutil

import pytest
from playwright.sync_api import expect

from initlab.lessons import LESSONS
from tests.browser.lab import Lab
from tests.helpers import assert_same
from tools.environment import DIST
from tools.harness.server import Host

FAILED_LOAD = "Failed to load resource"


def test_every_preview_comes_before_python_and_equals_the_live_report(new_page, site, lab):
    page = new_page()
    page.route("**/*.bin", lambda route: None)  # never answered
    page.goto(site)
    for link in ["view=explore", "view=train", *(f"lesson={name}" for name in LESSONS)]:
        live = lab.visit(link).report
        preview = Lab(page).visit(link, "preview")
        assert_same(preview.report, live)
        expect(page.locator("#progress")).to_contain_text("Preview")
        expect(page.locator("canvas").first).to_be_visible()


def test_controls_work_while_python_loads(new_page, site):
    page, held = new_page(), []
    page.route("**/wasm-*.bin", lambda route: held.append(route))
    page.goto(site)
    loading = Lab(page).until("preview")
    loading.choose("activation", "tanh", "computing")
    page.wait_for_function("document.querySelector('progress').value > 0.1")
    assert loading.report["settings"]["activation"] == "relu"  # old numbers keep their own labels
    held[0].continue_()
    assert loading.until().report["settings"]["activation"] == "tanh"


def test_only_what_a_view_needs_is_loaded(open_lab, host):
    def loaded():
        return [any(part in path for path in host.log) for part in ("digits", "micropip", "stdlib_whole")]

    lab = open_lab(at=f"{host.url}lab/")
    assert loaded() == [False, False, False]
    lab.visit("view=train")
    assert loaded() == [True, False, False]
    lab.visit("view=exercise")
    assert loaded() == [True, True, True]


@pytest.mark.parametrize(
    ("pattern", "damage", "words"),
    [
        ("numpy-[0-9a-f]*", lambda data: None, "missing or incomplete"),
        ("wasm-*", lambda data: data[:100_000], "missing or incomplete"),
        ("wasm-*", lambda data: bytes(len(data)), "missing or incomplete"),
        ("brotli-*", lambda data: bytes(len(data)), "missing or incomplete"),
    ],
    ids=["missing", "truncated", "corrupt wasm", "corrupt pack"],
)
def test_a_broken_runtime_file_is_a_message_and_a_retry_succeeds(open_lab, host, pattern, damage, words):
    (file,) = DIST.glob(f"assets/{pattern}")
    host.bodies[file.name] = damage(file.read_bytes())
    host.headers["Cache-Control"] = "max-age=600"
    lab = open_lab(state="error", at=f"{host.url}lab/", allow=FAILED_LOAD)
    assert words in lab.inner_text("#problem")
    expect(lab.locator("canvas").first).to_be_visible()
    host.bodies.clear()
    lab.click("#problem button")
    expect(lab.until().locator("#problem")).to_have_count(0)


def test_a_missing_script_is_a_message(open_lab, host):
    host.bodies["assets/main-"] = None
    assert "could not start" in open_lab(state="error", at=f"{host.url}lab/", allow=FAILED_LOAD).inner_text(
        "body"
    )


def test_a_file_address_is_a_message_with_the_remedy(open_lab):
    lab = open_lab("lang=tr", "error", at=(DIST / "index.html").as_uri(), allow=f"CORS|{FAILED_LOAD}")
    assert "“python -m http.server” komutunu" in lab.inner_text("body")


def stored(lab):
    """A service worker takes charge only once it has stored the whole site."""
    lab.wait_for_function("navigator.serviceWorker.controller")


def test_after_one_visit_every_view_works_without_a_network(open_lab, host):
    host.headers["Cache-Control"] = "no-store"
    lab = open_lab("layers=64,8,10", at=f"{host.url}lab/", service_workers="allow")
    report = lab.report
    stored(lab)
    host.close()
    lab.reload()
    assert lab.until().report == report
    assert lab.visit("view=train").report["step"] == 0
    assert lab.visit("view=exercise").check("")["diagnoses"][0]["code"] == "error"


def redeploy(folder):
    """The site's next version: one sentence changes, and every script has a new name."""
    scripts = [
        path
        for path in (folder / "assets").glob("*.js")
        if path.stem.split("-")[0] in ("main", "chunk", "view")
    ]
    offline = folder / "offline.js"
    for path in [*scripts, folder / "index.html", offline]:
        before = path.read_bytes()
        after = before.replace(b"keeps the signal alive", b"is redeployed")
        for script in scripts:
            after = after.replace(script.name.encode(), f"next-{script.name}".encode())
        path.unlink()
        path.with_name(f"next-{path.name}" if path in scripts else path.name).write_bytes(after)
        hashes = (base64.b64encode(hashlib.sha256(data).digest()) for data in (before, after))
        offline.write_bytes(offline.read_bytes().replace(*hashes))
    offline.write_text(re.sub(r'"[0-9a-f]{10}"', '"0123456789"', offline.read_text()))


def test_a_redeploy_never_mixes_versions(open_lab, tmp_path):
    shutil.copytree(DIST, tmp_path, dirs_exist_ok=True)
    host = Host(tmp_path)
    host.headers["Cache-Control"] = "no-store"
    old = open_lab(at=host.url, service_workers="allow")
    stored(old)
    old.evaluate("void (window.first = navigator.serviceWorker.controller)")

    redeploy(tmp_path)
    new = Lab(old.context.new_page())
    new.goto(host.url)
    assert "redeployed" in new.until().inner_text("h1")
    old.wait_for_function("navigator.serviceWorker.controller !== first")
    assert len(old.visit("view=train").report["runs"]) == 2  # the old tab still finds its own files
    assert "redeployed" not in old.visit("view=explore").inner_text("h1")

    host.close()
    new.reload()
    assert "redeployed" in new.until().inner_text("h1")

"""The few calls of Playwright's Page that the smoke test needs, over W3C WebDriver.

Playwright drives only its own build of WebKit, while a distribution's comes with a WebDriver.
"""

import json
import os
import signal
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress

SECONDS = 120


class Page:
    def __init__(self, driver):
        self.address = f"{driver}/session"
        capabilities = {"alwaysMatch": {"timeouts": {"script": SECONDS * 1000}}}
        self.address += f"/{self._post('', capabilities=capabilities)['sessionId']}"

    def _post(self, path, **body):
        with urllib.request.urlopen(self.address + path, json.dumps(body).encode(), SECONDS + 10) as answer:
            return json.load(answer)["value"]

    def goto(self, url):
        self._post("/url", url=url)

    def evaluate(self, code, argument=None):
        script = f"const it = ({code}); return typeof it === 'function' ? it(arguments[0]) : it"
        return self._post("/execute/sync", script=script, args=[argument])

    def wait_for_function(self, code):
        _until(
            lambda: self.evaluate(f"!!({code})"),
            lambda: f"{code}: {self.evaluate('document.body.innerText')}",
        )

    def wait_for_selector(self, selector, state=None):
        self.wait_for_function(f"document.querySelector({json.dumps(selector)})")

    def click(self, selector):
        self.wait_for_selector(selector)
        self.evaluate("selector => document.querySelector(selector).click()", selector)


def _until(done, explain):
    deadline = time.monotonic() + SECONDS
    while not done():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.1)


@contextmanager
def page_of(command):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    env = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # or an imitated GPU takes both cores
    with subprocess.Popen([*command, f"--port={port}"], start_new_session=True, env=env) as driver:
        try:
            _until(listening, lambda: f"{command} did not start")
            yield Page(f"http://127.0.0.1:{port}")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)

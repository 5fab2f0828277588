"""A whole game in Firefox and in WebKit. They are slow to start, so this runs only if `OTHER_BROWSERS=1` is set.

It needs `geckodriver` with Firefox, and `WebKitWebDriver` with a display such as `xvfb-run` gives.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import nullcontext, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.request import ProxyHandler, Request, build_opener

import pytest

import solver

from .built import DIST, IS_BUILT, hosting, needs_build
from .tables import Player

pytestmark = pytest.mark.skipif(not os.environ.get("OTHER_BROWSERS"), reason="OTHER_BROWSERS is not set")

DEAL = solver.parse("random:3", draw=3)
DRIVERS = {
    "geckodriver": {"moz:firefoxOptions": {"args": ["-headless"]}},
    "WebKitWebDriver": {},
}


class Page:
    """As much of Playwright's page as `Player` uses, over WebDriver."""

    def __init__(self, port, capabilities):
        self._address = f"http://127.0.0.1:{port}/session"
        self._address += (
            "/"
            + self.send("", capabilities={"alwaysMatch": capabilities | {"timeouts": {"script": 90_000}}})["sessionId"]
        )
        self.mouse = SimpleNamespace(click=self._click)

    def send(self, path, method="POST", **body):
        data = json.dumps(body).encode() if method == "POST" else None
        request = Request(self._address + path, data, {"Content-Type": "application/json"}, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=100) as reply:
            return json.load(reply)["value"]

    def evaluate(self, code, argument=None):
        script = f"const found = ({code}); return found instanceof Function ? found(arguments[0]) : found"
        return self.send("/execute/sync", script=script, args=[argument])

    def _click(self, x, y):
        presses = [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")]
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}, *presses]
        self.send("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def inner_text(self, selector):
        return self.evaluate("(selector) => document.querySelector(selector).innerText", selector)

    def is_visible(self, selector):
        return self.evaluate("(selector) => document.querySelector(selector)?.offsetWidth > 0", selector)

    def reload(self):
        self.send("/refresh")

    @property
    def url(self):
        return self.evaluate("location.href")


@pytest.fixture(params=DRIVERS)
def page(request):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([request.param, f"--port={port}"]) as driver:
        try:
            for _ in range(100):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            page = Page(port, DRIVERS[request.param])
            yield page
            page.send("", "DELETE")
        finally:
            driver.terminate()


@pytest.fixture
def table(address):
    with hosting(DIST / "site") if IS_BUILT else nullcontext(address) as url:
        yield url


def test_a_whole_game_and_its_review(page, table, tmp_path: Path):
    page.send("/url", url=table)
    player = Player(page)
    player.copy_new_deal(DEAL)
    player.follow_advice(DEAL, most=30)
    player.reload()
    player.assert_shows()
    player.follow_advice(DEAL)
    assert player.text("#status h1") == (
        "You won!" if DEAL.replay(player.game["moves"]).is_won else "This game is lost"
    )
    print(player.text("#status h1"), player.taps, "taps")
    player.tap("#tab-review", "#first")
    assert (player.text("#words"), page.is_visible("#graph")) == ("The start", True)

    (path := tmp_path / "page.html").write_text(solver.page.solution_page(DEAL, solver.solve(DEAL)))
    page.send("/url", url=path.as_uri())
    page.mouse.click(*player.middle("#last"))
    assert page.inner_text("#note") == "Won."


@needs_build
def test_the_site_opens_with_no_host(page):
    def wait_until_kept():
        deadline = time.monotonic() + 120
        while "Works offline" not in page.inner_text("#offline"):
            assert time.monotonic() < deadline, page.inner_text("body")
            time.sleep(0.2)

    with hosting(DIST / "site") as url:
        page.send("/url", url=url)
        wait_until_kept()
    page.send("/url", url=f"{url}?again")  # Firefox's driver reloads by force, which passes over a service worker
    wait_until_kept()  # which it says only once the solver has started

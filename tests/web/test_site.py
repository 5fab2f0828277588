"""The card table as a site of plain files: while its solver loads, and when that fails."""

import shutil
from threading import Event

import pytest

import solver

from .built import DIST, hosting, needs_build, reply, update, version_of
from .tables import DOUBLE_TAP_SECONDS, Player

pytestmark = needs_build
DEAL = solver.parse("random:3", draw=3)
PLACES = """[...document.querySelectorAll("#board :is(.pt-card, .pt-slot)")].map(({dataset, style}) =>
    [dataset.place, dataset.card ?? "", +style.getPropertyValue("--x"), +style.getPropertyValue("--y")]).sort()"""
WORKERS = """window.workers = []; Worker = class extends Worker {
    constructor(...given) { super(...given); workers.push(this) } };"""
# The pauses between the site's own tries, of 2 to 32 seconds, never end.
ONLY_AT_A_TAP = """{ const later = setTimeout;
    setTimeout = (action, delay) => [2, 4, 8, 16, 32].includes(delay / 1000) || later(action, delay); }"""
IS_WAITING = "() => loading.onclick && loading.onclick !== window.lastTap"


def tap_to_try_again(page):
    page.wait_for_function(IS_WAITING)
    page.evaluate("() => { window.lastTap = loading.onclick }")
    page.wait_for_timeout(1000 * DOUBLE_TAP_SECONDS)
    page.click("#loading[role=alert]")


@pytest.fixture
def folder(tmp_path):
    """The site lies in a folder of the host's, as on GitHub Pages."""
    shutil.copytree(DIST / "site", tmp_path / "a path")
    return tmp_path


def test_cards_are_entered_while_a_download_fails_and_a_dead_worker_is_replaced(folder, visit):
    failures, may_send = [(b"", 503), (b"<html>A host's page for what it can't find", 200)], Event()

    def meddle(request):
        if request.path.endswith("solver.bin"):
            return reply(request, *failures.pop(0)) if failures else may_send.wait(60) and None

    with hosting(folder, meddle=meddle) as url:
        player = Player(page := visit(url=f"{url}a%20path/", script=WORKERS))
        page.wait_for_selector("#loading[role=alert]:has-text('be downloaded')").click()
        page.wait_for_selector("#loading[role=alert]:has-text('came damaged')").click()
        player.tap("#copy")
        player.pick("KS", "KS")
        assert "on the table already" in player.text("#notice")
        player.tap("#tabs button:nth-child(2)")
        player.type("qhjs")
        player.tap(".pt-slot[data-place='4']", "[data-count='2']")
        player.type("9d8c")
        player.tap(".pt-slot[data-place=FC]")
        player.type("3c")
        player.tap(".pt-slot[data-place=W]")
        player.type("5h7s")
        player.tap(".pt-slot[data-place=S]", "[data-count='9']")
        sketched = page.evaluate(PLACES)
        may_send.set()
        page.wait_for_selector("#sum:has-text('short')")
        assert not page.is_visible("#loading")
        for early, late in zip(sketched, page.evaluate(PLACES), strict=True):
            assert early == pytest.approx(late, abs=0.011)

        page.evaluate("workers.at(-1).terminate(); workers.at(-1).dispatchEvent(new Event('error'))")
        player.tap("[data-count='10']")
        assert (player.game["draft"]["stock"], page.evaluate("workers.length")) == (10, 3)


def test_an_entry_goes_on_while_the_solver_is_awaited_by_another_game_or_by_start(folder, visit):
    is_back = Event()

    def meddle(request):
        if request.path.endswith("solver.bin") and not is_back.is_set():
            return reply(request, b"Cut short", **{"Content-Length": 5_000_000})

    with hosting(folder, meddle=meddle) as url:
        player = Player(page := visit(url=f"{url}a%20path/", script=""))
        page.wait_for_selector("#loading[role=alert]:has-text('be downloaded')")
        player.tap("#copy")
        entry, tops = page.url, [str(pile.top) for pile in DEAL.piles]
        player.tap("#home")
        page.click("#tens")
        page.wait_for_selector("#open-head")
        page.wait_for_timeout(1000)  # for its question to be asked again
        page.goto(entry)
        player.settle()
        player.pick(*tops)
        assert [pile["up"] for pile in player.game["draft"]["piles"]] == [[top] for top in tops]
        player.tap("#start")
        assert "as soon as the solver has loaded" in player.text("#notice")
        is_back.set()
        page.evaluate("dispatchEvent(new Event('online'))")
        page.wait_for_selector("#tab-play", timeout=60_000)
        player.settle()
        player.assert_shows(DEAL.seen())


@pytest.mark.parametrize(
    ("name", "damaged"),
    [("solver.bin", lambda whole: whole[:100_000]), ("solver.bin", bytes.swapcase), ("worker.js", bytes.swapcase)],
    ids=["short", "garbled", "its worker garbled"],
)
def test_it_recovers_however_long_the_host_sent_a_damaged_file(folder, visit, name, damaged):
    (path,) = folder.glob(f"*/*/{name}")
    whole = path.read_bytes()
    path.write_bytes(damaged(whole))
    with hosting(
        folder, meddle=lambda request: request.path.endswith(name) and reply(request, path.read_bytes())
    ) as url:
        page = visit(url=f"{url}a%20path/", script=ONLY_AT_A_TAP)
        for _ in range(4):
            tap_to_try_again(page)
        page.wait_for_function(IS_WAITING)
        path.write_bytes(whole)
        tap_to_try_again(page)
        page.wait_for_selector("#loading", state="hidden", timeout=60_000)


def test_it_recovers_if_the_host_is_updated_during_the_download(folder, visit):
    site = folder / "a path"
    (path,) = site.glob("*/solver.bin")
    with hosting(
        folder, meddle=lambda request: f"{path.parent.name}/solver.bin" in request.path and reply(request, b"", 404)
    ) as url:
        player = Player(page := visit(url=f"{url}a%20path/", script=""))
        player.tap("#copy")
        player.pick("KS")
        new = update(site)
        with page.expect_navigation():
            page.click("#loading[role=alert]")
        page.wait_for_selector("#loading", state="hidden", timeout=60_000)
        assert (version_of(page), player.game["draft"]["piles"][0]["up"]) == (new, ["KS"])


def test_the_build_carries_every_static_file(folder, visit, tmp_path_factory, monkeypatch):
    from browser import build

    static = shutil.copytree(build.STATIC, tmp_path_factory.mktemp("source") / "static")
    (static / "more").mkdir()
    (static / "more/dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>')
    index = static / "index.html"
    index.write_text(index.read_text("utf-8").replace("</body>", '<img id="dot" src="more/dot.svg#a"></body>'), "utf-8")
    monkeypatch.setattr(build, "STATIC", static)
    update(folder / "a path")
    with hosting(folder) as url:
        assert visit(url=f"{url}a%20path/", script="").evaluate("dot.naturalWidth") == 7

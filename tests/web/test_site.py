"""The card table as a site of plain files: while its solver loads, offline, updated, and when things fail."""

import io
import shutil
from threading import Event
from urllib.parse import urlsplit

import pytest

import solver

from .built import DIST, hosting, needs_build
from .tables import PHONE, Player

pytestmark = needs_build
DEAL = solver.parse("random:3", draw=3)
PLACES = """[...document.querySelectorAll("#board :is(.pt-card, .pt-slot)")].map(({dataset, style}) =>
    [dataset.place, dataset.card ?? "", +style.getPropertyValue("--x"), +style.getPropertyValue("--y")]).sort()"""
WORKERS = """window.workers = []; Worker = class extends Worker {
    constructor(...given) { super(...given); workers.push(this) } };"""
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    const { installing } = await registration.update();
    while (!["activated", "redundant"].includes(installing.state)) await new Promise((next) => setTimeout(next, 20));
}"""


@pytest.fixture
def folder(tmp_path):
    """The site lies in a folder of the host's, as on GitHub Pages."""
    shutil.copytree(DIST / "site", tmp_path / "a path")
    return tmp_path


def wait_until_kept(page):
    page.evaluate("navigator.serviceWorker.ready")
    page.wait_for_function("navigator.serviceWorker.controller")


def test_after_one_visit_a_whole_game_needs_no_host(folder, visit):
    with hosting(folder) as url:
        page = visit(360, 640, f"{url}a%20path/", script="", **PHONE)
        wait_until_kept(page)
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], page.url)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    player = Player(page)
    player.reload()
    player.copy_new_deal(DEAL)
    player.follow_advice(DEAL)
    assert player.text("#status h1") == ("You won!" if DEAL.replay(player.game["moves"]).is_won else "Stuck")
    player.assert_shows()


def test_cards_are_entered_while_a_download_fails_and_a_dead_worker_is_replaced(folder, visit):
    replies, may_send = [503, b"<html>A host's page for what it can't find"], Event()

    def meddle(request):
        if request.path.endswith("solver.bin"):
            reply = replies.pop(0) if replies else may_send.wait(60) and None
            if reply:
                request.send_response(reply if reply == 503 else 200)
                request.end_headers()
                return io.BytesIO(b"" if reply == 503 else reply)

    with hosting(folder, meddle=meddle) as url:
        player = Player(page := visit(url=f"{url}a%20path/", script=WORKERS))
        page.wait_for_selector("#loading[role=alert]:has-text('be downloaded')").click()
        page.wait_for_selector('#loading[role=alert]:has-text("couldn\'t start")').click()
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


def test_start_waits_for_the_solver_and_an_update_keeps_the_game(folder, visit):
    from browser.build import write_site

    may_send = Event()
    with hosting(folder, meddle=lambda request: "solver.bin" in request.path and may_send.wait(60) and None) as url:
        player = Player(page := visit(url=f"{url}a%20path/", script=""))
        player.tap("#copy")
        player.type("".join(str(pile.top) for pile in DEAL.piles))
        page.click("#start")
        may_send.set()
        player.settle()
        player.assert_shows(DEAL.seen())
        wait_until_kept(page)

    def version(page):
        (only,) = {url.split("/")[-2] for url in page.eval_on_selector_all("script", "all => all.map(s => s.src)")}
        return only

    old, site = version(page), folder / "a path"
    write_site(site, {"solver.bin": (site / old / "solver.bin").read_bytes(), "LICENCES.txt": b"Another version"})
    (styles,) = site.glob("*/app.css")
    whole = styles.read_bytes()
    for content, is_taken in ((whole[:100], False), (whole, True)):  # at first, the host has only a part of the update
        styles.write_bytes(content)
        with hosting(folder, urlsplit(url).port):
            page.context.new_cdp_session(page).send("Network.clearBrowserCache")
            page.evaluate(UPDATE)
        assert page.evaluate("(old) => fetch(`${old}/worker.js`).then(({ok}) => ok)", old)
        player.reload()
        assert version(page) == (styles.parent.name if is_taken else old)
        player.assert_shows(DEAL.seen())

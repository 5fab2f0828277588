import shutil

import pytest

from .built import FETCH_FROM_WORKER, IS_BUILT, hosting, site_by_way_of_fetch
from .serving import serving
from .tables import GUIDED, QUICK_ADVICE, Player

# Playwright adds --no-sandbox itself. These keep the browser off the network.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# The pages must work in Safari 16, which lacks these.
AS_SAFARI_16 = """
delete Map.groupBy; delete Object.groupBy; delete Promise.withResolvers; delete Array.fromAsync;
delete AbortSignal.any; delete URL.canParse; delete Element.prototype.checkVisibility;
for (const name of ["union", "intersection", "difference"]) delete Set.prototype[name];
for (const name of ["map", "filter", "find", "forEach", "toArray"]) delete Iterator.prototype[name];
"""
# No test reads pixels, and to paint them is most of a browser's work. Layout and hit testing stay as they are.
UNPAINTED = """
document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("html { opacity: 0 }");
"""


@pytest.fixture(scope="package")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):  # the first is lighter
        pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def view(browser, tmp_path):
    """Opens HTML from a file. The test fails if that reports an error or asks for anything else."""
    path, pages, faults = tmp_path / "page.html", [], []

    def open_page(html, width=1280, height=720, **options):
        path.write_text(html, encoding="utf-8")
        page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce", **options)
        page.add_init_script(AS_SAFARI_16 + UNPAINTED)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url))
        page.goto(path.as_uri())
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture(scope="package")
def address():
    with serving() as (_, url):
        yield url


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with hosting(site_by_way_of_fetch(tmp_path_factory.mktemp("site"))) as url:
        yield url


@pytest.fixture
def visit(browser, address, request):
    """Opens the card table. The test fails if that reports an error, or asks another host for anything."""
    pages, faults = [], []
    table = request.getfixturevalue("site") if IS_BUILT and request.path.parent.name == "web" else address

    def open_table(
        width=1280, height=720, url=table, *, beside=None, script=QUICK_ADVICE, is_watched=True, is_new=False, **options
    ):
        """A page `beside` another is a second tab. To watch its requests is slow if they are many.

        Only a player who `is_new` gets the guide to following a plan.
        """
        options = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce", **options}
        page = (beside.context if beside else browser.new_context(**options)).new_page()
        page.set_default_timeout(20_000)
        is_site = table != address and url.startswith(table)
        page.add_init_script(
            AS_SAFARI_16 + UNPAINTED + (FETCH_FROM_WORKER if is_site else "") + GUIDED * (not is_new) + script
        )
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Failed to load" in message.text or faults.append(message.text))
        if is_watched:
            own = url.split("#")[0], "data:"
            page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(url)
        if is_site:
            page.wait_for_selector("#loading", state="hidden", timeout=60_000)
        pages.append(page)
        return page

    yield open_table
    for page in pages:
        page.context.close()
    assert not faults


@pytest.fixture
def playing(visit):
    """Gives a player at the table, with the game of a text open."""

    def open_game(text=None, *size, **options):
        player = Player(visit(*size, **options))
        if text:
            player.open_text(str(text))
        return player

    return open_game

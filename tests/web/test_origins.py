"""Calls from other sites' pages: `solve serve --allow-origin`."""

from contextlib import closing

import pytest

from solver.server.origins import read_origin

from ..cli.running import run
from .serving import connect, send, serving

SITES = ("https://cards.example", "http://localhost:8000")
ALLOWED = "Access-Control-Allow-Origin"


@pytest.fixture(scope="module")
def shared():
    with serving(options="--allow-origin HTTPS://Cards.Example:443/ --allow-origin http://localhost:8000") as (_, url):
        yield url


def preflight(address, path, origin):
    headers = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    with closing(connect(address)) as connection:
        connection.request("OPTIONS", path, headers=headers | {"Origin": origin})
        response = connection.getresponse()
        return response.status, response.getheader(ALLOWED)


def call(address, path, origin, body=None, **headers):
    with closing(send(address, path, body, Origin=origin, **headers)) as connection:
        response = connection.getresponse()
        return response.status, response.getheader(ALLOWED)


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize("path", ["/api/solve", "/api/advise", "/api/analyze"])
def test_an_allowed_site_reads_replies_and_refusals(shared, path, site):
    assert preflight(shared, path, site) == (200, site)
    assert call(shared, path, site, {"deal": "random:3", "draw": 3}) == (200, site)
    assert call(shared, path, site, {"deal": "5C"}) == (400, site)
    assert call(shared, path, site, {}, Host="cards.example") == (403, site)
    assert call(shared, path, site, {}, Content_Type="text/plain") == (415, site)


def test_nothing_else_is_allowed(shared, address):
    for stranger in ("http://cards.example", "https://cards.example.com", "http://localhost:8001", "null"):
        assert preflight(shared, "/api/solve", stranger) == (400, None)
        assert call(shared, "/api/solve", stranger, {"deal": "random:1"})[1] is None
    for path in ("/page/table", "/page/advice", "/page/review", "/page/open", "/openapi.json", "/"):
        assert preflight(shared, path, SITES[0]) == (405, None)
        assert call(shared, path, SITES[0])[1] is None
    assert preflight(address, "/api/solve", SITES[0]) == (405, None)


@pytest.mark.parametrize(
    ("text", "origin"),
    [
        (" http://LocalHost:8000/ ", "http://localhost:8000"),
        ("http://cards.example:80", "http://cards.example"),
        ("https://cards.example:80", "https://cards.example:80"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
    ],
)
def test_an_origin_is_spelt_as_a_browser_does(text, origin):
    assert read_origin(text) == origin


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://cards.example/app/", "no path. To allow all that site's pages, write https://cards.example\n"),
        ("cards.example", "scheme"),
        ("localhost:8000", "scheme"),
        ("", "scheme"),
        ("*", "wildcard"),
        ("https://*.example", "wildcard"),
        ("null", "from a file"),
        ("file:///app.html", "from a file"),
        ("https://a.example,https://b.example", "one host"),
        ("https://kärtchen.example", "ASCII"),
        ("http://localhost:99999", "port"),
    ],
)
def test_what_is_no_origin_is_refused_with_the_cause(text, cause):
    ran = run("serve", "--no-browser", "--port", 0, "--allow-origin", text)
    assert ran.exit_code == 2
    assert cause in ran.stderr

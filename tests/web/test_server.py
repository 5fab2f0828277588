"""The JSON routes of `solve serve`, and their guards."""

import json
import socket
import sys
import time
from pathlib import Path
from subprocess import PIPE
from urllib.parse import urlsplit

import pytest

import solver
from solver.server.app import MAX_BODY, MAX_SEARCHES

from ..cli.running import posix, run, start
from .serving import ENDLESS, ask, send

UNSEEN = Path(__file__).parents[2] / "data" / "unseen.txt"


@pytest.mark.parametrize(
    ("route", "command", "body"),
    [
        ("solve", "random:1 --draw 3 --passes unlimited", {"draw": 3, "passes": "unlimited"}),
        ("solve", "random:1 --game 10-20-30 --trials 10", {"game": "10-20-30", "trials": 10}),
        ("advise", "advise random:1 --blind --trials 20 --seed 4", {"blind": True, "trials": 20, "seed": 4}),
        ("analyze", "analyze random:1 --quick --played -", {"quick": True, "played": ["draw"]}),
    ],
)
def test_a_reply_is_the_commands_json(address, route, command, body):
    printed = json.loads(run(*command.split(), "--json", input="draw").stdout)
    status, reply = ask(address, f"/api/{route}", {"deal": "random:1", **body})
    assert (status, reply | {"seconds": 0}) == (200, printed | {"seconds": 0})


def test_a_deal_may_be_json_and_a_warning_goes_to_its_sender(address):
    position = solver.parse("random:1", draw=3)
    for _ in range(2):
        _, reply = ask(address, "/api/solve", {"deal": position.to_dict(), "policy": "look-ahead"})
        assert solver.verify(position, reply["moves"])
        assert "policy is ignored" in reply["warnings"][0]
    assert "warnings" not in ask(address, "/api/solve", {"deal": "random:1"})[1]


def test_bad_input_gets_the_librarys_message(address):
    with pytest.raises(solver.DealError) as refusal:
        solver.solve("5C AS 5C")
    assert ask(address, "/api/solve", {"deal": "5C AS 5C"}) == (400, {"error": str(refusal.value)})


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ({"deal": str(UNSEEN)}, 400, "never opened as a file"),
        ({"deal": "-"}, 400, ""),
        ({"deal": "random:1", "played": str(UNSEEN)}, 400, "is not a move"),
        ({"deal": "random:1", "draw": 0}, 400, "draw must be"),
        ({"deal": "random:1", "timeout": 11}, 400, "at most 10 seconds"),
        ({"deal": "random:1", "timeout": float("nan")}, 400, "timeout must be"),
        ({"deal": "random:1", "memory": "1T"}, 400, "256M"),
        ({"deal": "random:1", "progress": 1}, 400, "not an option"),
        ({"deal": "\ud800"}, 400, ""),
        ({"deal": None}, 400, "a deal is"),
        ({}, 400, '"deal"'),
        ([], 400, '"deal"'),
        (b"{", 400, "not JSON"),
        (b"\xff", 400, "not JSON"),
        pytest.param(b"[" * 100_000, 400, "not JSON", id="nested"),
        pytest.param(b" " * (MAX_BODY + 1), 413, "256 KiB", id="large"),
    ],
)
@pytest.mark.parametrize("route", ["solve", "advise", "analyze"])
def test_a_refusal_says_why(address, route, body, status, message):
    found, reply = ask(address, f"/api/{route}", body)
    assert found == status
    assert message in reply["error"]


@pytest.mark.parametrize("value", [None, True, -1, 1.5, "x", [], [[]], {"a": 1}, 10**400], ids=lambda v: str(v)[:9])
def test_no_value_is_a_fault_of_ours(address, value):
    paths = ask(address, "/openapi.json")[1]["paths"]
    keys = {
        path: item["post"]["requestBody"]["content"]["application/json"]["schema"]["properties"]
        for path, item in paths.items()
    }
    for path, names in keys.items():
        for name in set(names) - {"shortest"}:
            assert ask(address, path, {"deal": "random:3", name: value})[0] < 500, (path, name)


def test_another_sites_page_is_refused(address):
    body = {"deal": "random:1"}
    assert ask(address, "/api/solve", body, Host="solitaire.example")[0] == 403
    assert ask(address, "/", Host="localhost.example:80")[0] == 403
    assert ask(address, "/api/solve", body, Content_Type="text/plain")[0] == 415
    assert ask(address, "/api/solve", body, Host=f"localhost:{urlsplit(address).port}")[0] == 200
    assert ask(address, "/../routes.py")[0] == 404


def test_a_full_server_says_busy_until_its_clients_hang_up(address):
    def wait_for(status):
        deadline = time.monotonic() + 6  # the searches' own limit is 10 s
        while (answer := ask(address, "/api/solve", {"deal": "random:1"}))[0] != status:
            assert time.monotonic() < deadline
        return answer[1]

    connections = [send(address, "/api/solve", ENDLESS) for _ in range(MAX_SEARCHES)]
    assert wait_for(503)["error"].startswith("busy")
    for connection in connections:
        connection.close()
    wait_for(200)


def test_the_schema_has_the_three_routes_and_their_options(address):
    paths = ask(address, "/openapi.json")[1]["paths"]
    assert set(paths) == {"/api/solve", "/api/advise", "/api/analyze"}
    request = paths["/api/advise"]["post"]["requestBody"]["content"]["application/json"]
    assert {"deal", "played", "blind", "trials", "draw"} <= set(request["schema"]["properties"])
    assert ask(address, "/api/advise", request["example"])[0] == 200


def test_a_port_in_use_and_a_missing_extra_are_told(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another --port" in run("serve", "--port", taken.getsockname()[1]).stderr
    monkeypatch.delitem(sys.modules, "solver.server")
    monkeypatch.delitem(sys.modules, "solver.server.app")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    ran = run("serve")
    assert ran.exit_code == 2
    assert "pip install fastapi uvicorn" in ran.stderr


@posix("echo as a program")
def test_the_browser_is_opened_at_the_address():
    with start("exec solve serve --port 0", env={"BROWSER": "echo opened %s"}, stdout=PIPE, text=True) as process:
        try:
            announced, opened = process.stdout.readline(), process.stdout.readline()
        finally:
            process.terminate()
    assert opened.split()[1] in announced


def test_a_host_that_others_can_reach_brings_a_warning(monkeypatch):
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)  # so nothing is ever served there
    assert "There is no password" in run("serve", "--host", "0.0.0.0", "--port", 0, "--no-browser").stderr
    assert not run("serve", "--port", 0, "--no-browser").stderr


@pytest.mark.parametrize("host", ["a{b.example.com", "", "[", "localhost.example.com", "localhost:1@example.com"])
def test_a_host_that_is_not_well_formed_is_refused_too(address, host):
    assert ask(address, "/api/solve", {"deal": "random:1"}, Host=host)[0] == 403


def test_a_flag_must_be_true_or_false(address):
    assert ask(address, "/api/advise", {"deal": "random:1", "blind": "false"})[0] == 400

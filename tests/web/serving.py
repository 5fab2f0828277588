"""A real `solve serve` on a free port of this machine, and requests to it."""

import json
import re
import signal
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from subprocess import PIPE
from urllib.parse import urlsplit

from ..cli.running import start

# Windows can't send Ctrl-C to one process alone.
STOP, ENDING = (signal.SIGTERM, (1, "")) if sys.platform == "win32" else (signal.SIGINT, (130, "Interrupted.\n"))
ENDLESS = {"deal": (Path(__file__).parents[2] / "data" / "unseen.txt").read_text(), "trials": 10**9}


@contextmanager
def serving(port=0, options="", ending=ENDING):
    """Yield the process and the page's address."""
    with start(
        f"exec solve serve --no-browser --port {port} {options}", stdout=PIPE, stderr=PIPE, text=True
    ) as process:
        try:
            yield process, re.search(r"http\S+", process.stdout.readline())[0]
        finally:
            process.send_signal(STOP)
            complaints = process.communicate(timeout=20)[1]
    assert (process.returncode, complaints) == ending, (process.returncode, complaints)


def connect(address):
    return HTTPConnection(urlsplit(address).netloc, timeout=30)


def send(to, path, body=None, **headers):
    """The open connection of a request `to` an address, or on a connection. A body is sent as JSON, unless bytes."""
    connection = connect(to) if isinstance(to, str) else to
    data = body if body is None or isinstance(body, bytes) else json.dumps(body)
    headers = {"Content-Type": "application/json"} | {name.replace("_", "-"): text for name, text in headers.items()}
    connection.request("GET" if body is None else "POST", path, data, headers)
    return connection


def reply_to(connection):
    """The status and the JSON of the reply."""
    response = connection.getresponse()
    return response.status, json.load(response)


def ask(address, path, body=None, **headers):
    with closing(send(address, path, body, **headers)) as connection:
        return reply_to(connection)

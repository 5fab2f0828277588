"""How quickly `solve serve` gives quick advice, and how it bears many clients. It needs Linux, and uses loopback only.

Each client keeps its connection alive, as a browser does.

python -m benchmarks.server --clients 50 --seconds 60
"""

import random
import re
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import click

from tests.web.serving import connect, reply_to, send, serving

# What the clients ask, each about a deal of its own. The last two run until the server's limits stop them.
QUESTIONS = [
    *[("/api/advise", {"blind": True, "trials": 0})] * 20,
    *[("/api/advise", {"blind": True}), ("/api/solve", {}), ("/api/analyze", {"quick": True})] * 5,
    ("/api/solve", {"draw": 0}),
    ("/api/solve", {"shortest": True}),
    ("/api/advise", {"blind": True, "trials": 10**9, "timeout": 2}),
]


def quick_advice(connection: HTTPConnection, count: int) -> str:
    times = []
    for number in range(count):
        body = {"deal": f"random:{number}", "draw": 3, "blind": True, "trials": 0}
        started = time.perf_counter()
        status, _ = reply_to(send(connection, "/api/advise", body))
        times.append(1000 * (time.perf_counter() - started))
        assert status == 200
    return f"median {statistics.median(times):.1f} ms, p99 {statistics.quantiles(times, n=100)[-1]:.1f} ms"


def client(address: str, seed: int, deadline: float) -> Counter[str]:
    rng, replies = random.Random(seed), Counter[str]()
    with closing(connect(address)) as connection:
        while time.monotonic() < deadline:
            path, options = rng.choice(QUESTIONS)
            body = {"deal": f"random:{rng.randrange(10**9)}", "draw": 3, **options}
            status, reply = reply_to(send(connection, path, body))
            replies["503 busy" if status == 503 and reply["error"].startswith("busy") else str(status)] += 1
    return replies


@click.command(help=__doc__)
@click.option("--clients", default=50)
@click.option("--seconds", default=60)
def main(clients: int, seconds: int) -> None:
    with serving() as (process, address):
        with closing(connect(address)) as connection:
            click.echo(f"Quick advice on 1,000 new deals, on one connection: {quick_advice(connection, 1000)}")
        deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(clients) as threads:
            replies = sum(threads.map(lambda seed: client(address, seed, deadline), range(clients)), Counter[str]())
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]
        click.echo(
            f"{clients} clients for {seconds} s: {dict(replies)}; the server's peak memory {int(peak) >> 10} MiB"
        )


if __name__ == "__main__":
    main()

"""Real runs of `solve batch` that are killed or lose a worker. The benchmark makes longer ones with the same code."""

import csv
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import zip_longest

from ..deals import deck_line

SOLVE = [sys.executable, "-c", "from patience_solver_cli.main import main; main()"]
DASK = [sys.executable, "-m", "dask"]
WAITING_DASK = "import distributed, sys; from dask.__main__ import main; print(flush=True); sys.stdin.read(); main()"
# What Dask does for its dashboard keeps an idle cluster busy.
UNWATCHED = {
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "1s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__INTERVAL": "10s",
}
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PATIENCE_SECONDS = 120


def write_corpus(path, count, bad_every=None):
    """The deals random:1 to `count`, a line each. Every `bad_every`th line is spoilt, in one of several ways."""
    with path.open("w") as file:
        for number in range(1, count + 1):
            line = deck_line(number)
            if bad_every and number % bad_every == 0:
                spoilt = (line[3:], line[:3] + line[:3] + line[6:], "ZZ" + line[2:], "lorem ipsum", line + " AS")
                line = spoilt[number // bad_every % len(spoilt)]
            print(line, file=file)
    return path


def timeless(path):
    """The rows of a result file, less their times."""
    with path.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file):
            del row["seconds"]
            yield row


def same_rows(first, second):
    return all(one == other for one, other in zip_longest(timeless(first), timeless(second)))


@contextmanager
def started(command, **keywords):
    """A process that is gone when the block ends."""
    with subprocess.Popen([str(part) for part in command], **keywords) as process:
        try:
            yield process
        finally:
            process.kill()


def batch(*arguments, **keywords):
    return started([*SOLVE, "batch", "--quiet", *arguments], **keywords)


def wait_until(condition, process=None, pause=0.001):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert process is None or process.poll() is None, "the process ended too soon"
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)


def wait_for_size(path, size, process):
    wait_until(lambda: path.exists() and path.stat().st_size >= size, process)


def kill_and_resume(arguments, path, size, kills, rng):
    """Run a batch that will write about `size` bytes, with SIGKILL at random moments. Returns how many hit it."""
    hits = 0
    for share in sorted(rng.uniform(0, 0.8) for _ in range(kills)):
        with batch(*arguments, "--output", path, "--resume") as process:
            wait_for_size(path, share * size, process)
            time.sleep(rng.uniform(0, 0.01))
            hits += process.poll() is None
        if rng.random() < 0.5:  # a kill seldom lands inside a write, so tear a line too
            with path.open("r+b") as file:
                file.truncate(max(0, path.stat().st_size - rng.randrange(200)))
    with batch(*arguments, "--output", path, "--resume") as process:
        process.wait()
    return hits


@contextmanager
def cluster(folder):
    """A Dask scheduler and two workers of one thread, all on loopback."""
    with ExitStack() as stack:
        yield Cluster(folder, stack)


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.workers = folder, stack, []
        self.log = stack.enter_context((folder / "dask.log").open("w"))
        card = folder / "scheduler.json"
        self.scheduler = self.start([*DASK, "scheduler", "--port", 0, "--scheduler-file", card])
        wait_until(lambda: card.exists() and card.read_text().endswith("}"), self.scheduler)
        self.address = json.loads(card.read_text())["address"]
        self.staff(2)

    def start(self, command, **keywords):
        options = {"env": os.environ | UNWATCHED, "stdout": self.log, "stderr": self.log} | keywords
        return self.stack.enter_context(started([*command, *LOOPBACK], **options))

    def as_worker(self, folder):
        return "worker", self.address, "--nthreads", 1, "--no-nanny", "--local-directory", folder

    def staff(self, least):
        """Replace workers that were killed, to have so many, and wait until the scheduler knows just the living."""
        from distributed import Client

        self.workers = [worker for worker in self.workers if worker.poll() is None]
        self.workers += [self.start([*DASK, *self.as_worker(self.folder)]) for _ in range(least - len(self.workers))]
        with Client(self.address, set_as_default=False) as client:
            wait_until(lambda: len(client.nthreads()) == len(self.workers), self.scheduler, pause=0.05)

    def waiting_worker(self, folder):
        """One that looks for modules in `folder` first. It has loaded, and joins when its standard input is closed."""
        command = [sys.executable, "-c", WAITING_DASK, *self.as_worker(folder)]
        worker = self.start(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        worker.stdout.readline()
        return worker


def lose_a_worker(arguments, path, size, dask):
    """Run a batch that will write about `size` bytes, and kill a worker midway. Returns the share written by then."""
    with batch(*arguments, "--output", path, "--scheduler", dask.address) as process:
        wait_for_size(path, size / 4, process)
        dask.workers[0].kill()
        written = path.stat().st_size
        dask.workers[0].wait()
        assert process.wait(10 * PATIENCE_SECONDS) in (0, 3)  # 3 if the arguments set a limit
    return written / size

"""What `python -m browser.build` has made. Its tests run only if `BROWSER_BUILD=1` is set.

The card table's tests then use the site, and not `solve serve`.
"""

import io
import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

import solver

IS_BUILT = bool(os.environ.get("BROWSER_BUILD"))
DIST = Path(__file__).parents[2] / "dist"
TARBALL = DIST / f"patience-solver-{solver.__version__}.tgz"
needs_build = pytest.mark.skipif(not IS_BUILT, reason="BROWSER_BUILD is not set")

# The tests delay and lose replies by wrapping `fetch`. So the server's module stays, and its `fetch` asks the worker.
_BY_WAY_OF_FETCH = """
import * as site from "./site.js";
export { post } from "./server.js";
export const { AWAY, loaded } = site;
window.askWorker = async (url, { body, signal }) => {
  const reply = await site.post(url.replace("page/", ""), JSON.parse(body), signal);
  return new Response(JSON.stringify(reply), { status: reply ? 200 : 503 });
};
"""
FETCH_FROM_WORKER = """window.realFetch = fetch;
fetch = (...question) => askWorker(...question);
delete Navigator.prototype.serviceWorker;"""


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def send_head(self):
        return self.server.meddle(self) or super().send_head()


@contextmanager
def hosting(folder, port=0, meddle=lambda request: None):
    """A plain file host. `meddle` may delay a request, or answer it and give the body as a file."""
    with ThreadingHTTPServer(("127.0.0.1", port), partial(Files, directory=folder)) as server:
        server.meddle, server.handle_error = meddle, lambda *_: None  # a browser drops connections at will
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def update(site):
    """Replace a copy of the site with another version of it, and give that one's name."""
    from browser.build import write_site

    (old,) = site.glob("*/solver.bin")
    write_site(site, {"solver.bin": old.read_bytes(), "LICENCES.txt": f"What followed {old.parent.name}".encode()})
    return next(site.glob("*/solver.bin")).parent.name


def version_of(page):
    (only,) = {url.split("/")[-2] for url in page.eval_on_selector_all("script[src]", "all => all.map(s => s.src)")}
    return only


def site_by_way_of_fetch(folder):
    shutil.copytree(DIST / "site", folder, dirs_exist_ok=True)
    (module,) = folder.glob("*/solver.js")
    module.with_name("site.js").write_bytes(module.read_bytes().replace(b"fetch(", b"realFetch("))
    shutil.copy(Path(solver.__file__).parent / "web/static/solver.js", module.with_name("server.js"))
    module.write_text(_BY_WAY_OF_FETCH)
    return folder


def reply(request, body, status=200, **headers):
    """For `meddle`: an answer that the browser may cache for an hour."""
    request.send_response(status)
    usual = {"Content-Type": request.guess_type(request.path), "Cache-Control": "max-age=3600"}
    for name, value in (usual | headers).items():
        request.send_header(name, value)
    request.end_headers()
    return io.BytesIO(body)


def install(folder, *others):
    """Put the package into an empty folder, from its tarball."""
    subprocess.run(["npm", "install", "--silent", "--no-audit", "--prefix", folder, TARBALL, *others], check=True)
    return folder


def in_node(folder, script, data=None, timeout=170):
    """What `script` returns. It has the package's names, and `data`."""
    module = f"""import {{ DealError, Undecided, load }} from "patience-solver";
        const data = await (await import("node:stream/consumers")).json(process.stdin);
        console.log(JSON.stringify(await (async () => {{ {script} }})()));"""
    command = ["node", "--input-type=module", "--eval", module]
    done = subprocess.run(command, input=json.dumps(data), cwd=folder, capture_output=True, text=True, timeout=timeout)
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)

"""Finds the tools of the build and runs them, and fetches Pyodide."""

import os
import shutil
import subprocess
from pathlib import Path

from core.build import BuildError

ROOT = Path(__file__).parents[1]
WORK = ROOT / "build" / "browser"
PYODIDE = "0.29.5"
EMSCRIPTEN = "4.0.9"

_PACKAGES = (f"pyodide@{PYODIDE}", "esbuild@0.28.2", "openapi-typescript@7.13.0", "spdx-license-list@6.12.0")
_PATH = os.pathsep.join([str(ROOT / "build" / "toolchain" / "bin"), *os.get_exec_path()])
_INSTALL = """This installs all that the build needs, in 2 GB (micromamba is at https://mamba.readthedocs.io):

    micromamba create -y -p ./build/toolchain -f browser/toolchain.yml"""


def check_tools() -> None:
    if missing := [tool for tool in ("emcc", "python3.13", "node", "npm") if not shutil.which(tool, path=_PATH)]:
        raise BuildError(f"the build needs {', '.join(missing)}. {_INSTALL}")
    if (version := run("emcc", "-dumpversion").removesuffix("-git")) != EMSCRIPTEN:
        raise BuildError(f"Pyodide {PYODIDE} needs Emscripten {EMSCRIPTEN}, not {version}. {_INSTALL}")


def run(tool: str, *arguments: str | Path, folder: Path = ROOT) -> str:
    """What `tool` prints."""
    command = [shutil.which(tool, path=_PATH) or tool, *arguments]
    done = subprocess.run(command, cwd=folder, env=os.environ | {"PATH": _PATH}, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"{tool} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout.strip()


def fetch() -> Path:
    """The folder of the npm packages, which are fetched once."""
    home = WORK / "_".join(_PACKAGES)
    if not (home / "node_modules" / ".package-lock.json").exists():  # npm writes that last
        run("npm", "install", "--no-save", "--ignore-scripts", "--no-audit", "--prefix", home, *_PACKAGES)
    return home / "node_modules"


def npx(tool: str, *arguments: str | Path) -> str:
    return run("node", fetch() / ".bin" / tool, *arguments)

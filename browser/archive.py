"""Makes solver.bin: Pyodide, and the solver with all that it imports, in one compressed file.

Unpacked, it is a line of JSON with each file's size, and then those files. No host need know its type, or compress it.
"""

import gzip
import json
import shutil
from importlib import resources
from pathlib import Path
from zipfile import ZipFile

from .kernels import compile_kernels
from .toolchain import ROOT, WORK, run

DEPENDENCIES = ("defusedxml", "pysol_cards", "sortedcontainers")
_OF_BATCH = ("__init__", "chunks", "generate", "ramp", "rows", "sifting", "workers")
_LEFT_OUT = ("server/*", "page.py", "web/pages.py", "web/document.py", "web/table.py")
# Pyodide imports these as it starts, for its event loop and its installer. The solver uses neither, and without them it
# is smaller and starts sooner.
_STAND_INS = {
    "asyncio/__init__.py": "Future = get_event_loop = None",
    "pyodide/__init__.py": "",
    "pyodide/_package_loader.py": (
        "from pathlib import Path\nSITE_PACKAGES = DSO_DIR = Path('/')\ndef init_loaded_packages(): pass"
    ),
}


def make_archive(pyodide: Path) -> bytes:
    source, target = WORK / "source", WORK / "packed"
    for folder in (source, target):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    for name in DEPENDENCIES:
        shutil.copytree(str(resources.files(name)), source / name)
    for name in ("bridge.py", "linked.py"):
        shutil.copy(ROOT / "browser" / name, source)
    for path in _ours("py"):
        _copy(ROOT / path, source / path)
    shutil.copy(shutil.copy(compile_kernels(_ours("pyx"), pyodide), source), target)
    for path in _ours("weights"):
        _copy(ROOT / path, target / path)
    with ZipFile(pyodide / "python_stdlib.zip") as whole, ZipFile(source / "python_stdlib.zip", "w") as library:
        for name in whole.namelist():
            library.writestr(name, _STAND_INS.get(name, whole.read(name)))
    run("node", ROOT / "browser" / "packing.js", pyodide, source, target)

    # Files of a kind lie together, where they compress best.
    paths = sorted((path for path in target.rglob("*") if path.is_file()), key=lambda path: (path.suffix, path))
    files = {path.relative_to(target).as_posix(): path.read_bytes() for path in paths}
    files |= {name: (pyodide / name).read_bytes() for name in ("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm")}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files["pyodide-lock.json"] = json.dumps(lock).encode()
    index = json.dumps({name: len(content) for name, content in files.items()})
    return gzip.compress(b"".join([f"{index}\n".encode(), *files.values()]), mtime=0)


def _ours(suffix: str) -> list[Path]:
    def is_needed(path: Path) -> bool:
        return path.stem in _OF_BATCH if path.parent.name == "batch" else not any(map(path.match, _LEFT_OUT))

    return sorted(path.relative_to(ROOT) for path in (ROOT / "solver").rglob(f"*.{suffix}") if is_needed(path))


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)

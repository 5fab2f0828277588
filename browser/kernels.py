"""Compiles the Cython modules to WebAssembly, as one module that Pyodide imports."""

import os
import re
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

from .toolchain import PYODIDE, ROOT, WORK, run

_COMPILE = ["-O3", "-fPIC", "-msimd128", "-ffp-contract=off", "-fno-strict-overflow", "-DNDEBUG", "-DSOLVER_DEBUG=0"]
_LINK = ["-O1", "-g0", "-sSIDE_MODULE=2", "-sEXPORTED_FUNCTIONS=_PyInit__kernels"]  # -O2 needs a newer Binaryen
_SETTINGS = "_sysconfigdata__emscripten_wasm32-emscripten.py"


def compile_kernels(sources: Sequence[Path], pyodide: Path) -> Path:
    """The module that holds all these `.pyx` files. One is compiled again only if it has changed."""
    from setup import cythonized  # which needs Cython

    headers, folder = _headers(pyodide), WORK / f"kernels-{PYODIDE}"
    folder.mkdir(exist_ok=True)
    codes = {extension.name: ROOT / extension.sources[0] for extension in cythonized(sources)}
    inits = {name: f"init_{name.replace('.', '_')}" for name in codes}  # several modules have the same last name
    (headers / "kernels.h").write_text("".join(f'KERNEL("{name}", {init})\n' for name, init in inits.items()))

    def compiled(name: str) -> Path:
        code, part = codes[name], folder / f"{name}.o"
        if not part.exists() or part.stat().st_mtime < max(code.stat().st_mtime, Path(__file__).stat().st_mtime):
            run("emcc", *_COMPILE, f"-DPyInit_{code.stem}={inits[name]}", "-I", headers, "-c", code, "-o", part)
        return part

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        parts = list(threads.map(compiled, codes))
    run("emcc", *_LINK, "-I", headers, ROOT / "browser" / "kernels.c", *parts, "-o", module := folder / "_kernels.so")
    return module


def _headers(pyodide: Path) -> Path:
    """Those of any Python 3.13, with the settings that Pyodide's standard library says it was built with."""
    folder = WORK / "include"
    native = run("python3.13", "-c", "import sysconfig; print(sysconfig.get_path('include'))")
    shutil.copytree(native, folder, dirs_exist_ok=True)
    with ZipFile(pyodide / "python_stdlib.zip") as library:
        settings = re.findall(r"'(\w+)': ([1-9]\d*)[,}]", library.read(_SETTINGS).decode())
    (folder / "pyconfig.h").write_text("".join(f"#define {name} {value}\n" for name, value in settings))
    return folder

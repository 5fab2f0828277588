"""Runs in Pyodide at build time. It imports the solver, and keeps the bytecode of just the modules that this needed."""

import ast
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from zipfile import ZipFile, ZipInfo

LIBRARY = "/lib/python313.zip"
# What is imported only within a function, by the solver or by the standard library.
LATE = (
    "bridge",
    "defusedxml.ElementTree",
    "difflib",
    "encodings.ascii",
    "encodings.utf_16",
    "encodings.utf_8_sig",
    "importlib.readers",
    "importlib.resources._adapters",
    "pysol_cards.random",
    "xml.parsers.expat",
)


def pack(source: str, target: str) -> None:
    """Every module in the folder `source` that is needed goes to `target`, and the standard ones to a zip there."""
    sys.path.insert(0, source)
    sys.dont_write_bytecode = True
    kernels = import_module("linked").NAMES
    ours = [".".join(path.relative_to(source).with_suffix("").parts) for path in Path(source).glob("solver/**/*.py")]
    for name in (*(name.removesuffix(".__init__") for name in sorted(ours)), *kernels, *LATE):
        import_module(name)
    files = sorted({getattr(module, "__file__", None) or "" for module in list(sys.modules.values())})

    with ZipFile(LIBRARY) as library, ZipFile(Path(target, "python_stdlib.zip"), "w") as packed:
        for name in (file.removeprefix(f"{LIBRARY}/") for file in files if file.startswith(LIBRARY)):
            packed.writestr(ZipInfo(f"{name}c"), _bytecode(library.read(name), name))
    for path in (Path(file) for file in files if file.startswith(source) and file.endswith(".py")):
        name = path.relative_to(source).as_posix()
        (compiled := Path(target, f"{name}c")).parent.mkdir(parents=True, exist_ok=True)
        compiled.write_bytes(_bytecode(path.read_bytes(), name))


def _bytecode(source: bytes, name: str) -> bytes:
    """Without its docstrings, which are a fifth of it. Pyodide reads some of its own."""
    tree = ast.parse(source)
    for node in () if name.startswith("_pyodide") else ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    code: CodeType = compile(tree, name, "exec", dont_inherit=True)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)

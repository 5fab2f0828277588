"""`python -m core.build` writes dist/patience.c, dist/patience.h, and the hints' weights in dist/weights/.

It needs only Cython. Code that is `noexcept nogil`, and touches no Python object, comes out of Cython as plain C. So
this translates patience.pyx with the kernels that it uses, and keeps the sections of the output that hold such code.
"""

import argparse
import re
import struct
import subprocess
import sys
import tomllib
import zlib
from importlib.util import find_spec
from itertools import count
from operator import mul
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
ROOT = HERE.parent
FAMILIES = ("one", "three", "one-limited", "three-limited")  # in the order of `family_of`, in patience.pyx

# Cython doesn't promise this layout, so pyproject.toml names the versions on which it has been tried.
_SECTION = re.compile(r"^/\* #### Code section: (\w+) ### \*/$", re.MULTILINE)
_INCLUDES = re.compile(r"/\* Early includes \*/(.*?)#ifdef _OPENMP", re.DOTALL)
_KEPT = ("numeric_typedefs", "type_declarations", "module_declarations", "string_decls", "module_code")
_OF_PYTHON = re.compile(r"\b(?:__Pyx_|Py[A-Z])\w+")


class BuildError(Exception):
    """The message says what is wrong, and what to do about it."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist", help="where to write, in place of dist/")
    folder = parser.parse_args().folder
    try:
        write_core(folder)
    except (BuildError, OSError) as error:
        sys.exit(f"Error: {error}")
    print(f"Wrote patience.c, patience.h and weights/ in {folder}.")


def write_core(folder: Path) -> None:
    code = (HERE / "preamble.h").read_text("utf-8") + plain_c(translated())
    (folder / "weights").mkdir(parents=True, exist_ok=True)
    (folder / "patience.c").write_bytes(code.encode())
    (folder / "patience.h").write_bytes((HERE / "patience.h").read_bytes())
    for family in FAMILIES:
        (folder / "weights" / f"{family}.bin").write_bytes(weights(family))


def translated() -> str:
    if not find_spec("Cython"):
        raise BuildError("the build needs Cython: pip install Cython")
    directives = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["solver"]["cython"]
    options = [f"-X{name}={value}" for name, value in (directives | {"emit_code_comments": False}).items()]
    with TemporaryDirectory() as scratch:
        output = Path(scratch, "patience.c")
        command = [sys.executable, "-m", "cython", *options, "-I.", "core/patience.pyx", "-o", str(output)]
        if subprocess.run(command, cwd=ROOT).returncode:
            raise BuildError("Cython could not translate the core")
        return output.read_text("utf-8")


def plain_c(module: str) -> str:
    """The part of an extension module's C code that needs no Python."""
    _, *parts = _SECTION.split(module)
    sections, includes = dict(zip(parts[::2], parts[1::2], strict=True)), _INCLUDES.search(module)
    if not includes or not sections.keys() >= {*_KEPT}:
        raise BuildError("this version of Cython lays its code out in another way: use one that pyproject.toml names")
    declared = sections["module_declarations"]
    sections["module_declarations"] = declared[declared.find("/* Module declarations from") :]
    code = "".join([includes[1], *(sections[name] for name in _KEPT)])
    code = re.sub(r"(?s)/\*.*?\*/", "", code)
    for string in re.finditer(r"(?m)^static const char (\w+)\[\] = .*\n", code):  # such as the module's own name
        code = code if len(re.findall(rf"\b{string[1]}\b", code)) > 1 else code.replace(string[0], "")
    if found := _OF_PYTHON.search(code):
        raise BuildError(f"a kernel uses {found[0]}, which needs Python: `cython --annotate` shows where")
    code = re.sub(r"__pyx_(\w_)?(?:6solver_(?:8klondike_)?)?", r"px_\1", code)
    return "\n" + "".join(f"{line.rstrip()}\n" for line in code.splitlines() if line.strip())


def weights(family: str) -> bytes:
    """A network as patience_advise takes it: the Python package's own file, inflated, and then a checksum."""
    packed = zlib.decompress((ROOT / "solver" / "klondike" / "advice" / f"{family}.weights").read_bytes())
    words = struct.unpack(f"<{len(packed) // 4}I", packed)
    checksum: int = FAMILIES.index(family) + sum(map(mul, words, count(1, 2)))
    return packed + (checksum % 2**32).to_bytes(4, "little")


if __name__ == "__main__":
    main()

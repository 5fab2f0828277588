"""The files of patience-solver/core: patience.c as WebAssembly, and the weights of its hints."""

import re
import zlib

from core.build import write_core

from .toolchain import ROOT, WORK, run

_COMPILE = ["-O2", "-msimd128"]
_LINK = ["-O1", "-g0", "-sSTANDALONE_WASM", "--no-entry", "-sSTACK_SIZE=512KB"]  # -O2 needs a newer Binaryen
_MEMORY = ["-sINITIAL_HEAP=1MB", "-sALLOW_MEMORY_GROWTH"]


def core_files() -> dict[str, bytes]:
    write_core(ROOT / "dist")
    functions = re.findall(r"PATIENCE_API [^(\n]*?(patience_\w+)\(", (ROOT / "dist" / "patience.h").read_text("utf-8"))
    exports = ",".join(f"_{name}" for name in (*functions, "malloc"))
    part, module = WORK / "patience.o", WORK / "patience.wasm"
    run("emcc", *_COMPILE, "-c", ROOT / "dist" / "patience.c", "-o", part)
    run("emcc", *_LINK, *_MEMORY, f"-sEXPORTED_FUNCTIONS={exports}", part, "-o", module)
    weights = sorted((ROOT / "dist" / "weights").glob("*.bin"))
    return {module.name: module.read_bytes()} | {
        f"{path.stem}.weights": zlib.compress(path.read_bytes(), 9) for path in weights
    }

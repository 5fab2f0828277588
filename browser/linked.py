"""Runs in Pyodide. Once it is imported, the Cython modules are found in the one that kernels.c makes."""

import sys
from importlib import import_module
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from types import ModuleType

_kernels = import_module("_kernels")
NAMES: list[str] = _kernels.NAMES.split()


class _Linked(ExtensionFileLoader):
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in NAMES else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module: ModuleType = _kernels.create(spec.name, spec)
        return module


sys.meta_path.insert(0, _Linked("_kernels", "_kernels.so"))

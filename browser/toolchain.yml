# Pyodide's version is in toolchain.py. It must be one that was built with this Emscripten, and of this Python.
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - python=3.13
  - clang=21
  - nodejs=26

"""The solver as one C file and its header, for apps in any language. `python -m core.build` writes them."""

"""Compiles the npm package to bytecode. It runs inside Pyodide, while a site is written."""

import base64
import json
import marshal
import sys
import zipfile
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path


def compiled(_: str) -> str:
    """As JSON, by path: all of this library, and the standard modules that it loads."""
    root, found = Path(__file__).parents[2], {}
    for path in sorted(root.glob("regicide/**/*.py")):
        name = path.relative_to(root).as_posix()
        found[f"{name}c"] = _bytecode(path.read_bytes(), name, optimize=0)
        with suppress(ImportError):  # Some need a library that the package lacks.
            import_module(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
    standard = next(entry for entry in sys.path if entry.endswith(".zip"))
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(standard) as archive:
        for name in archive.namelist():
            # Pyodide's own modules read their docstrings.
            if f"{standard}/{name}" in loaded:
                found[f"{name}c"] = _bytecode(archive.read(name), name, 2 * ("pyodide" not in name))
    return json.dumps(found)


def _bytecode(source: bytes, name: str, optimize: int) -> str:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return base64.b64encode(MAGIC_NUMBER + bytes(12) + marshal.dumps(code)).decode()

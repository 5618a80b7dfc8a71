"""Compiles the npm package to bytecode, and sees which of its files a first hint reads.

It runs inside Pyodide, while a site is written. It imports nothing more until it has seen that.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import CodeType
from typing import Any

_ROOT = Path(__file__).parents[2]
_SOLO = {"command": "hint", "game": {"seed": 42}}
_FIRST_REQUESTS: dict[str, list[dict[str, Any]]] = {
    "fair": [{**_SOLO, "command": "show"}, {**_SOLO, "fair": True}],
    "open": [_SOLO],
}


def compiled(_: str) -> str:
    """As JSON: `code` by path, and in `read` the files that each step was the first to read."""
    read = dict(_steps())
    return json.dumps({"read": read, "code": dict(_compiled_files(_modules()))})


def _steps() -> Iterator[tuple[str, list[str]]]:
    opened: set[object] = set()
    sys.addaudithook(lambda event, given: opened.add(given[0]) if event == "open" else None)
    ask, seen = import_module("regicide.web.answering").ask, set[str]()
    for step, requests in _FIRST_REQUESTS.items():
        for request in requests:
            if error := json.loads(ask(json.dumps(request))).get("error"):
                raise RuntimeError(error)
        names = (_modules() | _names(opened)) - seen
        seen |= names
        yield step, sorted(names)
    _import_all()
    yield "other", sorted(_modules() - seen)


def _import_all() -> None:
    """Every module of the library, and those that its functions import."""
    import ast

    for path in sorted(_ROOT.glob("regicide/**/*.py")):
        own = path.relative_to(_ROOT).as_posix().removesuffix(".py").removesuffix("/__init__")
        names = [own.replace("/", ".")]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.append(node.module)
        for name in names:
            with suppress(ImportError):  # Some need a library that the package lacks.
                import_module(name)


def _modules() -> set[str]:
    return _names({getattr(module, "__file__", None) for module in list(sys.modules.values())})


def _names(paths: set[object]) -> set[str]:
    root = f"{_ROOT}/"
    return {str(path).removeprefix(root) for path in paths if str(path).startswith(root)}


def _compiled_files(loaded: set[str]) -> Iterator[tuple[str, str]]:
    import ast
    import base64
    import marshal
    from importlib.util import MAGIC_NUMBER

    for path in sorted(_ROOT.rglob("*.py")):
        name = path.relative_to(_ROOT).as_posix()
        if name not in loaded and not name.startswith("regicide/"):
            continue
        tree = ast.parse(path.read_bytes())
        # Pyodide's own modules read their docstrings, and the library keeps its assertions.
        for node in ast.walk(tree) if "pyodide" not in name else ():
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""
        code = _without_lines(compile(tree, name, "exec", dont_inherit=True))
        yield name, base64.b64encode(MAGIC_NUMBER + bytes(12) + marshal.dumps(code)).decode()


def _without_lines(code: CodeType) -> CodeType:
    """A worker shows no traceback, and the lines and columns are a quarter of the download.

    Each entry of the new table puts up to eight instructions on the function's first line.
    """
    inner: list[Any] = [_without_lines(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    entries = -(-len(code.co_code) // 16)
    return code.replace(co_consts=tuple(inner), co_linetable=b"\xef\x00" * entries)

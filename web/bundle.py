"""The npm package: the loader, the Pyodide runtime, and this library in parts."""

import base64
import hashlib
import io
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..engine.version import VERSION
from .declarations import declarations
from .parts import FIRST, packed, split
from .runtime import cache_folder, keep_in_cache

_HERE = Path(__file__).parent
_STANDARD, _READ, _COMPILER = "python_stdlib.zip", "read.json", "regicide/web/bytecode.py"
_LEFT_OUT = (
    *("cli/", "agents/", "solver/training/", "web/solver/", "web/templates/", "web/wasm/"),
    *(f"web/{name}.py" for name in ("bundle", "custom", "days", "declarations", "manifest")),
    *(f"web/{name}.py" for name in ("parts", "runtime", "serving", "shell", "site", "strategy")),
    "web/written.py",
)
_KEPT_KINDS = (".py", ".bin", ".json", ".toml", "names.pyi")
# No request reaches these parts of the standard library, or the runtime has them built in.
_UNUSED = """
    __hello__ __phello__ _android_support _apple_support _collections_abc _ios_support _markupbase
    _py_abc _pydatetime _pyio _pyrepl _sitebuiltins abc antigravity argparse asyncio/__main__
    asyncio/proactor_events asyncio/windows_events asyncio/windows_utils bdb cProfile cmd code
    codecs codeop colorsys compileall concurrent/futures/process configparser ctypes doctest email
    encodings filecmp fileinput ftplib genericpath getopt getpass gettext graphlib hmac html http
    imaplib importlib/_bootstrap importlib/_bootstrap_external importlib/machinery
    importlib/metadata importlib/util io ipaddress logging/config logging/handlers mailbox mimetypes
    modulefinder multiprocessing netrc ntpath optparse os pdb pickletools pkgutil plistlib poplib
    posixpath pprint profile pstats pty py_compile pyclbr pydoc pyodide/console pyodide/http quopri
    rlcompleter runpy sched shelve shlex site site-packages smtplib socketserver stat statistics
    stringprep symtable sysconfig/__main__ tabnanny tarfile this timeit trace tracemalloc tty
    unittest urllib/request urllib/robotparser uuid wave webbrowser wsgiref xml xmlrpc zipapp
    zipimport zoneinfo
"""
_CODECS = tuple(f"encodings/{name}" for name in ("__", "aliases", "ascii", "cp437", "latin", "utf"))
_ADDRESSES = "  return {};\n"
_COMPILE = """
import { openChannel } from "./channel.js";
const channel = await openChannel({ module: "regicide.web.bytecode" });
process.stdout.write(await channel.call("compiled", ""));
"""


def package_files(runtime: dict[str, bytes]) -> tuple[dict[str, bytes], bool]:
    """The package's files by path, and whether its Python is compiled, which needs Node.js."""
    files = {path.name: path.read_bytes() for path in (_HERE / "solver").iterdir()}
    manifest = {**json.loads(files["package.json"]), "version": VERSION}
    files |= {
        "package.json": json.dumps(manifest, indent=2).encode() + b"\n",
        "regicide.d.mts": declarations(files["regicide.d.mts"].decode()).encode(),
        # Some hosts do not know .mjs as JavaScript.
        "pyodide.js": _self_contained(runtime["pyodide.mjs"]),
        "pyodide.asm.js": _self_contained(runtime["pyodide.asm.js"]),
        "pyodide.asm.wasm": runtime["pyodide.asm.wasm"],
        _STANDARD: _zipped({}),  # Pyodide asks for it, but the parts have those modules.
    }
    lock = {"info": json.loads(runtime["pyodide-lock.json"])["info"], "packages": {}}
    python = _unzipped(runtime[_STANDARD], _is_used) | library_files()
    code = _bytecode(files | _part_files(files, python, {FIRST: list(python)}, lock, level=0))
    del python[_COMPILER]
    parts = split(python, json.loads(code.get(_READ, "{}")))
    for names in parts.values():
        names[:] = [f"{name}c" if f"{name}c" in code else name for name in names]
    files |= _part_files(files, python | code, parts, lock, level=6)
    return files | {"regicide.mjs": _with_addresses(files)}, bool(code)


def short_hash(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


def _self_contained(script: bytes) -> bytes:
    """Vite looks for each file that a script names, even for sockets that are never opened."""
    return script.replace(b'import("ws")', b"null").partition(b"//# sourceMappingURL=")[0]


def _part_files(
    files: Mapping[str, bytes],
    members: Mapping[str, bytes],
    parts: Mapping[str, Sequence[str]],
    lock: object,
    level: int,
) -> dict[str, bytes]:
    """With files.json: what is in each, and the sizes by which the loader shows progress."""
    made, listed = {}, {}
    for part, names in parts.items():
        made[part], listed[part] = packed({name: members[name] for name in names}, level)
    version = short_hash(files["worker.js"], files["pyodide.asm.js"], *made.values())
    runtime = len(files["pyodide.asm.wasm"])
    index = {"version": version, "runtime": runtime, "parts": listed, "lock": lock}
    return made | {"files.json": json.dumps(index, separators=(",", ":")).encode()}


def _with_addresses(files: Mapping[str, bytes]) -> bytes:
    """A bundler copies a file, and gives its new address, only where it finds the name in full."""
    loaded = re.compile(r"worker\.js|files\.json|pyodide\..*|.*\.bin")
    lines = (
        f'    "{name}": new URL("./{name}", import.meta.url).href,\n'
        for name in sorted(filter(loaded.fullmatch, files))
    )
    listed = f"  return {{\n{''.join(lines)}  }};\n"
    return files["regicide.mjs"].replace(b"\r", b"").replace(_ADDRESSES.encode(), listed.encode())


def _is_used(name: str) -> bool:
    unused = tuple(f"{module}{end}" for module in _UNUSED.split() for end in "./")
    return name.endswith(".py") and (not name.startswith(unused) or name.startswith(_CODECS))


def library_files() -> dict[str, bytes]:
    root, files = _HERE.parent, {}
    paths = list(root.glob("*.py"))
    for folder in (marker.parent for marker in root.glob("*/__init__.py")):
        paths += folder.rglob("*.*")
    for path in sorted(paths):
        name = f"regicide/{path.relative_to(root).as_posix()}"
        if name.endswith(_KEPT_KINDS) and _is_kept(name):
            files[name] = path.read_bytes()
    return files | _unzipped((_HERE / "wasm/modules.zip").read_bytes(), _is_kept)


def _is_kept(name: str) -> bool:
    return not name.removeprefix("regicide/").startswith(_LEFT_OUT)


def _bytecode(files: dict[str, bytes]) -> dict[str, bytes]:
    """By path, with what bytecode.py saw; empty without Node.js. It halves the time to start.

    Bytecode belongs to one version of Python, so the package compiles itself, in Node.js.
    """
    kept = cache_folder() / f"bytecode-{short_hash(files[FIRST])}.zip"
    with suppress(Exception):  # A damaged archive raises errors of six kinds or more.
        return _unzipped(kept.read_bytes())
    if bytecode := _run_compiler(files):
        for older in cache_folder().glob("bytecode-*.zip"):
            with suppress(OSError):
                older.unlink()
        keep_in_cache({kept.name: _zipped(bytecode)})
    return bytecode


def _run_compiler(files: dict[str, bytes]) -> dict[str, bytes]:
    if not (node := shutil.which("node")):
        return {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in (files | {"compile.mjs": _COMPILE.encode()}).items():
            Path(scratch, name).write_bytes(content)
        done = subprocess.run(
            [node, "compile.mjs"], cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True
        )
    if done.returncode or not done.stdout:
        return {}
    found = json.loads(done.stdout)
    code = {f"{name}c": base64.b64decode(text) for name, text in found["code"].items()}
    return code | {_READ: json.dumps(found["read"]).encode()}


def _unzipped(content: bytes, wanted: Callable[[str], bool] = bool) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if wanted(name)}


def _zipped(files: dict[str, bytes]) -> bytes:
    """With no dates in it, so that a rerun changes no file and visitors fetch none again."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return content.getvalue()

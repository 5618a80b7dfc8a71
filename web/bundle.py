"""The npm package: the loader, the Pyodide runtime, and this library as one archive."""

import base64
import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from ..engine.version import VERSION
from .declarations import declarations
from .runtime import cache_folder, keep_in_cache

_HERE = Path(__file__).parent
_LIBRARY, _STANDARD = "library.bin", "python_stdlib.zip"
_LEFT_OUT = (
    *("cli/", "agents/", "solver/training/", "web/solver/", "web/wasm/"),
    *(f"web/{name}.py" for name in ("bundle", "days", "declarations", "manifest", "runtime")),
    *(f"web/{name}.py" for name in ("serving", "shell", "site")),
)
_KEPT_KINDS = (".py", ".bin", ".json", ".toml", "names.pyi")
# No request reaches these parts of the standard library, and they are half of its size.
_UNUSED = """
    _pydatetime _pyio _pyrepl antigravity argparse bdb cProfile cmd compileall configparser ctypes
    doctest email encodings filecmp fileinput ftplib gettext html http imaplib ipaddress mailbox
    mimetypes modulefinder multiprocessing netrc optparse pdb pickletools plistlib poplib profile
    pstats pyclbr pydoc shelve smtplib socketserver stringprep symtable tabnanny tarfile timeit
    trace tracemalloc unittest uuid wave wsgiref xml xmlrpc zipapp zoneinfo
"""
_CODECS = tuple(f"encodings/{name}" for name in ("__", "aliases", "ascii", "cp437", "latin", "utf"))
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
        "pyodide.js": runtime["pyodide.mjs"],  # Some hosts do not know .mjs as JavaScript.
        "pyodide.asm.js": runtime["pyodide.asm.js"],
        "pyodide.asm.wasm": runtime["pyodide.asm.wasm"],
    }
    lock = {"info": json.loads(runtime["pyodide-lock.json"])["info"], "packages": {}}
    standard, library = _unzipped(runtime[_STANDARD], _is_used), library_files()
    bytecode = _bytecode(files | _archives(files, standard, library, lock))
    for members in (standard, library):
        for name in [name for name in members if f"{name}c" in bytecode]:
            del members[name]
            members[f"{name}c"] = bytecode[f"{name}c"]
    return files | _archives(files, standard, library, lock), bool(bytecode)


def _archives(
    files: dict[str, bytes], standard: dict[str, bytes], library: dict[str, bytes], lock: object
) -> dict[str, bytes]:
    """The library's files are joined and compressed as one, which a browser can unpack itself.

    files.json has their places, and the downloads' sizes, by which the loader shows progress.
    """
    contents = list(dict.fromkeys(library.values()))  # An edition's frozen weights may be copies.
    starts = dict(zip(contents, accumulate(map(len, contents), initial=0), strict=False))
    joined = gzip.compress(b"".join(contents), compresslevel=6, mtime=0)
    made = {_STANDARD: _zipped(standard), _LIBRARY: joined}
    sizes = {name: len((files | made)[name]) for name in ("pyodide.asm.wasm", *made)}
    members = {name: (starts[content], len(content)) for name, content in library.items()}
    index = {"sizes": sizes, "members": members, "lock": lock}
    return made | {"files.json": json.dumps(index).encode()}


def _is_used(name: str) -> bool:
    return re.split("[./]", name)[0] not in _UNUSED.split() or name.startswith(_CODECS)


def library_files() -> dict[str, bytes]:
    root, files = _HERE.parent, {}
    paths = list(root.glob("*.py"))
    for folder in (marker.parent for marker in root.glob("*/__init__.py")):
        paths += folder.rglob("*.*")
    for path in sorted(paths):
        name = path.relative_to(root).as_posix()
        if name.endswith(_KEPT_KINDS) and not name.startswith(_LEFT_OUT):
            files[f"regicide/{name}"] = path.read_bytes()
    return files | _unzipped((_HERE / "wasm/modules.zip").read_bytes())


def _bytecode(files: dict[str, bytes]) -> dict[str, bytes]:
    """By path; empty without Node.js. In place of source, it halves the time to start.

    Bytecode belongs to one version of Python, so the package compiles itself, in Node.js.
    """
    digest = hashlib.sha256(files[_STANDARD] + files[_LIBRARY]).hexdigest()[:20]
    kept = cache_folder() / f"bytecode-{digest}.zip"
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
    return {name: base64.b64decode(code) for name, code in json.loads(done.stdout).items()}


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

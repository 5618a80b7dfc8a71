"""The npm package: the loader, the Pyodide runtime, and this library as one archive."""

import base64
import hashlib
import io
import json
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..engine.version import VERSION
from .declarations import declarations
from .runtime import cache_folder, keep_in_cache

_HERE = Path(__file__).parent
_LIBRARY, _STANDARD = "regicide.zip", "python_stdlib.zip"
_LEFT_OUT = ("cli/", "agents/", "solver/training/", "web/solver/", "web/wasm/")
_KEPT_KINDS = (".py", ".bin", ".json", ".toml", "names.pyi")
# No request reaches these parts of the standard library, and they are a third of its size.
_UNUSED = (
    *("_pyrepl/", "email/", "http/", "unittest/", "wsgiref/", "xml/", "xmlrpc/", "zoneinfo/"),
    *("doctest.", "ftplib.", "imaplib.", "mailbox.", "optparse.", "pdb.", "pickletools."),
    *("pydoc.", "smtplib.", "_pyio.", "_pydatetime.", "encodings/"),
)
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
        _STANDARD: _zipped(_unzipped(runtime[_STANDARD], _is_used)),
        _LIBRARY: _zipped(_library()),
    }
    lock = {"info": json.loads(runtime["pyodide-lock.json"])["info"], "packages": {}}
    compiled = _compiled(_with_index(files, lock))
    return _with_index(files | compiled, lock), bool(compiled)


def _with_index(files: dict[str, bytes], lock: object) -> dict[str, bytes]:
    """The loader reads the sizes first, to show its progress and to notice a cut file."""
    sizes = {name: len(files[name]) for name in ("pyodide.asm.wasm", _STANDARD, _LIBRARY)}
    return files | {"files.json": json.dumps({"sizes": sizes, "lock": lock}).encode()}


def _is_used(name: str) -> bool:
    return not name.startswith(_UNUSED) or name.startswith(_CODECS)


def _library() -> dict[str, bytes]:
    root, files = _HERE.parent, {}
    paths = list(root.glob("*.py"))
    for folder in (marker.parent for marker in root.glob("*/__init__.py")):
        paths += folder.rglob("*.*")
    for path in paths:
        name = path.relative_to(root).as_posix()
        if name.endswith(_KEPT_KINDS) and not name.startswith(_LEFT_OUT):
            files[f"regicide/{name}"] = path.read_bytes()
    return files | _unzipped((_HERE / "wasm/modules.zip").read_bytes())


def _compiled(files: dict[str, bytes]) -> dict[str, bytes]:
    """Both archives with bytecode for source, which halves the time to start.

    Bytecode belongs to one version of Python, so the package compiles itself, in Node.js.
    """
    digest = hashlib.sha256(files[_STANDARD] + files[_LIBRARY]).hexdigest()[:20]
    kept = cache_folder() / f"bytecode-{digest}.zip"
    try:
        bytecode = _unzipped(kept.read_bytes())
    except (OSError, zipfile.BadZipFile):
        if not (bytecode := _run_compiler(files)):
            return {}
        for older in cache_folder().glob("bytecode-*.zip"):
            with suppress(OSError):
                older.unlink()
        keep_in_cache({kept.name: _zipped(bytecode)})
    archives = {}
    for archive in (_STANDARD, _LIBRARY):
        members = _unzipped(files[archive])
        for name in [name for name in members if f"{name}c" in bytecode]:
            del members[name]
            members[f"{name}c"] = bytecode[f"{name}c"]
        archives[archive] = _zipped(members)
    return archives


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

"""The pinned Pyodide runtime: fetched once through npm, checked by hash, and cached."""

import hashlib
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from ..engine.errors import RegicideError, quoted
from ..engine.formats.files import write_atomically

_PINS = json.loads(Path(__file__).with_name("pyodide.json").read_text("utf-8"))
_PACKAGE = f"pyodide@{_PINS['version']}"
_NPM_SECONDS = 300
_ADVICE = (
    f"Install Node.js with npm and run this again, or get the npm package {_PACKAGE} another way, "
    "unpack it, and give its folder as --runtime DIR"
)


def cache_folder() -> Path:
    return user_cache_path("regicide", appauthor=False) / _PACKAGE.replace("@", "-")


def runtime_files(folder: str | os.PathLike[str] | None = None) -> dict[str, bytes]:
    """The runtime's files by name: from `folder`, or else from the cache, or else from npm."""
    if folder is not None:
        files = _read(_package_in(Path(folder)))
        if fault := _fault(files):
            raise RegicideError(f"{quoted(os.fspath(folder))} is not {_PACKAGE}: {fault}")
    elif not _fault(files := _read(cache_folder())):
        return files
    elif fault := _fault(files := _fetched()):
        raise RegicideError(f"what npm gave is not {_PACKAGE}: {fault}. {_ADVICE}")
    keep_in_cache(files)
    return files


def keep_in_cache(files: dict[str, bytes]) -> None:
    """A cache that cannot be written only makes the next run slower."""
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            write_atomically(cache_folder() / name, content)
    except OSError:
        return


def _package_in(folder: Path) -> Path:
    """`npm pack` and `npm install` each leave the package in a folder of their own."""
    places = (folder / inner for inner in ("", "package", "pyodide", "node_modules/pyodide"))
    return next((place for place in places if (place / "pyodide.asm.wasm").is_file()), folder)


def _read(folder: Path) -> dict[str, bytes]:
    paths = (folder / name for name in _PINS["sha256"])
    return {path.name: path.read_bytes() for path in paths if path.is_file()}


def _fault(files: dict[str, bytes]) -> str:
    for name, wanted in _PINS["sha256"].items():
        if name not in files:
            return f"it has no {name}"
        if hashlib.sha256(files[name]).hexdigest() != wanted:
            return f"{name} does not have the pinned hash"
    return ""


def _fetched() -> dict[str, bytes]:
    need = "the site needs the Pyodide runtime"
    if not (npm := shutil.which("npm")):
        raise RegicideError(f"{need}, and npm is not here to fetch it. {_ADVICE}")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            subprocess.run(
                [npm, "pack", "--loglevel=error", "--fetch-retries=0", _PACKAGE],
                cwd=scratch,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_NPM_SECONDS,
                check=True,
            )
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
                members = {name: package.extractfile(f"package/{name}") for name in _PINS["sha256"]}
                return {name: file.read() for name, file in members.items() if file}
        except subprocess.CalledProcessError as error:
            cause = error.stderr.decode(errors="replace").strip().partition("\n")[0]
        except subprocess.TimeoutExpired:
            cause = f"no answer in {_NPM_SECONDS} seconds"
        except (StopIteration, KeyError, EOFError, tarfile.TarError):
            cause = "it gave no whole package"
    raise RegicideError(f"{need}, and npm could not fetch it ({quoted(cause)}). {_ADVICE}")

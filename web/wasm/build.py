"""Cross-compiles the Cython modules to WebAssembly side modules, into modules.zip beside this file.

    python web/wasm/build.py           rebuild what has changed; needs micromamba and npm
    python web/wasm/build.py --check   fail if modules.zip is stale; needs nothing

It runs in a clone with nothing installed. The compiler and its results stay in the user's cache.
"""

import argparse
import hashlib
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Any
from unittest import mock

ROOT = Path(__file__).resolve().parents[2]
MODULES = ROOT / "web/wasm/modules.zip"
PINS = json.loads((ROOT / "web/pyodide.json").read_text("utf-8"))
CYTHON = "3.3.2"
LEFT_OUT = ("agents", "solver/training", "solver/prover/inspector")
COMPILE = "-O3 -msimd128 -fPIC -DNDEBUG -g0 -fno-strict-overflow -ffp-contract=off"
LINK = "-O1 -g0 -sSIDE_MODULE=2 -sWASM_BIGINT"  # Above -O1 needs a newer Binaryen than conda's.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "regicide/wasm"
TOOLS = CACHE / f"emscripten-{PINS['emscripten']}-python-{PINS['python']}-cython-{CYTHON}"


def sources(*patterns: str) -> dict[str, bytes]:
    """The files of the package's folders that match, by their path in the clone."""
    folders = sorted(marker.parent for marker in ROOT.glob("*/__init__.py"))
    paths = (path for top in folders for pattern in patterns for path in top.rglob(pattern))
    named = {path.relative_to(ROOT).as_posix(): path for path in paths}
    return {
        name: named[name].read_bytes().replace(b"\r\n", b"\n")
        for name in sorted(named)
        if not name.startswith(("tests/", *LEFT_OUT))
    }


def fingerprint() -> bytes:
    """Of all that the modules are made from."""
    directives = re.findall(r"compiler_directives=\{[^}]*", (ROOT / "setup.py").read_text("utf-8"))
    return _digest(sources("*.pyx", "*.pxd", "*.h"), directives, PINS, CYTHON, COMPILE, LINK)


def is_fresh() -> bool:
    if not MODULES.exists():
        return False
    with zipfile.ZipFile(MODULES) as archive:
        return archive.comment == fingerprint()


def _digest(*parts: object) -> bytes:
    return hashlib.sha256(repr(parts).encode()).hexdigest().encode()


def _run(*command: str | Path, **options: Any) -> None:
    if not shutil.which(command[0]):
        sys.exit(f"The rebuild needs {command[0]} on the PATH; see docs/developing.md.")
    if subprocess.run(command, check=False, **options).returncode:
        sys.exit(f"The rebuild failed in {Path(command[0]).name}.")


def _install_tools() -> None:
    if not (TOOLS / "bin/emcc").exists():
        wanted = f"emscripten={PINS['emscripten']}", f"python={PINS['python']}", "pip"
        _run("micromamba", "create", "-q", "-y", "-p", TOOLS, "-c", "conda-forge", *wanted)
    if not (TOOLS / "bin/cython").exists():
        _run(TOOLS / "bin/python", "-m", "pip", "install", "-q", f"Cython=={CYTHON}", "setuptools")


def _pyodide_config() -> dict[str, Any]:
    """What `sysconfig` reports in Pyodide."""
    kept = CACHE / f"sysconfig-{PINS['version']}.py"
    if not kept.exists():
        with tempfile.TemporaryDirectory() as scratch:
            _run("npm", "pack", "--silent", f"pyodide@{PINS['version']}", cwd=scratch)
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
                library = package.extractfile("package/python_stdlib.zip")
                assert library is not None
                if (
                    hashlib.sha256(library.read()).hexdigest()
                    != PINS["sha256"]["python_stdlib.zip"]
                ):
                    sys.exit("npm gave a Pyodide that does not have the pinned hash.")
                with zipfile.ZipFile(library) as archive:
                    name = next(n for n in archive.namelist() if n.startswith("_sysconfigdata"))
                    kept.write_bytes(archive.read(name))
    config: dict[str, Any] = runpy.run_path(str(kept))["build_time_vars"]
    return config


def _make_headers(target: Path, config: dict[str, Any]) -> None:
    """This Python's headers, with pyconfig.h rebuilt from Pyodide's values."""
    shutil.copytree(sysconfig.get_path("include"), target, dirs_exist_ok=True)
    header = target / "pyconfig.h"
    names = re.findall(r"^(?:#\s*define|/\* #\s*undef) (\w+)", header.read_text(), re.MULTILINE)
    # sysconfig reports an undefined macro as 0, and omits those that start with an underscore.
    lines = [f"#define {name} {config[name]}" for name in sorted(set(names)) if config.get(name)]
    header.write_text("\n".join(["#pragma once", "#define _GNU_SOURCE 1", *lines, ""]))


def _cythonized(work: Path) -> list[Any]:
    """Run setup.py on a copy of the sources, so that the native build is left as it is."""
    wanted = sources("*.pyx", "*.pxd", "*.h", "__init__.py", "version.py")
    wanted["setup.py"] = (ROOT / "setup.py").read_bytes()
    for path in list(work.rglob("*.*")):
        name = path.relative_to(work).as_posix()
        if path.is_file() and not name.startswith("build/") and name not in wanted:
            path.unlink()
    for name, content in wanted.items():
        path = work / name
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            if name == "setup.py":  # Cython does not notice a change of directives.
                shutil.rmtree(work / "build/c", ignore_errors=True)
    os.chdir(work)
    with mock.patch("setuptools.setup") as setup:
        runpy.run_path("setup.py")
    return list(setup.call_args.kwargs["ext_modules"])


def _compiled(extension: Any, headers: Path) -> bytes:
    code = [Path(source).read_bytes() for source in extension.sources]
    key = _digest(code, sources("*.h"), PINS, COMPILE, LINK).decode()
    module = CACHE / "modules" / f"{key}.so"
    if not module.exists():
        print("Compiling", extension.name, flush=True)
        module.parent.mkdir(exist_ok=True)
        includes = [f"-I{folder}" for folder in (headers, *extension.include_dirs)]
        entry = f"-sEXPORTED_FUNCTIONS=_PyInit_{extension.name.rpartition('.')[2]}"
        _run("emcc", "-c", *COMPILE.split(), *includes, *extension.sources, "-o", "build/module.o")
        _run("emcc", *LINK.split(), entry, "build/module.o", "-o", "build/module.so")
        shutil.copy("build/module.so", module.with_suffix(".part"))
        module.with_suffix(".part").replace(module)
    return module.read_bytes()


def _build() -> None:
    stamp, config, work = fingerprint(), _pyodide_config(), ROOT / "build/wasm"
    extensions = _cythonized(work)
    _make_headers(work / "build/include", config)
    with zipfile.ZipFile(work / "build/modules.zip", "w") as archive:
        archive.comment = stamp
        for extension in extensions:
            name = extension.name.replace(".", "/") + config["EXT_SUFFIX"]
            module = _compiled(extension, work / "build/include")
            archive.writestr(zipfile.ZipInfo(name), module, zipfile.ZIP_DEFLATED, 9)
    (work / "build/modules.zip").replace(MODULES)
    print(f"Wrote {MODULES.relative_to(ROOT)}, with {len(extensions)} modules.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the solver's WebAssembly modules.")
    parser.add_argument("--check", action="store_true", help="only fail if they are stale")
    checking = parser.parse_args().check
    if is_fresh():
        print("The WebAssembly modules are up to date.")
    elif checking:
        sys.exit("The WebAssembly modules are stale. Rebuild them: python web/wasm/build.py")
    elif Path(sys.prefix).resolve() == TOOLS.resolve():
        _build()
    else:  # The headers must be those of Pyodide's version of Python.
        _install_tools()
        path = f"{TOOLS / 'bin'}{os.pathsep}{os.environ['PATH']}"
        _run(TOOLS / "bin/python", "-I", __file__, env={**os.environ, "PATH": path})


if __name__ == "__main__":
    main()

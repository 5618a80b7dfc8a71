"""Maps the top-level folders into one package, and compiles their Cython modules."""

import os
import platform
import runpy
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

FOLDERS = {
    "regicide": "package",
    "regicide.agents": "agents",
    "regicide.api": "api",
    "regicide.cli": "cli",
    "regicide.engine": "engine",
    "regicide.games": "games",
    "regicide.puzzles": "puzzles",
    "regicide.solver": "solver",
    "regicide.web": "web",
}
STAGE = Path("build/cython")
SANITIZE = os.environ.get("REGICIDE_SANITIZE")  # Such as "address,undefined" or "thread".
SANITIZERS = [f"-fsanitize={SANITIZE}", "-fno-sanitize-recover=all"] if SANITIZE else []


def packages() -> dict[str, Path]:
    return {
        ".".join([name, *marker.parent.relative_to(folder).parts]): marker.parent
        for name, folder in FOLDERS.items()
        for marker in sorted(Path(folder).rglob("__init__.py"))
    }


def stage_sources() -> None:
    """Cython ignores `package_dir`, so `cimport` needs its sources laid out as installed."""
    shutil.rmtree(STAGE, ignore_errors=True)
    for name, folder in packages().items():
        target = STAGE.joinpath(*name.split("."))
        target.mkdir(parents=True, exist_ok=True)
        (target / "__init__.py").touch()
        for source in (*folder.glob("*.pxd"), *folder.glob("*.pyx")):
            shutil.copy2(source, target)


def compiler_flags() -> list[str]:
    if sys.platform == "win32":
        return ["/O2"]
    # No fused multiply-add, so that training gives the same weights on every processor.
    flags = ["-ffp-contract=off"]
    flags += ["-O1", "-g1", "-fno-wrapv", *SANITIZERS] if SANITIZERS else ["-O3", "-g0"]
    if platform.machine() == "x86_64" and "arm64" not in os.environ.get("ARCHFLAGS", ""):
        flags.append("-mpopcnt")  # In every x86-64 since 2008; AVX2 is chosen at run time.
    return flags


def extensions() -> list[Extension]:
    headers = sorted(path for folder in packages().values() for path in folder.glob("*.h"))
    return [
        Extension(
            f"{name}.{source.stem}",
            [STAGE.joinpath(*name.split("."), source.name).as_posix()],
            include_dirs=sorted({header.parent.as_posix() for header in headers}),
            depends=[header.as_posix() for header in headers],
            extra_compile_args=compiler_flags(),
            extra_link_args=SANITIZERS,
        )
        for name, folder in packages().items()
        for source in sorted(folder.glob("*.pyx"))
    ]


stage_sources()
setup(
    version=runpy.run_path("engine/version.py")["VERSION"],
    packages=list(packages()),
    package_dir=FOLDERS,
    package_data={
        "": ["py.typed", "*.pyi", "*.toml", "schemas/*", "templates/*", "weights/*"],
        "regicide.web": ["app/*", "solver/*", "pyodide.json", "wasm/modules.zip"],
    },
    include_package_data=False,
    options={"build_ext": {"parallel": os.cpu_count() or 1}},
    ext_modules=cythonize(
        extensions(),
        build_dir="build/c",
        include_path=[str(STAGE)],
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
)

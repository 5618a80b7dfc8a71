"""A solver for the card game Regicide. Every public name is an attribute of this module.

api/names.pyi lists them. Each is imported on first use, so that the command starts quickly.
"""

import sys as _sys
from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from .api import homes as _homes
from .api.old_paths import OldPaths as _OldPaths
from .engine.version import VERSION as _VERSION

__version__ = _VERSION
_sys.meta_path.append(_OldPaths())

if TYPE_CHECKING:
    from .api.names import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return sorted(_homes())
        if name not in _homes():
            raise AttributeError(f"module 'regicide' has no attribute {name!r}")
        globals()[name] = getattr(_import_module(_homes()[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*_homes(), "__version__"]

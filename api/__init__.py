"""The public surface: where each public name lives, and the module paths of older releases."""

import os
import re
from functools import cache


@cache
def homes() -> dict[str, str]:
    """The module of each name in names.pyi."""
    with open(os.path.join(os.path.dirname(__file__), "names.pyi"), encoding="utf-8") as file:
        imports = re.findall(r"^from \.(\S+) import \(?\s*(\w+)", file.read(), re.MULTILINE)
    return {name: f"regicide{module}" for module, name in imports}

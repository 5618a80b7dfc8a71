"""The reference figures in tests/data."""

import json
from pathlib import Path


def reference(name):
    return json.loads((Path(__file__).parent / "data" / f"{name}.json").read_text("utf-8"))

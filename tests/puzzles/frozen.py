"""What a frozen edition may lean on: the rules and the shuffle, which no release changes."""

import re
from pathlib import Path

RULES = {
    *(
        f"engine.core.{name}"
        for name in ("bitboard", "board", "makemove", "movegen", "position", "rng")
    ),
    *("engine.base", "engine.cards", "engine.pool.moves", "engine.pool.state"),
    *("engine.official.moves", "engine.official.options", "engine.official.state"),
}


def imported_by(package):
    """The project's modules outside an edition's folder that its sources import."""
    files = [path for path in Path(package.__file__).parent.glob("*.p*") if path.suffix != ".pyc"]
    source = "".join(path.read_text("utf-8") for path in files if path.suffix != ".pyd")
    return set(
        re.findall(r"^ *(?:from|c?import) (?:\.\.+|regicide\.?)([\w.]*)", source, re.MULTILINE)
    )

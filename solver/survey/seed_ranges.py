"""Ranges of numbered seeds."""

from ...engine.errors import OptionError, quoted
from ...engine.seeds import MAX_SEED

MAX_SEEDS = 10**12


def checked_seeds(seeds: object) -> range:
    if not isinstance(seeds, range) or seeds.step != 1:
        raise OptionError(f"seeds must be a range with no step, not {quoted(seeds)}")
    if seeds and not 0 <= seeds.start < seeds.stop <= MAX_SEED + 1:
        raise OptionError(f"seeds must lie from 0 to {MAX_SEED}")
    if seeds.stop - seeds.start > MAX_SEEDS:
        raise OptionError(f"a range holds at most {MAX_SEEDS:,} seeds; give a shorter one")
    return seeds


def range_text(seeds: range) -> str:
    """As commands take it: both ends included."""
    return f"{seeds.start}..{seeds.stop - 1}"

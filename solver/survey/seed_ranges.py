"""Ranges of numbered seeds."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain

from ...engine.errors import OptionError, quoted
from ...engine.seeds import MAX_SEED

MAX_SEEDS = 10**12
_MOST_SHOWN = 5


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


def ranges_text(ranges: list[range]) -> str:
    """Such as ` (seeds 0..9, 20..29)`, to follow a count; empty if there are none."""
    shown = [*map(range_text, ranges[:_MOST_SHOWN]), *["and more"] * (len(ranges) > _MOST_SHOWN)]
    return f" (seeds {', '.join(shown)})" if shown else ""


def uncovered(seeds: range, ranges: list[range]) -> Iterator[int]:
    """The seeds that are in none of `ranges`, which are in order and lie within `seeds`."""
    starts = [seeds.start, *(done.stop for done in ranges)]
    stops = [*(done.start for done in ranges), seeds.stop]
    return chain.from_iterable(map(range, starts, stops))


def cover(ranges: list[range], seed: int) -> None:
    """Add a new seed to ranges that are in order, with gaps between them."""
    place = bisect_right(ranges, seed, key=lambda seeds: seeds.start)
    first, last, joined = place, place, range(seed, seed + 1)
    if place and (before := ranges[place - 1]).stop >= seed:
        if before.stop > seed:
            raise OptionError(f"seed {seed} is given twice; files must not overlap")
        first, joined = place - 1, range(before.start, seed + 1)
    if place < len(ranges) and ranges[place].start == seed + 1:
        last, joined = place + 1, range(joined.start, ranges[place].stop)
    ranges[first:last] = [joined]

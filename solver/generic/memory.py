"""How many states fit in the memory limit, estimated from the sizes of a sample."""

import sys
from collections.abc import Iterable
from itertools import zip_longest

_ENTRY_BYTES = 320  # What a table and its queue take for a state, at their fullest.
_SAMPLE_EVERY = 2_048
_DEEPEST = 8


class MemoryEstimate:
    """`states` is how many may be kept. Show it each new state."""

    def __init__(self, megabytes: int) -> None:
        self._bytes = megabytes << 20
        self._seen = self._samples = self._sampled_bytes = 0
        self.states = self._bytes // _ENTRY_BYTES

    def note(self, parent: object, child: object) -> None:
        self._seen += 1
        if not self._seen % _SAMPLE_EVERY or not self._seen & (self._seen - 1):
            self._samples += 1
            self._sampled_bytes += _new_bytes(child, parent, _DEEPEST)
            self.states = self._bytes // (_ENTRY_BYTES + self._sampled_bytes // self._samples)


def _new_bytes(new: object, old: object, depth: int) -> int:
    """The size of `new`, less the parts that it shares with `old`."""
    if new is old or new is None or not depth:
        return 0
    pairs = zip_longest(_parts(new), _parts(old))
    return sys.getsizeof(new) + sum(_new_bytes(part, was, depth - 1) for part, was in pairs)


def _parts(thing: object) -> Iterable[object]:
    if isinstance(thing, tuple | list | set | frozenset):
        return thing
    return thing.values() if isinstance(thing, dict) else [object.__getstate__(thing)]

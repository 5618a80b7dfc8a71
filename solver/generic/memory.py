"""How many states fit in the memory limit, estimated from the sizes of a sample."""

import gc
import sys
from enum import Enum

_ENTRY_BYTES = 320  # What a table and its queue take for a state, at their fullest.
_SAMPLE_EVERY = 2_048
_ALIGNMENT = 16
_SHARED = (type, type(None), bool, type(sys), type(lambda: 0), Enum)  # No state owns one of these.
_MOST_PARTS = 100_000


class MemoryEstimate:
    """`states` is how many may be kept in `size` bytes, each taking `state_size` itself."""

    def __init__(self, megabytes: int) -> None:
        self.size, self.state_size = megabytes << 20, 0
        self.states = self.size // _ENTRY_BYTES
        self._seen = self._samples = self._sampled_bytes = 0

    def note(self, parent: object, child: object) -> None:
        """For a search that shows it each new state."""
        self._seen += 1
        if not self._seen % _SAMPLE_EVERY or not self._seen & (self._seen - 1):
            self.sample(parent, child)

    def sample(self, parent: object, child: object) -> None:
        shared = _parts(parent, {})
        self._samples += 1
        self._sampled_bytes += sum(map(_size, _parts(child, shared).values()))
        self.state_size = self._sampled_bytes // self._samples
        self.states = self.size // (_ENTRY_BYTES + self.state_size)


def _parts(state: object, shared: dict[int, object]) -> dict[int, object]:
    """A state and all that it holds, by identity, but for what is `shared`."""
    parts: dict[int, object] = {}
    waiting = [state]
    while waiting and len(parts) < _MOST_PARTS:
        part = waiting.pop()
        if not (id(part) in parts or id(part) in shared or isinstance(part, _SHARED)):
            parts[id(part)] = part
            waiting += gc.get_referents(part)
    return parts


def _size(part: object) -> int:
    if type(part) is int and -5 <= part <= 256:  # Python keeps one of each.
        return 0
    size = sys.getsizeof(part)
    if type(part).__dictoffset__:  # Its attributes lie in a block that is not counted in that.
        size += 24 + 8 * len(gc.get_referents(part))
    return size + -size % _ALIGNMENT

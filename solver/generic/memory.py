"""How many states fit in the memory limit, judged from the sizes of a sample."""

import gc
import sys
from types import FunctionType, ModuleType

_ENTRY_BYTES = 320  # What a table and its queue take for a state, at their fullest.
_MOST_PARTS = 100_000
_SAMPLE_EVERY = 2_048


class MemoryEstimate:
    """`states` is how many may be kept. Show it each new state."""

    def __init__(self, megabytes: int, root: object) -> None:
        self._bytes = megabytes << 20
        self._shared = _parts(root, {})
        self._seen = self._samples = self._sampled_bytes = 0
        self.states = self._bytes // _ENTRY_BYTES

    def note(self, parent: object, child: object) -> None:
        self._seen += 1
        if self._seen % _SAMPLE_EVERY and self._seen & (self._seen - 1):
            return
        inherited = _parts(parent, self._shared)
        parts = _parts(child, self._shared)
        self._samples += 1
        self._sampled_bytes += sum(
            sys.getsizeof(part) + 16 for key, part in parts.items() if key not in inherited
        )
        self.states = self._bytes // (_ENTRY_BYTES + self._sampled_bytes // self._samples)


def _parts(whole: object, besides: dict[int, object]) -> dict[int, object]:
    """The objects that `whole` holds, by identity, leaving out code."""
    found: dict[int, object] = {}
    waiting = [whole]
    while waiting and len(found) < _MOST_PARTS:
        part = waiting.pop()
        is_code = isinstance(part, type | ModuleType | FunctionType)
        if not is_code and id(part) not in found and id(part) not in besides:
            found[id(part)] = part
            waiting += gc.get_referents(part)
    return found

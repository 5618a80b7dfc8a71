"""An executor on many machines, by Dask distributed."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

from ...engine.errors import OptionError, quoted
from ...engine.version import VERSION
from .executor import Chunk, run_chunk

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 1


class Cluster:
    """Dask itself hands the chunks of a dead worker to the others, and waits if there are none."""

    chunk_seconds = 0.5

    def __init__(self, function: Callable[[Any], Any], address: str) -> None:
        if not isinstance(address, str) or not address.strip():
            raise _not_an_address(address)
        try:
            self._dask: Any = import_module("distributed")
        except ImportError:
            message = "a scheduler needs Dask: pip install 'dask[distributed]'"
            raise OptionError(message) from None
        try:
            self._client = self._dask.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except ValueError:
            raise _not_an_address(address) from None
        except (OSError, RuntimeError):
            raise ConnectionError(f"no Dask scheduler answers at {quoted(address)}") from None
        self._function = function
        self._futures: set[Any] = set()
        self._threads = 0
        self._counted_at = -float("inf")

    def capacity(self) -> int:
        """Two chunks a thread, so that none waits for the network. Workers may come and go."""
        if time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
            self._threads = sum(self._ask(self._client.nthreads).values())
            self._counted_at = time.monotonic()
        return 2 * max(self._threads, 1)

    def submit(self, start: int, items: Sequence[Any]) -> None:
        task = (_run_checked, VERSION, self._function, start, items)
        self._futures.add(self._ask(lambda: self._client.submit(*task, pure=False)))

    def finished(self, wait: bool) -> list[Chunk]:
        if wait:
            self._ask(self._wait)
        done = {future for future in self._futures if future.done()}
        self._futures -= done
        return [self._ask(future.result) for future in done]

    def close(self) -> None:
        with suppress(OSError):
            self._client.close()

    def _wait(self) -> None:
        with suppress(TimeoutError), self._client.as_current():
            self._dask.wait(self._futures, _RECOUNT_SECONDS, return_when="FIRST_COMPLETED")

    def _ask(self, call: Callable[[], Any]) -> Any:
        try:
            return call()
        except OptionError:
            raise
        except Exception as error:  # Dask's own errors have no common base.
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            raise ConnectionError(f"the Dask cluster failed ({cause})") from error


def _run_checked(
    version: str, function: Callable[[Any], Any], start: int, items: Sequence[Any]
) -> Chunk:
    if version != VERSION:
        raise OptionError(
            f"a Dask worker runs regicide-solver {VERSION}, and this is {version}; "
            "install the same version on every machine"
        )
    return run_chunk(function, start, items)


def _not_an_address(given: object) -> OptionError:
    return OptionError(f"scheduler must be an address like tcp://HOST:8786, not {quoted(given)}")

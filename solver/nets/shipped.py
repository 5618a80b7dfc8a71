"""The nets that come with the package."""

from functools import cache
from pathlib import Path

from .network import Net
from .small_net import SmallNet


@cache
def load_net(name: str) -> Net:
    return Net(_weights(name))


@cache
def load_small_net(name: str) -> SmallNet:
    return SmallNet(_weights(name))


def win_net(players: int) -> Net:
    return load_net("win-solo" if players == 1 else "win-team")


def _weights(name: str) -> bytes:
    return (Path(__file__).parent / "weights" / f"{name}.bin").read_bytes()

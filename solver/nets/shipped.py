"""The nets that come with the package."""

from functools import cache
from pathlib import Path

from .network import Net


@cache
def load_net(name: str) -> Net:
    return Net((Path(__file__).parent / "weights" / f"{name}.bin").read_bytes())


def win_net(players: int) -> Net:
    return load_net("win-solo" if players == 1 else "win-team")

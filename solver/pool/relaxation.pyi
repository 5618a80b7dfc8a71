from collections.abc import Callable
from typing import final

from ...engine.pool.team import Team

ANY_TURNS: int

@final
class PoolRelaxation:
    def __new__(cls, megabytes: int) -> PoolRelaxation: ...
    def pursue(
        self,
        team: Team,
        most_damage: int,
        queen_from: int,
        jack_from: int,
        spend: Callable[[int], object],
    ) -> None: ...
    def allows(self, team: Team, missing: int, turns: int) -> bool: ...
    def fewest_turns(self, team: Team, missing: int) -> int: ...

"""Environments for training agents: Gymnasium for solo play, and PettingZoo for teams."""

try:
    import gymnasium as _gymnasium

    from .solo import SoloEnv
    from .team import TeamEnv
except ModuleNotFoundError as error:
    _advice = f"regicide.agents needs {error.name}: pip install 'regicide-solver[agents]'"
    raise ModuleNotFoundError(_advice, name=error.name) from None

__all__ = ["SoloEnv", "TeamEnv"]

_gymnasium.register("Regicide-v0", f"{__name__}:SoloEnv")

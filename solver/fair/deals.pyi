from typing_extensions import disjoint_base

from ...engine.hidden.view import View

@disjoint_base
class Deals:
    def __init__(self, view: View) -> None: ...
    @property
    def nodes(self) -> int: ...

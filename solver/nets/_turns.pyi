from typing import final

from regicide.solver.nets._net import Net
from regicide.solver.nets._payments import Payments

@final
class TurnLister:
    def __init__(self, net: Net, payments: Payments, margin: int) -> None: ...

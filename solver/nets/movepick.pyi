from typing import final

from .network import Net
from .payments import Payments

@final
class MovePicker:
    def __init__(self, net: Net, payments: Payments, margin: int, telling: int = ...) -> None: ...

from typing import Literal

from typing_extensions import TypedDict


class PriceInfo(TypedDict):
    kind: Literal["unknown", "free", "paid"]
    min: float | None
    max: float | None
    currency: str | None
    note: str | None

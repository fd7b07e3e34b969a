from typing import Literal

from typing_extensions import TypedDict

from events.models import Price


class PriceInfo(TypedDict):
    kind: Literal["unknown", "free", "paid"]
    min: float | None
    max: float | None
    currency: str | None
    note: str | None


def kind_of_price(said: str, lowest: object, highest: object) -> str:
    """An amount says that it is paid."""
    return Price.PAID if said == Price.UNKNOWN and (lowest or highest) else said

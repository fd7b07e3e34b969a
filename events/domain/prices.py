from typing import Literal

from typing_extensions import TypedDict

from events.models import Event, Price
from eventsite.models import SiteSettings


class PriceInfo(TypedDict):
    kind: Literal["unknown", "free", "paid"]
    min: float | None
    max: float | None
    currency: str | None
    note: str | None


def kind_of_price(said: str, lowest: object, highest: object) -> str:
    """An amount says that it is paid."""
    return Price.PAID if said == Price.UNKNOWN and (lowest or highest) else said


def lacks_currency(event: Event) -> bool:
    return not event.currency and (event.price_min is not None or event.price_max is not None)


def currency_of(event: Event) -> str:
    """The one to show: its own, or for a bare amount the site's. That is never stored, so exports leave it out."""
    return SiteSettings.load().currency if lacks_currency(event) else event.currency


def announce_default_currency() -> None:
    """Write the events that show the site's currency again, unchanged, so that the change log tells their followers."""
    Event.objects.filter(currency="").exclude(price_min=None, price_max=None).update(currency="")

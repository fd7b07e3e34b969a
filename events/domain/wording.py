"""An event's dates, place and price in the words that visitors read, on pages and in calendars."""

from decimal import Decimal

from django.utils.formats import date_format, number_format, time_format
from django.utils.translation import gettext as _

from events import places
from events.models import Attendance, Event, Price, Venue
from events.span import Span

DAY, CLOCK = "D j M Y", "H:i"
CURRENCY_SIGNS = {"GBP": "£", "EUR": "€", "USD": "$", "CAD": "CA$", "AUD": "A$", "NZD": "NZ$", "JPY": "¥", "INR": "₹"}

Amount = Decimal | float | None


def describe_span(span: Span) -> str:
    """Such as "Tue 5 Mar 2030, 19:30–21:00", by the clock in the event's own zone."""
    start = date_format(span.start_date, DAY)
    if span.start_time is not None:
        start += f", {time_format(span.start_time, CLOCK)}"
    end = [] if span.end_time is None else [time_format(span.end_time, CLOCK)]
    if span.end_date and span.last_date != span.start_date:
        return f"{start} – {', '.join([date_format(span.end_date, DAY), *end])}"
    return "–".join([start, *end])


def address_parts(event: Event, venue: Venue | None) -> list[str]:
    """From the street to the country, without the venue's name."""
    place = event.town_at(venue)
    town = f"{place.city} {venue.postcode if venue else ''}".strip()
    street = venue.street if venue else ""
    parts = [street, town, place.region, place.country and places.country_name(place.country)]
    return list(dict.fromkeys(filter(None, parts)))


def describe_place(event: Event, venue: Venue | None) -> str:
    """One line, which a map can look up."""
    if event.attendance == Attendance.ONLINE:
        return _("Online")
    name = venue.name if venue else event.place_note
    return ", ".join(filter(None, [name, *address_parts(event, venue)]))


def describe_price(kind: str, lowest: Amount, highest: Amount, currency: str | None) -> str:
    """Such as "Free" or "£8–£12.50". Empty if there is no amount to give."""
    if kind == Price.FREE:
        return _("Free")
    if lowest is None:
        return "" if highest is None else _("Up to %s") % _money(highest, currency)
    return "–".join(_money(amount, currency) for amount in dict.fromkeys([lowest, highest]) if amount is not None)


def _money(amount: Decimal | float, currency: str | None) -> str:
    number = number_format(amount, decimal_pos=2 if amount % 1 else 0, force_grouping=True)
    return CURRENCY_SIGNS.get(currency, f"{currency}\N{NO-BREAK SPACE}") + number if currency else number

"""An event's dates, place and price in the words that visitors read, on pages and in calendars."""

from datetime import date
from decimal import Decimal
from functools import cache
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import format_date, get_timezone_location
from babel.numbers import format_currency, format_decimal, get_currency_symbol
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from events import places
from events.models import Attendance, Event, Price, Venue
from events.span import Span

ENGLISH_DAY = "EEE d MMM y"  # CLDR's English puts the month first, as only America does.

Amount = Decimal | float | None


@cache
def _locale_of(language: str) -> Locale:
    return Locale.parse(language, sep="-")


def _locale(language: str | None) -> Locale:
    return _locale_of(language or get_language() or settings.LANGUAGE_CODE)


def describe_day(day: date, language: str | None = None) -> str:
    """Such as "Tue 5 Mar 2030". Here and below, the language is the active one unless it is given."""
    locale = _locale(language)
    if locale.language == "en":
        return format_date(day, ENGLISH_DAY, "en")
    return format_date(day, locale.datetime_skeletons["yMMMEd"], locale)


def describe_span(span: Span, language: str | None = None) -> str:
    """Such as "Tue 5 Mar 2030, 19:30–21:00", by the clock in the event's own zone."""
    start = describe_day(span.start_date, language)
    if span.start_time is not None:
        start += f", {span.start_time:%H:%M}"
    end = [] if span.end_time is None else [f"{span.end_time:%H:%M}"]
    if span.end_date and span.last_date != span.start_date:
        return f"{start} – {', '.join([describe_day(span.end_date, language), *end])}"
    return "–".join([start, *end])


def describe_country(code: str) -> str:
    """The gazetteer's English is what the search and the exports use."""
    locale = _locale(None)
    return (locale.language != "en" and locale.territories.get(code)) or places.country_name(code)


def describe_language(code: str) -> str:
    return str(_locale(None).languages.get(code, code))


def describe_zone(zone: ZoneInfo) -> str:
    """The city that it is named after."""
    locale, city = _locale(None), zone.key.rpartition("/")[2].replace("_", " ")
    is_a_city = "/" in zone.key and not zone.key.startswith("Etc/")
    return get_timezone_location(zone, locale, return_city=True) if is_a_city and locale.language != "en" else city


def address_parts(event: Event, venue: Venue | None) -> list[str]:
    """From the street to the country, without the venue's name."""
    place = event.town_at(venue)
    town = f"{place.city} {venue.postcode if venue else ''}".strip()
    street = venue.street if venue else ""
    parts = [street, town, place.region, place.country and describe_country(place.country)]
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
        return "" if highest is None else _("Up to %s") % describe_money(highest, currency)
    amounts = [amount for amount in dict.fromkeys([lowest, highest]) if amount is not None]
    return "–".join(describe_money(amount, currency) for amount in amounts)


def describe_money(amount: Decimal | float, currency: str | None, language: str | None = None) -> str:
    """A whole amount has no decimals."""
    locale, decimals = _locale(language), ".00" if amount % 1 else ""
    if not currency:
        return format_decimal(amount, f"#,##0{decimals}", locale)
    pattern = locale.currency_formats["standard"].pattern.replace(".00", decimals)
    if get_currency_symbol(currency, locale)[-1].isalpha():  # "CHF 5", but "£5".
        pattern = pattern.replace("¤#", "¤\N{NO-BREAK SPACE}#")
    return format_currency(amount, currency, pattern, locale, currency_digits=False)

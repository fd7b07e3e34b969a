"""Rows and search conditions as phrases."""

import re
from datetime import date, datetime, time, timedelta

from chat.builtin.history import Row
from chat.builtin.reading.when.calendar import Days
from chat.builtin.request import Arguments
from events.places import country_name, find_country
from events.span import Span
from events.wording import describe_price, describe_span

_MARKDOWN = re.compile(r"[\\`*_\[\]<>~|]|&(?=#?\w+;)|^[#+-]")
_TAKES_THE = ("United ", "Netherlands", "Philippines", "Czech Republic", "Dominican Republic", "Bahamas")
_WEEKDAYS = {f"{day:%a}".lower(): f"{day:%A}s" for day in Days.week_of(date.min).each()}


def plain(text: str) -> str:
    """Text that Markdown will leave as it is."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))


def link(text: str, url: str) -> str:
    address = re.sub(r"[\\()<>]", r"\\\g<0>", url)
    return f"[{plain(text)}]({address})"


def joined(items: list[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def when(row: Row) -> str:
    """By the clock where the event is."""
    start, end = (datetime.fromisoformat(text) if text else None for text in (row["start"], row["end"]))
    if not start:
        return "no date yet"
    start_time, end_time = (None, None) if row["all_day"] else (start.time(), end and end.time())
    return describe_span(Span(start.date(), start_time, end and end.date(), end_time))


def where(row: Row) -> str:
    if row.get("attendance") == "online":
        return "online"
    place = plain(
        ", ".join(filter(None, [row["venue"], row["locality"] or (row["country"] and country_name(row["country"]))]))
    )
    return joined([*filter(None, [place]), *(["online"] if row.get("attendance") == "both" else [])])


def price(row: Row) -> str:
    info = row["price"]
    return describe_price(info["kind"], info["min"], info["max"], info["currency"])


def warnings(row: Row) -> list[str]:
    return [*([row["status"]] if row["status"] != "scheduled" else []), *(["sold out"] if row["sold_out"] else [])]


def events_like(arguments: Arguments, today: date, *, count: int = 0) -> str:
    """Such as "free Jazz events in Leeds tomorrow"."""
    parts = [
        {True: "free", False: "paid", None: ""}[arguments.get("free")],
        {True: "online", False: "in-person", None: ""}[arguments.get("online")],
        plain(" ".join(arguments.get("tags", ()))),
        plain(joined(arguments.get("any_tags", []), "or")),
        "event" if count == 1 else "events",
        _words(arguments.get("search", "")),
        *(
            phrase.format(plain(str(arguments[name])))
            for name, phrase in [("age", "for age {}"), ("organiser", "by {}"), ("language", "in the language “{}”")]
            if name in arguments
        ),
        _place(arguments),
        _days(arguments, today),
        f"on {joined([_WEEKDAYS[day] for day in arguments['weekdays']])}" if "weekdays" in arguments else "",
        _hours(arguments),
    ]
    return " ".join(filter(None, parts))


def _words(search: str) -> str:
    pieces = re.findall(r'-?"[^"]*"|\S+', search)
    wanted = " ".join(piece.strip('"') for piece in pieces if not piece.startswith("-")).split(" OR ")
    unwanted = [piece.strip('-"') for piece in pieces if piece.startswith("-")]
    return " ".join(
        f"{lead_in} {joined([f'“{plain(text)}”' for text in texts], 'or')}"
        for lead_in, texts in [("about", wanted), ("that don’t mention", unwanted)]
        if any(texts)
    )


def _place(arguments: Arguments) -> str:
    parts = []
    if venue := arguments.get("venue"):
        parts.append(f"at {venue}")
    if near := arguments.get("near"):
        centre = near if any(map(str.isalpha, near)) else "you"
        radius = arguments.get("radius_km")
        parts.append(f"within {float(radius):g} km of {centre}" if radius else f"near {centre}")
    area = arguments.get("country", "")
    area = country_name(code) if (code := find_country(area)) else area
    if names := [*filter(None, [arguments.get("locality"), f"the {area}" if area.startswith(_TAKES_THE) else area])]:
        parts.append(f"in {', '.join(names)}")
    return plain(" ".join(parts))


def _days(arguments: Arguments, today: date) -> str:
    first, last = (
        date.fromisoformat(str(day)) if (day := arguments.get(name)) else None for name in ("date_from", "date_to")
    )

    def named(day: date) -> str:
        year = "" if day.year == today.year else f" {day.year}"
        return {0: "today", 1: "tomorrow"}.get((day - today).days) or f"{day:%A} {day.day} {day:%B}{year}"

    if not last:
        return f"from {named(first)}" if first else ""
    first = first or min(today, last)
    if first == last:
        return named(last) if today <= last <= today + timedelta(days=1) else f"on {named(last)}"
    sunday = Days.week_of(today).last
    if last == sunday and first >= today:
        if first >= sunday - timedelta(days=1):
            return "this weekend"
        if first == today:
            return "this week"
    for name, whole in [
        (f"{last:%B %Y}", Days.months(last.year, last.month)),
        (last.year, Days.months(last.year, 1, 12)),
    ]:
        if last == whole.last and (first == whole.first or whole.first < first == today):
            return f"in {name}"
    return f"from {named(first)} to {named(last)}"


def _hours(arguments: Arguments) -> str:
    earliest, latest = (
        f"{time.fromisoformat(str(clock)):%H:%M}" if (clock := arguments.get(name)) else None
        for name in ("time_from", "time_to")
    )
    if earliest and latest:
        return f"starting between {earliest} and {latest}"
    return f"starting at {earliest} or later" if earliest else f"starting by {latest}" if latest else ""

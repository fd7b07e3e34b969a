"""Rows and search conditions as phrases."""

from datetime import date, datetime, time, timedelta

from django.utils.text import get_text_list

from chat.builtin.history import Row
from chat.builtin.reading.qualifiers import LANGUAGES
from chat.builtin.reading.when.calendar import Days
from chat.builtin.reading.when.hours import PARTS_OF_THE_DAY
from chat.builtin.request import Arguments
from chat.core.markdown import escape
from chat.tools.conditions import CONDITIONS, choices_in, quoted
from events.domain.wording import describe_price, describe_span
from events.places import country_name, find_country
from events.span import Span

_TAKES_THE = ("United ", "Netherlands", "Philippines", "Czech Republic", "Dominican Republic", "Bahamas")
_WEEKDAYS = {f"{day:%a}".lower(): f"{day:%A}s" for day in Days.week_of(date.min).each()}


def joined(items: list[str], word: str = "and") -> str:
    return str(get_text_list([*items], word))


def when(row: Row) -> str:
    """By the clock where the event is."""
    start, end = (datetime.fromisoformat(text) if text else None for text in (row["start"], row["end"]))
    if not start:
        return "no date yet"
    start_time, end_time = (None, None) if row["all_day"] else (start.time(), end.time() if end else None)
    return describe_span(Span(start.date(), start_time, end and end.date(), end_time))


def day_of(row: Row, today: date) -> str:
    start, end = (datetime.fromisoformat(row[name] or row["start"]) for name in ("start", "end"))

    def named(day: datetime) -> str:
        return f"{day:%a} {day.day} {day:%b}{'' if day.year == today.year else f' {day.year}'}"

    if start.date() < today < end.date():
        return f"until {named(end)}"
    if end - start >= timedelta(days=1):
        return f"{named(start)} – {named(end)}"
    return named(start) if row["all_day"] else f"{named(start)}, {start:%H:%M}"


def town(row: Row) -> str:
    if row["attendance"] == "online":
        return "online"
    return escape(row["locality"] or country_name(row["country"] or ""))


def where(row: Row) -> str:
    if row["attendance"] == "online":
        return "online"
    place = ", ".join(filter(None, [escape(row["venue"] or ""), town(row)]))
    return " and ".join(filter(None, [place, "online" if row["attendance"] == "both" else ""]))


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
        escape(joined(arguments.get("tags", []))),
        escape(joined(arguments.get("any_tags", []), "or")),
        "event" if count == 1 else "events",
        _words(arguments.get("search", "")),
        *(
            phrase.format(escape(str(arguments[name])))
            for name, phrase in [("age", "open to age {}"), ("organiser", "by {}")]
            if name in arguments
        ),
        _language(arguments.get("language")),
        _place(arguments),
        _days(arguments, today),
        _weekdays(arguments.get("weekdays", [])),
        _hours(arguments),
    ]
    return " ".join(filter(None, parts)).replace("today in the", "this").replace("tomorrow in the", "tomorrow")


def _words(search: str) -> str:
    choices = choices_in(search)
    unwanted = [term for term, *_ in choices if term.startswith("-")]
    plain = [term.strip('"') for term, *others in choices if not others and term not in unwanted]
    wanted = [*([[" ".join(plain)]] if plain else []), *(choice for choice in choices if len(choice) > 1)]
    lead_in = "matching" if search.startswith('"') else "about"
    about = f"{lead_in} {' and '.join(map(quoted, wanted))}"
    parts = [about if wanted else "", f"that don’t mention {quoted(unwanted)}" if unwanted else ""]
    return escape(" ".join(filter(None, parts)))


def _language(code: str | None) -> str:
    names = (name.title() for name, known in LANGUAGES.items() if known == code)
    return f"in {next(names, escape(code))}" if code else ""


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
    return escape(" ".join(parts))


def _days(arguments: Arguments, today: date) -> str:
    first, last = (
        date.fromisoformat(str(day)) if (day := arguments.get(name)) else None for name in ("date_from", "date_to")
    )

    def named(day: date) -> str:
        year = "" if day.year == today.year else f" {day.year}"
        return {0: "today", 1: "tomorrow"}.get((day - today).days) or f"{day:%A} {day.day} {day:%B}{year}"

    if not last:
        return f"from {named(first)}" if first else ""
    if not first and last < today:
        return "before today" if last == today - timedelta(days=1) else f"up to {named(last)}"
    first = first or today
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


def _weekdays(days: list[str]) -> str:
    names = {"mon tue wed thu fri": "weekdays", "sat sun": "weekends"}.get(" ".join(days))
    return f"on {names or joined([_WEEKDAYS[day] for day in days])}" if days else ""


def _hours(arguments: Arguments) -> str:
    hours = tuple(time.fromisoformat(arguments[name]) if name in arguments else None for name in CONDITIONS["hours"])
    for name in ("morning", "afternoon", "evening"):
        if hours == PARTS_OF_THE_DAY[name]:
            return f"in the {name}"
    earliest, latest = (f"{clock:%H:%M}" if clock else None for clock in hours)
    if earliest and latest:
        return f"starting between {earliest} and {latest}"
    return f"starting at {earliest} or later" if earliest else f"starting by {latest}" if latest else ""

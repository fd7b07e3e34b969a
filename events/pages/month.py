"""A month of events: a grid, which the style sheet turns into an agenda on a phone."""

from calendar import Calendar, monthrange
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from events.domain.dates import page_path
from events.domain.wording import describe_day
from events.models import Event
from events.pages.addresses import Address
from events.pages.cards import cards
from events.pages.filters import Filters, Link
from events.pages.finder import Context, find, finder_page
from events.search import Day, Entry, SearchQuery, by_day, search
from events.span import EARLIEST_DATE, LATEST_DATE, ONE_DAY, zone_named

ENTRIES_A_DAY = 4
LONG_RUNS = 12
NO_DAY = Day([], 0, 0, 0)


class Cell(NamedTuple):
    """Its texts are made here, since a template takes several times as long over each."""

    day: str
    number: str
    name: str
    is_today: bool
    entries: list[dict[str, Any]]
    more: Link | None


@require_safe
def event_month(request: HttpRequest, month: str = "") -> HttpResponse:
    return finder_page(request, Filters(request.GET, Address("month", month_named(month))), as_month)


def month_named(text: str) -> date | None:
    """The first day of a month such as 2030-03."""
    if not text:
        return None
    with suppress(ValueError):
        if EARLIEST_DATE <= (first := datetime.strptime(text, "%Y-%m").date()) <= LATEST_DATE:
            return first
    raise Http404


def as_month(filters: Filters, query: SearchQuery) -> Context | HttpResponse:
    """The month asked for, or else the one with the query's day that is nearest to today."""
    nearest = min(max(filters.today, query.date_from or EARLIEST_DATE), query.date_to or LATEST_DATE)
    first = filters.address.month or min(max(nearest, EARLIEST_DATE), LATEST_DATE).replace(day=1)
    last = first.replace(day=monthrange(first.year, first.month)[1])
    start, end = max(first, query.date_from or first), min(last, query.date_to or last)
    if start > end and filters.address.month and not filters.pin:  # The form was given dates in another month.
        return redirect(filters.url_in("month"))

    context = _surroundings(filters, first, last)
    days: dict[date, Day] = {}
    if start <= end:
        found = find(query, date_from=start, date_to=end, limit=0)
        wanted = [start + timedelta(number) for number in range((end - start).days + 1)]
        within = found.query.changed(date_from=start, date_to=end)
        days, runs, run_count = by_day(within, wanted, per_day=ENTRIES_A_DAY, long_runs=LONG_RUNS)
        context |= {
            "found": found,
            "long_runs": cards(runs) if runs else [],
            "more_runs": _more(run_count - len(runs), filters.url_in("list", date_from=start, date_to=end)),
        }
    if not any(day.total for day in days.values()):
        context |= {"is_empty": True} | _next_match(filters, query, first)
    return context | _grid(filters, first, days, query.time_zone)


def _surroundings(filters: Filters, first: date, last: date) -> Context:
    def url(month: date | None) -> str:
        return filters.url_in("month", month, date_from=None, date_to=None)

    return {
        "month": first,
        "previous_url": first > EARLIEST_DATE and url(first - ONE_DAY),
        "next_url": last < LATEST_DATE and url(last + ONE_DAY),
        "today_url": url(None),
    }


def _next_match(filters: Filters, query: SearchQuery, shown: date) -> Context:
    for row in search(query.changed(limit=1, offset=0, sort="date"))["events"]:
        month = max(date.fromisoformat(row["start"][:10]), query.date_from or filters.today).replace(day=1)
        if month != shown:
            return {"next_match": month, "next_match_url": filters.url_in("month", month)}
    return {}


def _grid(filters: Filters, first: date, days: dict[date, Day], zone: str | None) -> Context:
    calendar = Calendar((int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7)  # Django counts from Sunday.
    ids = {entry.row["id"] for day in days.values() for entry in day.entries}
    public = set(Event.objects.public().among(ids).values_list("id", flat=True))  # The index may be a moment behind.

    def cell(day: date) -> Cell:
        entries, left_out, ongoing, total = days.get(day, NO_DAY)
        more = None
        if left_out or ongoing:
            url = filters.url_in("list", date_from=day, date_to=day, each_date="true", sort="date")
            text = ngettext("%d ongoing", "%d ongoing", ongoing) % ongoing
            more = _more(total - len(entries), url) if left_out else Link(text, url)
        shown = [_entry(entry, bool(zone)) for entry in entries if entry.row["id"] in public]
        return Cell(str(day), str(day.day), describe_day(day), day == filters.today, shown, more)

    weeks = calendar.monthdatescalendar(first.year, first.month)
    return {
        "weekdays": [WEEKDAYS_ABBR[number] for number in calendar.iterweekdays()],
        "weeks": [[cell(day) if day.month == first.month else None for day in week] for week in weeks],
    }


def _more(count: int, url: str) -> Link | None:
    return Link(ngettext("%s more", "%s more", count) % f"+{count}", url, total=count) if count else None


def _entry(entry: Entry, knows_visitors_zone: bool) -> dict[str, Any]:
    row, minute = entry
    clock = "" if minute is None else f"{minute // 60:02}:{minute % 60:02}"
    is_online = row["attendance"] == "online"
    if clock and is_online and not knows_visitors_zone:  # No place tells whose clock is meant.
        clock += f" {datetime.fromisoformat(row['start']).astimezone(zone_named(row['time_zone'])).tzname()}"
    return {
        "title": row["title"],
        "url": page_path(row["id"], row["occurrence_id"]),
        "clock": clock,
        "venue": _("Online") if is_online else row["venue"] or row["locality"] or "",
        "status": "" if row["status"] == "scheduled" else row["status"],
        "featured": row.get("featured", False),
    }

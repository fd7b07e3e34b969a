from django.utils.formats import date_format, time_format
from django.utils.translation import ngettext

from events.span import Span

DAY, CLOCK = "D j M Y", "H:i"


def describe_span(span: Span) -> str:
    """Such as "Tue 5 Mar 2030, 19:30–21:00", by the clock in the event's own zone."""
    start = date_format(span.start_date, DAY)
    if span.start_time is not None:
        start += f", {time_format(span.start_time, CLOCK)}"
    end = [] if span.end_time is None else [time_format(span.end_time, CLOCK)]
    if span.end_date and span.last_date != span.start_date:
        return f"{start} – {', '.join([date_format(span.end_date, DAY), *end])}"
    return "–".join([start, *end])


def count_of_events(count: int) -> str:
    return ngettext("%d event", "%d events", count) % count

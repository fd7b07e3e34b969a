from django.forms import model_to_dict

from events.models import Event, Occurrence


def calendar(*events, head=""):
    """Each event is its properties, one a line or separated by ` | `."""
    bodies = (f"BEGIN:VEVENT\n{event.replace(' | ', chr(10))}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{head}\n{''.join(bodies)}END:VCALENDAR\n".replace("\n", "\r\n")


def public_dates():
    """What visitors see, in order."""
    return [
        {
            "title": row.shown_title,
            "start": row.span.start(row.event.zone).isoformat(),
            "end": (end := row.span.end(row.event.zone)) and end.isoformat(),
            "cancelled": row.shown_status == "cancelled",
        }
        for row in Occurrence.objects.public().select_related("event")
    ]


def starts():
    return [row["start"] for row in public_dates()]


def titles():
    return sorted(Event.objects.public().values_list("title", flat=True))


def counts(report):
    return {outcome.value: count for outcome, count, _examples in report.outcomes()}


def problems(found):
    return [str(problem) for problem in found.listed]


def everything():
    """All that staff can see of each event, by its id."""
    events = Event.objects.prefetch_related("tags", "occurrences", "pictures")
    return {
        event.pk: model_to_dict(event)
        | {
            "dates": [(row.span, row.status, row.skipped) for row in event.occurrences.all()],
            "pictures": [(picture.url, picture.alt) for picture in event.pictures.all()],
        }
        for event in events
    }

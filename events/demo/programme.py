"""Turns the tables beside this file into events that are dated from today.

In events.csv, `day` is a number of days from today, or the next such weekday plus some weeks (SA+2). `time` is a
range of clock times or a number of whole days. An event without a venue is online.
"""

import csv
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from importlib.resources import files
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from events.models import Attendance, Event, Organiser, Picture, Price, Status, Tag, Venue
from events.schedule import first_match
from events.schedule.edits import set_schedule
from events.schedule.rule import WEEKDAYS
from events.span import ONE_DAY, Span

Row = dict[str, str]
VENUE_COLUMNS = ("name", "street", "city", "region", "country", "latitude", "longitude", "access_notes")


@transaction.atomic
def add_demo_events() -> int:
    """Returns how many were added: none, if demo events are there already."""
    if Event.objects.filter(is_demo=True).exists():
        return 0
    from events.demo.posters import draw  # Pillow is slow to import, and the admin imports this package.

    places = {row["key"]: row for row in _table("venues")}
    venues = {key: _venue(row) for key, row in places.items()}
    organisers = {row["key"]: _named(Organiser, row["name"]) for row in _table("organisers")}
    tags = {row["name"]: _named(Tag, row["name"], aliases=row["aliases"].split()) for row in _table("tags")}
    motifs = {row["name"]: row["motif"] for row in _table("tags")}

    rows = _table("events")
    for row in rows:
        place = places.get(row["venue"], {"time_zone": settings.TIME_ZONE})
        event = Event.objects.create(
            title=row["title"],
            description=row["description"],
            published=True,
            is_demo=True,
            time_zone=place["time_zone"],
            venue=venues.get(row["venue"]),
            organiser=organisers[row["organiser"]],
            **_price(row["price"], place),
            **_flags(row),
        )
        tag_names = row["tags"].split(";")
        event.tags.add(*(tags[name] for name in tag_names))
        _schedule(event, row)
        jpeg, alt = draw(motifs[tag_names[0]], seed=event.title)
        Picture.objects.create(event=event, file=ContentFile(jpeg, name="demo.jpg"), alt=alt)
    return len(rows)


def _table(name: str) -> list[Row]:
    return list(csv.DictReader((files(__package__) / f"{name}.csv").read_text("utf-8").splitlines()))


def _venue(row: Row) -> Venue:
    columns = {column: row[column] for column in VENUE_COLUMNS}
    return Venue.objects.filter(**columns).first() or Venue.objects.create(**columns, is_demo=True)


def _named(model: type[Tag | Organiser], name: str, **fields: object) -> Any:
    """One that the site already has is used as it is, and so is not marked as demo data."""
    return model.objects.get_or_create(name__iexact=name, defaults={"name": name, "is_demo": True, **fields})[0]


def _price(text: str, place: Row) -> dict[str, object]:
    if text == "0":
        return {"price": Price.FREE}
    amounts = [Decimal(amount) for amount in text.split("-")]
    return {"price": Price.PAID, "price_min": amounts[0], "price_max": amounts[-1], "currency": place["currency"]}


def _flags(row: Row) -> dict[str, object]:
    flags = dict(flag.partition("=")[::2] for flag in row["flags"].split(";"))
    age_min, age_max = (int(age) if age else None for age in flags.get("age", "-").split("-"))
    at_the_venue = Attendance.BOTH if "both" in flags else Attendance.IN_PERSON
    return {
        "attendance": at_the_venue if row["venue"] else Attendance.ONLINE,
        "status": Status.CANCELLED if "cancelled" in flags else Status.SCHEDULED,
        "sold_out": "sold_out" in flags,
        "languages": flags.get("languages", "en").split(","),
        "age_min": age_min,
        "age_max": age_max,
    }


def _schedule(event: Event, row: Row) -> None:
    now = timezone.localtime(timezone=event.zone)
    day = _day(row["day"], now.date())
    span = _span(day, row["time"], event.zone)
    if span.over_at(event.zone) < now:
        span = _span(day + ONE_DAY, row["time"], event.zone)
    rule = row["rule"]
    set_schedule(event, first_match(rule, span, event.zone) if rule else span, rule, None)


def _day(text: str, today: date) -> date:
    if text[:2] not in WEEKDAYS:
        return today + timedelta(int(text))
    return today + timedelta((WEEKDAYS.index(text[:2]) - today.weekday()) % 7 or 7, weeks=int(text[2:] or 0))


def _span(day: date, text: str, zone: ZoneInfo) -> Span:
    if ":" not in text:
        return Span(day, end_date=day + timedelta(int(text.split()[0]) - 1))
    start, end = (datetime.combine(day, time.fromisoformat(clock)) for clock in text.split("-"))
    return Span.between(start, end if end > start else end + ONE_DAY, zone)

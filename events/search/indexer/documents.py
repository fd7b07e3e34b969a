"""Reads published events from PostgreSQL and makes documents of them."""

import html
import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date, datetime
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import orjson
from django.conf import settings
from django.db.models.expressions import RawSQL

from events import places
from events.domain.descriptions import SUMMARY_LENGTH, plain_text, summary
from events.models import Attendance, Event, Occurrence, Price, Status
from events.models.fields import time_zone_names
from events.search.index import geometry, keys
from events.search.index.document import ALL_DAY, BREAK, Date, Document, minutes
from events.search.text.analysis import fingerprint, fold, title_key
from events.span import MIDNIGHT, ONE_DAY, Span

logger = logging.getLogger(__name__)

BATCH_SIZE = 1000
ANY_AGE = 32_767

_VENUE = [f"venue__{name}" for name in ("name", "street", "city", "region", "country", "latitude", "longitude")]
_EVENT = """id title description status time_zone city region country place_note attendance price price_min price_max
    currency price_note sold_out organiser__name languages age_min age_max""".split()  # noqa: SIM905
_OCCURRENCE = ["event_id", "id", "status", "title", *Span._fields]
_LINK_TARGET = re.compile(r"\]\([^()\s]*\)")

Row = Any
"""A named tuple that the ORM makes from a list of fields."""


class Facts(NamedTuple):
    """What a place, a tag or an organiser adds to a document."""

    text: str
    keys: list[str]
    labels: list[tuple[str, str]]


def documents_of(event_ids: Collection[int]) -> Iterator[Document]:
    """Events that are drafts, gone or without a date yield nothing."""
    ordered = sorted(event_ids)
    for start in range(0, len(ordered), BATCH_SIZE):
        # One array is a tenth of the work that the ORM and the driver spend on a thousand parameters.
        array = "{" + ",".join(map(str, ordered[start : start + BATCH_SIZE])) + "}"
        yield from _read_batch(RawSQL("SELECT unnest(%s::bigint[])", [array]))


def _read_batch(ids: RawSQL) -> Iterator[Document]:
    # What changes between these queries is in the change log too, and will be read again.
    occurrences, tags = defaultdict(list), defaultdict(list)
    dates = Occurrence.objects.filter(event_id__in=ids, skipped=False)
    for occurrence in dates.values_list(*_OCCURRENCE, *_VENUE, named=True):
        occurrences[occurrence[0]].append(occurrence)
    tagged = Event.tags.through.objects.filter(event_id__in=ids)
    for event_id, name, aliases in tagged.values_list("event_id", "tag__name", "tag__aliases"):
        tags[event_id].append((name, *(alias for alias in aliases if isinstance(alias, str))))
    for event in Event.objects.public().filter(id__in=ids).order_by("id").values_list(*_EVENT, *_VENUE, named=True):
        try:
            yield from list(
                _documents(event, occurrences[event[0]], sorted(tags[event[0]], key=lambda tag: tag[0].casefold()))
            )
        except Exception:
            logger.exception("Event %s cannot be indexed, so searches will not find it.", event[0])


def _documents(event: Row, occurrences: list[Row], tags: list[tuple[str, ...]]) -> Iterator[Document]:
    zone = _zone(event.time_zone)
    in_words = (None, "", event.city, event.region, event.country, None, None)
    usual_place = event[len(_EVENT) :] if event.venue__name else in_words

    def title_and_place(occurrence: Row) -> tuple[str, Row]:
        return occurrence.title or event.title, occurrence[
            len(_OCCURRENCE) :
        ] if occurrence.venue__name else usual_place

    shared = [*map(_tag_facts, tags), _organiser_facts(event.organiser__name)]
    shared_keys = [key for facts in shared for key in facts.keys] + _flags(event)
    shared_labels = [label for facts in shared for label in facts.labels]
    tag_text = BREAK.join([facts.text for facts in shared[:-1]])
    # Splitting into words drops Markdown's marks, so the slow parser is needed only for the summary.
    description = html.unescape(_LINK_TARGET.sub(" ", event.description))
    opening = summary(plain_text(event.description[: SUMMARY_LENGTH * 3]))
    ages = event.age_min or 0, ANY_AGE if event.age_max is None else event.age_max

    for (title, place), run in groupby(occurrences, title_and_place):
        facts, point, locality, country = _place_facts(*place)
        row = {
            "id": event.id,
            "title": title,
            "summary": opening,
            "time_zone": zone.key,
            "venue": place[0],
            "locality": locality,
            "country": country,
            "tags": [tag[0] for tag in tags],
            "attendance": event.attendance,
            "price": {
                "kind": event.price,
                "min": event.price_min,
                "max": event.price_max,
                "currency": event.currency or None,
                "note": event.price_note or None,
            },
            "sold_out": event.sold_out,
        }
        titles = title if title == event.title else title + BREAK + event.title
        yield Document(
            (titles, tag_text, facts.text + BREAK + event.place_note, description),
            shared_keys + facts.keys,
            [*shared_labels, *facts.labels, _suggestion(title)],
            (
                event.id,
                title_key(title),
                fingerprint(fold(title)),
                *ages,
                *(geometry.NOWHERE if event.attendance == Attendance.ONLINE else point),
            ),
            orjson.dumps(row, default=float)[1:-1],
            [_date(occurrence, event.status, zone) for occurrence in run],
        )


def _suggestion(name: str) -> tuple[str, str]:
    return "names", f"{fold(name)}\0{name}"


def _flags(event: Row) -> list[str]:
    flags = [keys.language(code) for code in event.languages if isinstance(code, str)]
    if event.price == Price.FREE:
        flags.append(keys.FREE)
    if event.attendance != Attendance.IN_PERSON:
        flags.append(keys.ONLINE)
    if event.attendance != Attendance.ONLINE:
        flags.append(keys.IN_PERSON)
    return flags


def _date(occurrence: Row, event_status: str, zone: ZoneInfo) -> Date:
    span = Span(*occurrence[4 : len(_OCCURRENCE)])
    status = occurrence.status
    if event_status != Status.SCHEDULED and status != Status.CANCELLED:
        status = event_status
    begins, end, clock = span.begins_at(zone), span.end(zone), span.start_time
    last_day_ends = _end_of(span.last_date, zone)
    row = {
        "occurrence_id": occurrence.id,
        "start": (span.start_date if clock is None else begins).isoformat(),
        "end": end and end.isoformat(),
        "all_day": clock is None,
        "status": status,
    }
    columns = (
        occurrence.id,
        status == Status.CANCELLED,
        span.start_date.toordinal(),
        span.last_date.toordinal(),
        ALL_DAY if clock is None else clock.hour * 3600 + clock.minute * 60 + clock.second,
        int(end.timestamp()) if isinstance(end, datetime) else last_day_ends,
        minutes(begins.timestamp()),
        minutes(_end_of(span.start_date, zone)),
        minutes(last_day_ends),
    )
    return Date(columns, orjson.dumps(row)[:-1] + b",")


def _end_of(day: date, zone: ZoneInfo) -> int:
    return int(datetime.combine(day + ONE_DAY, MIDNIGHT, zone).timestamp())


@lru_cache(maxsize=1000)
def _zone(name: str) -> ZoneInfo:
    if name not in time_zone_names():
        logger.warning("%r is not a time zone; its events are searched as if in %s.", name, settings.TIME_ZONE)
        name = settings.TIME_ZONE
    return ZoneInfo(name)


@lru_cache(maxsize=10_000)
def _tag_facts(names: tuple[str, ...]) -> Facts:
    name, *aliases = names
    labels = [("tags", name), _suggestion(name), *(("aliases", f"{alias}\0{name}") for alias in aliases)]
    return Facts(BREAK.join(names), [keys.tag(each) for each in names], labels)


@lru_cache(maxsize=10_000)
def _organiser_facts(name: str | None) -> Facts:
    if not name:
        return Facts("", [], [])
    return Facts("", [keys.named("organiser", name), *keys.name_parts("organiser", name)], [("organisers", name)])


@lru_cache(maxsize=20_000)
def _place_facts(
    venue: str | None, street: str, city: str, region: str, country: str, latitude: float | None, longitude: float
) -> tuple[Facts, geometry.Point, str | None, str | None]:
    located = places.locate(city, region, country)
    country = country or located.country
    names, place_keys, labels = [venue or "", street, city, region], [], []
    point = geometry.NOWHERE
    if venue:
        place_keys += [keys.named("venue", venue), *keys.name_parts("venue", venue)]
        labels += [("venues", venue), _suggestion(venue)]
    if city:
        place_keys.append(keys.named("city", city))
        labels += [("cities", city), _suggestion(city)]
    if region:
        place_keys.append(keys.named("region", region))
    if known := located.city:
        point = geometry.point_at(known.latitude, known.longitude)
        names.append(known.name)
        place_keys += [keys.city(number) for number in (known.id, known.parent_id) if number]
    if located.region:
        names.append(located.region.name)
        place_keys.append(keys.region(located.region.key))
    if country:
        names.append(places.country_name(country))
        place_keys.append(keys.country(country))
        labels.append(("countries", country))
    if latitude is not None:
        point = geometry.point_at(latitude, longitude)
    text = BREAK.join({fold(name): name for name in names if name}.values())
    return Facts(text, place_keys, labels), point, city or None, country or None

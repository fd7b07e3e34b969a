"""Reads published events from PostgreSQL and makes documents of them."""

import html
import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date, datetime
from functools import lru_cache
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

import orjson
from django.conf import settings
from django.db.models.expressions import RawSQL

from events.domain.descriptions import SUMMARY_LENGTH, plain_text, summary
from events.domain.prices import lacks_currency
from events.models import Attendance, Event, Occurrence, Price, Status, Venue
from events.models.dates import status_of_date
from events.models.event import step_free_of_date
from events.models.fields import time_zone_names
from events.models.venue import other_names
from events.search.index import geometry, keys
from events.search.index.document import ALL_DAY, BREAK, UNKNOWN_PRICE, Date, Document, minutes
from events.search.indexer import facts
from events.search.indexer.facts import VenueRow
from events.search.text.analysis import fingerprint, fold, title_key
from events.search.text.languages import language_of
from events.span import MIDNIGHT, ONE_DAY, Span
from eventsite.models import SiteSettings

logger = logging.getLogger(__name__)

BATCH_SIZE = 1000
ANY_AGE = 32_767

_EVENT = """id title description status time_zone venue_id city region country place_note attendance step_free featured
    price price_min price_max currency price_note sold_out organiser__name languages age_min age_max""".split()  # noqa: SIM905
_OCCURRENCE = ["event_id", "id", "status", "title", "venue_id", *Span._fields]
_LINK_TARGET = re.compile(r"\]\([^()\s]*\)")

Row = Any
"""A named tuple that the ORM makes from a list of fields."""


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
    for occurrence in dates.values_list(*_OCCURRENCE, named=True):
        occurrences[occurrence[0]].append(occurrence)
    tagged = Event.tags.through.objects.filter(event_id__in=ids)
    for event_id, name, aliases in tagged.values_list("event_id", "tag__name", "tag__aliases"):
        tags[event_id].append((name, *(alias for alias in aliases if isinstance(alias, str))))
    events: list[Row] = list(Event.objects.public().filter(id__in=ids).order_by("id").values_list(*_EVENT, named=True))
    venues = _venues({row.venue_id for rows in (events, *occurrences.values()) for row in rows} - {None})
    default_currency = SiteSettings.load().currency
    for event in events:
        if default_currency and lacks_currency(event):
            event = event._replace(currency=default_currency)
        try:
            own_tags = sorted(tags[event.id], key=lambda tag: tag[0].casefold())
            yield from list(_documents(event, occurrences[event.id], own_tags, venues))
        except Exception:
            logger.exception("Event %s cannot be indexed, so searches will not find it.", event.id)


def _venues(ids: set[int]) -> dict[int, VenueRow]:
    rows = Venue.objects.filter(id__in=ids).values_list("id", "name", "aliases", *VenueRow._fields[3:])
    return {id: VenueRow(id, name, tuple(other_names(name, aliases)), *rest) for id, name, aliases, *rest in rows}


def _documents(
    event: Row, occurrences: list[Row], tags: list[tuple[str, ...]], venues: dict[int, VenueRow]
) -> Iterator[Document]:
    zone = _zone(event.time_zone)
    shared = [*map(facts.of_tag, tags), facts.of_organiser(event.organiser__name)]
    shared_keys = [key for each in shared for key in each.keys] + _flags(event)
    shared_labels = [label for each in shared for label in each.labels]
    tag_text = BREAK.join([each.text for each in shared[:-1]])
    # Splitting into words drops Markdown's marks, so the slow parser is needed only for the summary.
    description = html.unescape(_LINK_TARGET.sub(" ", event.description))
    opening = summary(plain_text(event.description[: SUMMARY_LENGTH * 3]))
    ages = event.age_min or 0, ANY_AGE if event.age_max is None else event.age_max
    hints = [*event.languages, settings.LANGUAGE_CODE[:2]]
    is_only_online = event.attendance == Attendance.ONLINE

    for (title, venue_id), run in groupby(
        occurrences, lambda on: (on.title or event.title, on.venue_id or event.venue_id)
    ):
        venue: Row = venues.get(venue_id)
        town = Event.town_at(event, venue)
        place, point, country = facts.of_place(venue, town.city, town.region, town.country)
        step_free = step_free_of_date(event.step_free, venue and venue.step_free, is_moved=venue_id != event.venue_id)
        row = {
            "id": event.id,
            "title": title,
            "summary": opening,
            "time_zone": zone.key,
            "venue": venue and venue.name,
            "locality": town.city or None,
            "country": country or None,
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
        if step_free is not None:
            row["step_free"] = step_free
        if event.featured:
            row["featured"] = True
        language = language_of(f"{title}. {opening}", hints, country)
        titles = title if title == event.title else title + BREAK + event.title
        yield Document(
            (titles, tag_text, place.text + BREAK + event.place_note, description),
            language,
            [*shared_keys, *place.keys, keys.written_in(language), *([keys.STEP_FREE] if step_free else [])],
            [*shared_labels, *place.labels, facts.suggestion(title)],
            (
                event.id,
                title_key(title),
                fingerprint(fold(title)),
                *ages,
                _lowest_price(event),
                *(geometry.NOWHERE if is_only_online else point),
            ),
            orjson.dumps(row, default=float)[1:-1],
            [_date(occurrence, event.status, zone, is_only_online) for occurrence in run],
        )


def _lowest_price(event: Row) -> int:
    """In hundredths. Where only the highest price is known, the cheapest ticket costs at most that."""
    if event.price == Price.FREE:
        return 0
    amount = event.price_max if event.price_min is None else event.price_min
    return UNKNOWN_PRICE if amount is None else int(amount * 100)


def _flags(event: Row) -> list[str]:
    flags = [keys.language(code) for code in event.languages if isinstance(code, str)]
    if event.price == Price.FREE:
        flags.append(keys.FREE)
    elif event.currency:
        flags += [keys.HAS_A_CURRENCY, keys.currency(event.currency)]
    if event.featured:
        flags.append(keys.FEATURED)
    if event.attendance != Attendance.IN_PERSON:
        flags.append(keys.ONLINE)
    if event.attendance != Attendance.ONLINE:
        flags.append(keys.IN_PERSON)
    return flags


def _date(occurrence: Row, event_status: str, zone: ZoneInfo, is_only_online: bool) -> Date:
    span = Span(*occurrence[-len(Span._fields) :])
    status = status_of_date(event_status, occurrence.status)
    begins, end, clock = span.begins_at(zone), span.end(zone), span.start_time
    last_date = span.last_date
    first_day_ends = _end_of(span.start_date, zone)
    last_day_ends = first_day_ends if last_date == span.start_date else _end_of(last_date, zone)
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
        last_date.toordinal(),
        ALL_DAY if clock is None else clock.hour * 3600 + clock.minute * 60 + clock.second,
        int(end.timestamp()) if isinstance(end, datetime) else last_day_ends,
        minutes(begins.timestamp()),
        minutes(first_day_ends),
        minutes(last_day_ends),
        last_date > span.start_date and not (isinstance(end, datetime) and end - begins < ONE_DAY),
        is_only_online and clock is not None,
        isinstance(end, datetime),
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

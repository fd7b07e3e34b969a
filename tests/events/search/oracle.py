"""What a search should answer, worked out from the database one date at a time, with no index and no arrays."""

import re
from collections import Counter
from datetime import time
from decimal import Decimal
from functools import cache
from itertools import combinations
from math import asin, cos, inf, log, radians, sin, sqrt
from zoneinfo import ZoneInfo

from django.conf import settings

from events import places
from events.models import Occurrence
from events.search.text.analysis import fold, stem, words_of
from events.search.text.compounds import COMPOUNDING, is_a_split
from events.search.text.languages import language_of, respelt, stems_in
from events.span import ONE_DAY, Span

# Weight, usual length and the effect of length, for title, tags, place and description.
FIELDS = [(2700, 6, 0.5), (900, 3, 0.2), (300, 6, 0.0), (100, 90, 0.75)]
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def stems(text):
    return [stem(word) for word in words_of(text)]


@cache
def stem_in(language, word):
    return stems_in(language, [respelt(language, word)])[0]


@cache
def _has_part(language, compound, word):
    compound = respelt(language, compound)
    splits = [(compound[:i], compound[i:j], compound[j:]) for i, j in combinations(range(len(compound) + 1), 2)]
    return language in COMPOUNDING and any(
        is_a_split(*split) and stem_in(language, split[1]) == stem_in(language, word) for split in splits
    )


class Date:
    def __init__(self, occurrence):
        self.id, self.event, self.span = occurrence.id, occurrence.event, occurrence.span
        self.title, self.venue, self.status = occurrence.shown_title, occurrence.shown_venue, occurrence.shown_status
        self.place = self.event.town_at(self.venue)
        self.venue_names = [self.venue.name, *self.venue.other_names] if self.venue else []
        amounts = [0] if self.event.price == "free" else [self.event.price_min, self.event.price_max]
        self.price = next((amount for amount in amounts if amount is not None), inf)
        self.tags = list(self.event.tags.all())
        self.tag_names = [name.lower() for tag in self.tags for name in [tag.name, *tag.aliases]]
        located = places.locate(self.place.city, "", self.place.country)
        spot = self.venue if self.venue and self.venue.latitude is not None else located.city
        self.point = (spot.latitude, spot.longitude) if spot and self.event.attendance != "online" else None
        place_names = {self.place.city, places.country_name(self.place.country), *self.venue_names}
        place_names |= {each.name for each in (located.city, located.region) if each}
        texts = [{self.title, self.event.title}, self.tag_names, place_names, [self.event.description]]
        self.fields = [[stems(value) for value in values] for values in texts]
        self.language = language_of(f"{self.title}. {self.event.description}", self.event.languages, self.place.country)
        self.words = [[word for value in values for word in words_of(value)] for values in texts]
        self.best_impact = cache(self._best_impact)

    def span_for(self, query):
        """On the clock by which the query reads it."""
        if not query.time_zone or self.event.attendance != "online" or self.span.all_day:
            return self.span
        own, zone = self.event.zone, ZoneInfo(query.time_zone)
        if self.span.end_time is not None:
            return Span.between(self.span.begins_at(own), self.span.over_at(own), zone)
        return Span.between(self.span.begins_at(own), None, zone)

    def is_in(self, places):
        return not {self.place.city, self.place.country, *self.venue_names}.isdisjoint(places)

    def has(self, phrase):
        values = [value for field in self.fields for value in field]
        return any(value[at : at + len(phrase)] == phrase for value in values for at in range(len(value)))

    def impact(self, word_stem):
        return self._impact([sum(value.count(word_stem) for value in values) for values in self.fields])

    def _best_impact(self, word, is_sought_in_own_language):
        """Of its English stem, its stem in the event's language, and half that of each compound with it."""
        impacts = [self.impact(stem(word))]
        if self.language and is_sought_in_own_language:
            title, tags, _place, description = self.words
            impacts.append(self._own_impact(word))
            impacts += [
                self._own_impact(each) // 2
                for each in title + tags + description
                if _has_part(self.language, each, word)
            ]
        return max(impacts)

    def _own_impact(self, word):
        title, tags, _place, description = ([stem_in(self.language, each) for each in words] for words in self.words)
        return self._impact([stems.count(stem_in(self.language, word)) for stems in (title, tags, [], description)])

    def _impact(self, counts):
        return sum(
            round(weight * 2.2 * count / (count + 1.2 * (1 - effect + effect * (len(words) / usual))))
            for count, words, (weight, usual, effect) in zip(counts, self.words, FIELDS, strict=True)
        )

    def kilometres_from(self, near):
        (north, east), (north2, east2) = map(radians, self.point), (radians(float(each)) for each in near.split(","))
        half = sin((north - north2) / 2) ** 2 + cos(north) * cos(north2) * sin((east - east2) / 2) ** 2
        return 2 * 6371.0088 * asin(sqrt(half))


class Oracle:
    def __init__(self):
        dates = Occurrence.objects.public().select_related("venue", "event__venue", "event__organiser")
        self.dates = [Date(occurrence) for occurrence in dates.prefetch_related("event__tags")]
        self.event_count = len({date.event.id for date in self.dates})
        words = {(word, date.event.id) for date in self.dates for f in date.fields for value in f for word in value}
        self.events_with = Counter(word for word, _ in words)
        written_in = Counter(language for language, _ in {(date.language, date.event.id) for date in self.dates})
        self.main_languages = {language for language, count in written_in.items() if count >= self.event_count / 20}
        self.is_english = cache(self._is_english)
        self.events_with_any_form = cache(
            lambda word: len({on.event.id for on in self.dates if self._impact(on, word)})
        )

    def search(self, query, now):
        """Every row in order, as its date and its `more_dates`."""
        groups = {}
        for date in self.dates:
            if _meets(date, query, now) and (score := self._score(date, query.search or "")) is not None:
                groups.setdefault(date.id if query.each_date else date.event.id, []).append((date, score))

        def order(group):
            first = group[0][0]
            if query.sort == "distance":
                rank = int(first.kilometres_from(query.near) * 1000)
            elif query.sort == "price":
                rank = first.price
            elif query.sort == "featured":
                rank = not first.event.featured
            else:
                rank = 0 if query.sort == "date" else -max(score for _, score in group)
            return rank, _when(first, query, now), first.id

        return [(group[0][0], len(group) - 1) for group in sorted(groups.values(), key=order)]

    def _score(self, date, text):
        total = 0
        for minus, choice in re.findall(r'(-?)((?:"[^"]*"|\w+)(?: OR (?:"[^"]*"|\w+))*)', text):
            score = sum(self._score_term(date, words_of(term)) for term in choice.split(" OR "))
            if bool(score) == bool(minus):
                return None
            total += score
        return total + 10**12 * ((stems(text) == stems(date.title)) + (fold(text) == fold(date.title)))

    def _score_term(self, date, words):
        if len(words) == 1:
            return self._impact(date, words[0]) * self._rarity(self.events_with_any_form(words[0]))
        phrase = [stem(word) for word in words]
        return date.has(phrase) and sum(
            date.impact(each) * self._rarity(self.events_with[each]) for each in set(phrase)
        )

    def _impact(self, date, word):
        return date.best_impact(word, date.language in self.main_languages or not self.is_english(word))

    def _is_english(self, word):
        having = [date for date in self.dates if date.impact(stem(word))]
        english = {date.event.id for date in having if not date.language}
        return len(english) >= 3 and len(english) > len({date.event.id for date in having}) / 2

    def _rarity(self, count):
        return max(1, round(100 * log(1 + (self.event_count - count + 0.5) / (count + 0.5))))


def facets_of(rows, query):
    dates = [date for date, _ in rows]
    return {
        "tags": Counter(tag.name for date in dates for tag in date.tags),
        "cities": Counter(date.place.city for date in dates if date.place.city),
        "countries": Counter(date.place.country for date in dates if date.place.country),
        "months": Counter(f"{date.span_for(query).start_date:%Y-%m}" for date in dates),
    }


def _meets(date, query, now):
    event, span = date.event, date.span_for(query)
    radius = query.radius_km or (inf if query.sort == "distance" else 50)
    return (
        _is_in_period(date, query, now)
        and (query.include_cancelled or date.status != "cancelled")
        and query.locality in (None, date.place.city)
        and query.country in (None, date.place.country)
        and query.venue in (None, *date.venue_names)
        and (not query.places or date.is_in(query.places))
        and not date.is_in(query.not_places or [])
        and (query.max_price is None or date.price <= Decimal(str(query.max_price)))
        and (not query.currency or event.price == "free" or event.currency in ("", query.currency))
        and query.step_free in (None, bool(event.step_free_at(date.venue)))
        and query.featured in (None, event.featured)
        and all((event.age_min or 0) <= age <= (event.age_max or 999) for age in query.ages or [])
        and query.organiser in (None, event.organiser and event.organiser.name)
        and query.language in (None, *event.languages)
        and query.free in (None, event.price == "free")
        and (query.online is None or event.attendance != ("in_person" if query.online else "online"))
        and (query.age is None or (event.age_min or 0) <= query.age <= (event.age_max or 999))
        and all(tag.lower() in date.tag_names for tag in query.tags or [])
        and (not query.any_tags or any(tag.lower() in date.tag_names for tag in query.any_tags))
        and _is_on_a_wanted_day(date, query, now)
        and (span.all_day or _is_in_hours(span.start_time, query.time_from or time.min, query.time_to or time.max))
        and (not query.near or (date.point and date.kilometres_from(query.near) <= radius))
    )


def _is_on_a_wanted_day(date, query, now):
    if not (query.weekdays or query.not_dates or query.time_from or query.time_to):
        return True
    own, span = date.span, date.span_for(query)
    is_one_night = own.end_time is not None and (own.end_date, own.end_time) < (
        own.start_date + ONE_DAY,
        own.start_time,
    )
    length = 0 if is_one_night else (span.last_date - span.start_date).days
    days = [span.start_date + ONE_DAY * number for number in range(length + 1)]
    if not query.date_from and not query.date_to:
        today = now.astimezone(ZoneInfo(query.time_zone or settings.TIME_ZONE)).date()
        days = [day for day in days if day >= today] or days[-1:]
    return any(
        (query.date_from or day) <= day <= (query.date_to or day)
        and WEEKDAYS[day.weekday()] in (query.weekdays or WEEKDAYS)
        and day not in (query.not_dates or [])
        for day in days
    )


def _is_in_hours(start, earliest, latest):
    return earliest <= start <= latest if earliest <= latest else not latest < start < earliest


def _is_in_period(date, query, now):
    span = date.span_for(query)
    if query.date_to and span.start_date > query.date_to:
        return False
    if query.date_from:
        return span.last_date >= query.date_from
    return query.date_to or date.span.over_at(date.event.zone) > now


def _when(date, query, now):
    span, zone = date.span, date.event.zone
    if query.date_from:
        is_under_way = date.span_for(query).start_date < query.date_from
    else:
        is_under_way = span.start_date < now.astimezone(zone).date()
    if not is_under_way or not (query.date_from or span.over_at(zone) > now):
        return False, span.begins_at(zone).timestamp()
    last_minute = span._replace(end_time=None, end_date=span.last_date).over_at(zone).timestamp() - 60
    return bool(query.date_to), last_minute

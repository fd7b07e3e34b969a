"""Random events, edits and queries. They share few words and places, so that matches and ties are common."""

from datetime import UTC, date, datetime, time, timedelta

from events.models import Event, Occurrence, Organiser, Tag, Venue
from events.search import SearchQuery
from events.span import Span
from tests.events.search.oracle import WEEKDAYS

WORDS = ["jazz", "yoga", "walk", "Walks", "choir", "poetry", "quiz", "café", "cafe", "story", "stories", "night"]
GERMAN = ["Führung", "Fuehrungen", "Stadtführung", "Jazzkonzert", "Konzerte", "für", "jazz"]
PLACES = [("Leeds", "GB"), ("Bradford", "GB"), ("Köln", "DE"), ("Tokyo", "JP"), ("Zzyzxville", "US"), ("", "")]
ZONES = ["Europe/London", "Asia/Kathmandu", "America/Los_Angeles", "Pacific/Kiritimati"]
TAGS = {"Music": ["gig"], "Poetry": [], "Night Walk": ["stroll", "ramble"], "Family": []}
FIRST_DAY = date(2030, 3, 20)  # The clocks change in the fortnight after.


class Catalogue:
    def __init__(self, chance):
        self.chance, self.pick = chance, chance.choice
        self.tags = [Tag.objects.create(name=name, aliases=aliases) for name, aliases in TAGS.items()]
        self.organisers = [Organiser.objects.create(name=name) for name in ("Library", "Parks Trust")]
        self.venues = [
            Venue.objects.create(name="Jazz Cellar", city="Leeds", country="GB", latitude=53.81, longitude=-1.56),
            Venue.objects.create(name="Old Mill", city="Köln", country="DE", step_free=True, aliases=[["OMK", ""]]),
            Venue.objects.create(name="Barn", step_free=False),
        ]

    def add_events(self, count):
        events = Event.objects.bulk_create(Event(**self._fields()) for _ in range(count))
        Occurrence.objects.bulk_create(
            Occurrence(event=event, original_date=FIRST_DAY + timedelta(number), **self._date_fields())
            for event in events
            for number in range(self.pick([0, 1, 1, 1, 1, 2, 5]))
        )
        Event.tags.through.objects.bulk_create(
            Event.tags.through(event=event, tag=tag) for event in events for tag in self._some(self.tags, 0, 2)
        )

    def edit(self):
        """Change something, mostly by statements that call no `save()`."""
        ids = self._some(list(Event.objects.order_by("id").values_list("id", flat=True)), 1, self.pick([1, 3, 20]))
        events, dates = Event.objects.filter(id__in=ids), Occurrence.objects.filter(event__in=ids)
        tag, (city, country) = self.pick(self.tags), self.pick(PLACES)
        self.pick(
            [
                lambda: self.add_events(len(ids)),
                lambda: self.add_events(2 * len(ids)),
                lambda: events.update(**self._fields()),
                lambda: events.update(published=self.pick([True, False])),
                events.delete,
                lambda: dates.update(**self._date_fields()),
                dates.filter(original_date=FIRST_DAY).delete,
                lambda: self.pick([tag.events.add, tag.events.remove])(*ids),
                lambda: Tag.objects.filter(id=tag.id).update(aliases=self._some(["gig", "choir", "stroll"], 0, 2)),
                lambda: Venue.objects.filter(id=self.pick(self.venues).id).update(city=city, country=country),
            ]
        )()

    def query(self):
        first, last = sorted([self._day(), self._day()])
        conditions = {
            "locality": self.pick(PLACES)[0],
            "country": self.pick(PLACES)[1],
            "tags": self._some(["music", "GIG", "night walk", "Family", "unheard of"], 1, 2),
            "any_tags": self._some(["music", "stroll", "poetry", "unheard of"], 1, 3),
            "venue": self.pick([*(venue.name for venue in self.venues), "OMK"]),
            "places": self._some(["Leeds", "Köln", "JP", "Jazz Cellar", "OMK"], 1, 3),
            "not_places": self._some(["Leeds", "Köln", "JP", "Jazz Cellar", "OMK"], 1, 2),
            "not_dates": [self._day(), self._day(), first],
            "ages": self._some([3, 5, 12, 40], 1, 2),
            "max_price": self.pick([0, 4.35, 4.34, 100]),
            "currency": "eur",
            "step_free": self.pick([True, False]),
            "featured": self.pick([True, False]),
            "organiser": self.pick(self.organisers).name,
            "language": self.pick(["en", "de"]),
            "age": self.pick([3, 5, 12, 40]),
            "time_from": self._clock(),
            "time_to": self._clock(),
            "weekdays": self._some(WEEKDAYS, 1, 4),
            "free": self.pick([True, False]),
            "online": self.pick([True, False]),
            "near": "53.7,-1.6",
        }
        query = {name: conditions[name] for name in self._some(list(conditions), 0, 2)}
        if "near" in query:
            query["radius_km"] = self.pick([None, 13, 700])
        return SearchQuery(
            **query,
            search=self.pick([None, self._text(1, 2), self._words_with_operators()]),
            date_from=self.pick([None, first]),
            date_to=self.pick([None, last]),
            sort=self.pick(
                [None, None, "date", "relevance", "price", "featured", "distance" if "near" in query else None]
            ),
            time_zone=self.pick([None, self.pick(ZONES)]),
            include_cancelled=self.pick([True, False]),
            each_date=self.pick([True, False]),
            facets=self.pick([True, False]),
            limit=self.pick([1, 10, 10, 200]),
            offset=self.pick([0, 0, 0, 3, 70]),
        )

    def now(self):
        return datetime.combine(self._day() - timedelta(self.pick([0, 20])), self._clock(), UTC)

    def _fields(self):
        city, country = self.pick(PLACES)
        venue = self.pick([None, None, *self.venues])
        price = self.pick(["free", "paid", "paid", "unknown"])
        amounts = [(None, None), ("4.35", None), (None, "4.35"), ("0", "20"), ("30000000", None), ("50000000", None)]
        lowest, highest = self.pick(amounts) if price == "paid" else (None, None)
        return {
            "title": self._text(1, 3),
            "description": self._text(0, 8),
            "published": self.chance.random() < 0.9,
            "status": self._status(),
            "time_zone": self.pick(ZONES),
            "venue": venue,
            "city": "" if venue else city,
            "country": "" if venue else country,
            "attendance": self.pick(["in_person", "in_person", "online", "both"]),
            "price": price,
            "price_min": lowest,
            "price_max": highest,
            "currency": self.pick(["", "EUR", "GBP"]),
            "step_free": self.pick([None, None, True, False]),
            "featured": self.chance.random() < 0.2,
            "organiser": self.pick([None, *self.organisers]),
            "languages": self._some(["en", "de"], 0, 2),
            "age_min": self.pick([None, 5]),
            "age_max": self.pick([None, 12]),
        }

    def _date_fields(self):
        day, clock = self._day(), self._clock()
        later = day + timedelta(self.pick([1, 1, 2, 30]))
        spans = [Span(day), Span(day, None, later), Span(day, clock), Span(day, clock, later, self._clock())]
        return {
            **self.pick(spans)._asdict(),
            "status": self._status(),
            "skipped": self.chance.random() < 0.05,
            "title": self._text(1, 2) if self.chance.random() < 0.15 else "",
            "venue": self.pick(self.venues) if self.chance.random() < 0.15 else None,
        }

    def _words_with_operators(self):
        def term():
            return self.pick([self._text(1, 1), self._text(1, 1), f'"{self._text(2, 2)}"'])

        return " ".join(self._some([term(), f"-{term()}", f"{term()} OR {term()}"], 1, 3))

    def _text(self, least, most):
        words = GERMAN if self.chance.random() < 0.25 else WORDS
        return " ".join(self.chance.choices(words, k=self.chance.randint(least, most)))

    def _some(self, values, least, most):
        return self.chance.sample(values, min(len(values), self.chance.randint(least, most)))

    def _status(self):
        return self.pick(["scheduled"] * 8 + ["postponed", "cancelled"])

    def _day(self):
        return FIRST_DAY + timedelta(self.chance.randrange(16))

    def _clock(self):
        return self.pick([time(0), time(9), time(18), time(23, 30)])

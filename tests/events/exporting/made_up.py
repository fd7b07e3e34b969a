"""Random events, as awkward as the admin allows."""

from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from django.db import transaction
from hypothesis import strategies as st

from events.exporting.rows import NO_ALT_TEXT
from events.models import Event, Occurrence, Organiser, Picture, Recurrence, Status, Tag, Venue
from events.schedule import apply_recurrence
from events.span import Span

ZONES = ["UTC", "Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "Asia/Kolkata"]
RULES = [
    "FREQ=WEEKLY;COUNT=4",
    "FREQ=WEEKLY;BYDAY=TU,SU;COUNT=5",
    "rrule:freq=monthly;byday=2TU;count=3",
    "FREQ=DAILY;INTERVAL=90;UNTIL=20310601",
    "FREQ=YEARLY",
]
PIECES = ["=1+1", "-", "+", "@", "'", '"', ";", ",", "\\", "\\N", "\\n", "&amp;", "<p>", "<r>", "</r>", "_x000D_", ":"]
PIECES += ["Jazz night", "é", "東京", "🎷", "007", "2030-03-05", "true", "|", "%2C"]


def _text(separators):
    parts = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(separators)), min_size=1, max_size=6)
    return parts.map(lambda pairs: "".join(a + b for a, b in pairs).strip())


lines = _text(["", " "])
paragraphs = _text(["", " ", "\n", "\n\n", "\t"])
maybe_line = st.just("") | lines
links = st.sampled_from(["", "https://example.org/a?b=1,2;c=%2C&d"])
# Around the days on which these zones change their clocks.
days = st.sampled_from([date(2030, 3, 9), date(2030, 3, 24), date(2030, 10, 26), date(2030, 10, 27), date(2030, 7, 1)])
clocks = st.sampled_from([time(19, 30), time(0), time(2, 30), time(23, 59, 30)])


@st.composite
def spans(draw):
    day, clock = draw(days), draw(st.none() | clocks)
    shape = draw(st.sampled_from(["no end", "days", "hours"]))
    if shape == "no end":
        return Span(day, clock)
    if shape == "days" or clock is None:
        return Span(day, clock, day + timedelta(draw(st.integers(0, 2))))
    end = datetime.combine(day, clock) + timedelta(minutes=draw(st.sampled_from([0, 90, 270, 1440])))
    return Span(day, clock, end.date(), end.time())


venues = st.builds(
    lambda name, address, notes: {"name": name, **address, "access_notes": notes},
    lines,
    st.sampled_from(
        [
            {},
            {"city": "Köln", "country": "DE", "street": "Ring 1", "postcode": "01234", "step_free": False},
            {"city": "Cambridge", "region": "MA", "country": "US", "latitude": 42.373611180080124, "longitude": -71.11},
        ]
    ),
    st.just("") | paragraphs,
)
prices = st.sampled_from(
    [
        {},
        {"price": "free", "price_note": "Donations welcome, £5"},
        {"price": "paid"},
        {"price": "paid", "price_min": Decimal("0"), "price_max": Decimal("1234.50"), "currency": "EUR"},
        {"price": "paid", "price_max": Decimal("8"), "currency": "GBP", "sold_out": True},
    ]
)
changes = st.fixed_dictionaries(
    {},
    optional={
        "span": spans(),
        "skipped": st.booleans(),
        "status": st.sampled_from(Status.values),
        "title": lines,
        "note": lines,
        "venue": st.just({"name": "Annexe", "city": "Leeds", "country": "GB"}),
    },
)
events = st.fixed_dictionaries(
    {
        "fields": st.fixed_dictionaries(
            {
                "title": lines,
                "description": st.just("") | paragraphs,
                "time_zone": st.sampled_from(ZONES),
                "published": st.sampled_from([True, True, False]),
                "status": st.sampled_from(Status.values),
                "attendance": st.sampled_from(["in_person", "online", "both"]),
                "place_note": maybe_line,
                "url": links,
                "booking_url": links,
                "languages": st.sampled_from([[], ["en", "de"]]),
                "age_min": st.sampled_from([None, 0, 7]),
                "step_free": st.none() | st.booleans(),
                "age_max": st.sampled_from([None, 12]),
            }
        ),
        "price": prices,
        "place": venues | st.sampled_from([{}, {"city": "Lisboa", "country": "PT"}, {"country": "NA"}]),
        "organiser": st.none() | lines,
        "tags": st.lists(lines.map(lambda name: name.replace(",", "x")), max_size=3, unique_by=str.casefold),
        "pictures": st.lists(maybe_line.filter(lambda alt: alt != NO_ALT_TEXT), max_size=2),
        "rule": st.none() | st.sampled_from(RULES),
        "spans": st.lists(spans(), min_size=1, max_size=3, unique_by=lambda span: span.start_date),
        "changes": st.lists(changes, max_size=3),
    }
)


def store(drawn):
    place = {"venue": Venue.objects.create(**drawn["place"])} if "name" in drawn["place"] else drawn["place"]
    contact = {"email": "hello@example.org", "phone": "+44 20 7946 0000"}
    organiser = drawn["organiser"] and Organiser.objects.create(name=drawn["organiser"], **contact)
    event = Event.objects.create(**drawn["fields"], **drawn["price"], **place, organiser=organiser)
    event.tags.set(Tag.objects.create(name=name) for name in drawn["tags"])
    for number, alt in enumerate(drawn["pictures"]):
        Picture.objects.create(event=event, remote_url=f"https://example.org/{number},a.png", alt=alt)
    spans = list(drawn["spans"])
    if drawn["rule"]:
        Recurrence.objects.create(event=event, rule=drawn["rule"], span=spans.pop(0))
        apply_recurrence(event)
    for span in spans:
        if not event.occurrences.filter(original_date=span.start_date).exists():
            Occurrence.objects.create(event=event, span=span)
    for occurrence, change in zip(event.occurrences.all(), drawn["changes"], strict=False):
        occurrence.moved = "span" in change
        for name, value in change.items():
            setattr(occurrence, name, Venue.objects.get_or_create(**value)[0] if name == "venue" else value)
        occurrence.save()
    return event


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)

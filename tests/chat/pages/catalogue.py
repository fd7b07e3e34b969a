"""The events that the browser tests find."""

RETREAT_URL = "https://example.org/retreat?day=1&room=[a]|é"
RETREAT_PICTURE = "https://example.org/retreat.jpg"


def add_catalogue(site):
    retreat = _add(
        site,
        "Silent Meditation Retreat",
        {"start_date": "2090-03-01"},
        city="Leeds",
        country="GB",
        time_zone="Europe/London",
        url=RETREAT_URL,
        price="free",
    )
    _insert(site, "picture", event_id=retreat, remote_url=RETREAT_PICTURE)
    _add(
        site,
        "Evening Meditation",
        {"start_date": "2090-03-05", "start_time": "07:30", "end_date": "2090-03-05", "end_time": "09:00"},
        city="Tokyo",
        country="JP",
        time_zone="Asia/Tokyo",
        price="paid",
        price_min=12,
        price_max=18.5,
        currency="EUR",
    )
    _add(site, "Jazz <b>Night</b>", {"start_date": "2090-04-01"}, status="cancelled", time_zone="UTC")
    site.wait_for_index()


def _add(site, title, date, **columns):
    event = _insert(site, "event", title=title, published=True, **columns)
    _insert(site, "occurrence", event_id=event, original_date=date["start_date"], **date)
    return event


def _insert(site, table, **columns):
    marks = ", ".join(["%s"] * len(columns))
    query = f"INSERT INTO events_{table} ({', '.join(columns)}) VALUES ({marks}) RETURNING id"
    return site.sql(query, list(columns.values()))[0][0]

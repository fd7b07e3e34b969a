import io
import json

import pytest
from django.core.management import call_command
from PIL import Image

from events.api.writing.bodies import WholeEvent
from events.exporting.rows import COLUMNS
from events.models import Event, KeyAction, Occurrence, Organiser, Picture, Tag, Venue
from tests.events.admin.forms import EVENTS, dates_of
from tests.support.factories import make_event

FULL = {
    "title": "Late Quartet",
    "start": "2090-03-07T19:30:00+01:00",
    "end": "2090-03-07T21:00:00+01:00",
    "time_zone": "Europe/Berlin",
    "rule": "FREQ=WEEKLY;COUNT=4",
    "venue": "Old Mill",
    "street": "Mühlenweg 1",
    "postcode": "50667",
    "city": "Köln",
    "country": "DE",
    "latitude": 50.9,
    "longitude": 6.9,
    "attendance": "both",
    "description": "Two sets.\n\n*Standards.*",
    "tags": ["Jazz", "Music"],
    "url": "https://example.org/quartet",
    "image": ["https://example.org/a.png"],
    "image_alt": ["A saxophone"],
    "price": "paid",
    "price_min": 12.1,
    "currency": "EUR",
    "organiser": "Mill Friends",
    "organiser_email": "friends@example.org",
    "languages": ["de"],
    "age_min": 16,
    "status": "postponed",
    "published": False,
    "extra": {"Budget": "300"},
    "source_id": "q-1",
}


def dates(event):
    return dates_of(Event.objects.get(pk=event["id"]))


def test_a_body_takes_every_member_of_an_export():
    assert set(COLUMNS) <= set(WholeEvent.__annotations__)


def test_a_title_and_a_start_make_a_published_event_in_its_citys_zone(program):
    response = program.send("post", "events", {"title": "Choir", "start": "2090-07-04T17:30Z", "city": "Lisboa"}, 201)

    event = Event.objects.public().get()
    assert (response["Location"], response.json()["id"]) == (f"/api/events/{event.id}", event.id)
    assert (event.country, event.time_zone, dates_of(event)) == ("PT", "Europe/Lisbon", ["Tue 4 Jul 2090, 18:30"])


def test_a_venue_that_has_only_coordinates_settles_the_zone(program):
    assert program.add(venue="Hut", latitude=35.7, longitude=139.7)["time_zone"] == "Asia/Tokyo"


def test_what_is_sent_comes_back_and_sending_that_again_changes_nothing(program):
    moved = {"original": "2090-03-14T19:30", "start": "2090-03-15T20:00", "venue": "Barn", "note": "Moved"}
    event = program.add(**FULL, dates=[moved, {"original": "2090-03-21", "skipped": True}, {"start": "2090-05-01"}])
    ids = list(Occurrence.objects.values_list("id", flat=True))

    assert {name: event[name] for name in FULL} == FULL
    assert dates(event) == [
        *("Tue 7 Mar 2090, 19:30–21:00", "Wed 15 Mar 2090, 20:00–21:30", "Tue 28 Mar 2090, 19:30–21:00"),
        "Mon 1 May 2090",
    ]
    assert (event["dates"][0]["venue"], event["dates"][0]["city"]) == ("Barn", "Köln")
    assert program.change(event, **event) == event
    assert list(Occurrence.objects.values_list("id", flat=True)) == ids
    assert KeyAction.objects.count() == 1


def test_a_patch_changes_only_its_members_and_shows_in_the_history(program, admin_client):
    before = program.add(**FULL)

    after = program.change(before, title="Early Quartet", url=None, tags=["JAZZ"], price="free", id=0)

    changes = {"title": "Early Quartet", "tags": ["Jazz"], "price": "free", "updated": after["updated"]}
    assert after == {name: value for name, value in before.items() if name not in ("url", "price_min")} | changes
    assert after["updated"] > before["updated"]
    history = admin_client.get(f"{EVENTS}{after['id']}/history/").text
    assert history.count("Box office (API key)") == 2
    assert "Changed price, price_min, tags, title, url." in history


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"start": "2090-03-09T10:00"}, ["Thu 9 Mar 2090, 10:00–11:30"]),
        ({"end": None}, ["Tue 7 Mar 2090, 19:30"]),
        ({"start": "2090-03-09"}, ["Thu 9 Mar 2090"]),
        ({"city": "Tokyo"}, ["Tue 7 Mar 2090, 19:30–21:00"]),
        ({"rule": "RRULE:freq=daily;count=2"}, ["Tue 7 Mar 2090, 19:30–21:00", "Wed 8 Mar 2090, 19:30–21:00"]),
        (
            {"dates": [{"start": "2090-03-07T19:30"}, {"start": "2090-04-01"}]},
            ["Tue 7 Mar 2090, 19:30", "Sat 1 Apr 2090"],
        ),
    ],
)
def test_the_first_date_keeps_its_id_through_any_change(program, changes, expected):
    event = program.add(end="2090-03-07T21:00")
    first = Occurrence.objects.get().id

    assert (dates(program.change(event, **changes)), Occurrence.objects.first().id) == (expected, first)


def test_one_date_is_cancelled_and_stays_so_when_the_series_moves(program):
    event = program.add(rule="FREQ=WEEKLY;COUNT=3")
    second = Occurrence.objects.all()[1]

    program.send("patch", f"events/{event['id']}/dates/{second.id}", {"status": "cancelled", "note": "Flooded"})
    changed = program.change(event, start="2090-03-07T20:00")

    assert [(date["start"][:16], date["status"]) for date in changed["dates"]] == [("2090-03-14T20:00", "cancelled")]
    assert "dates" not in program.change(event, dates=[])
    assert dates(program.change(event, rule=None)) == ["Tue 7 Mar 2090, 20:00"]
    program.send("patch", f"events/{event['id']}/dates/{make_event().occurrences.get().id}", {}, 404)


def test_a_venue_is_found_by_any_spelling_and_changed_only_if_nobody_shares_it(program):
    first = program.add(venue="Café Zoë", city="Leeds")
    assert program.change(first, street="1 High St")["street"] == "1 High St"

    second = program.add(venue="cafe zoe", city="leeds", street="1 High Street")

    assert (second["venue"], second["street"], Venue.objects.count()) == ("Café Zoë", "1 High St", 1)
    refusal = program.send("patch", f"events/{second['id']}", {"postcode": "LS1", "organiser_phone": "1"}, 400)
    assert list(refusal.json()["error"]["fields"]) == ["postcode", "organiser_phone"]
    moved = program.change(second, venue="Annex")
    assert (moved["city"], "street" in moved) == ("Leeds", False)


@pytest.mark.parametrize(
    ("members", "named"),
    [
        ({"title": " ", "start": "soon", "url": "javascript:x", "colour": "red"}, "title start url colour"),
        ({"time_zone": "Mars", "country": "Narnia", "price_min": -1}, "time_zone country price_min"),
        ({"title": "a\0", "extra": {"a": "\0"}, "status": "off", "published": None}, "title extra.a status published"),
        ({"price_min": 9, "price_max": 5, "age_min": 9, "age_max": 5}, "price_min price_max age_min age_max"),
        ({"end": "2090-03-07T18:00", "venue": "New", "organiser": "New"}, "end"),
        ({"start": "2090-03-07", "end": "2090-03-08T18:00"}, "end"),
        ({"rule": "FREQ=SOMETIMES"}, "rule"),
        ({"dates": [{"start": "2090-04-01"}, {"start": "x"}]}, "dates.1.start"),
        ({"rule": "FREQ=WEEKLY", "dates": [{"original": "2090-03-08", "skipped": True}]}, "dates.0.original"),
        ({"rule": "FREQ=WEEKLY", "dates": [{"original": "2090-03-14", "start": "2090-03-21T19:30"}]}, "dates"),
        ({"venue": "Hall", "latitude": 50}, "latitude longitude"),
        ({"tags": ["New"], "image": ["https://example.org/a.png"], "image_alt": ["a", "b"]}, "image_alt"),
    ],
)
def test_a_bad_body_has_each_field_named_and_changes_nothing(program, members, named):
    event = program.add()
    body = {"title": "Band", "start": "2090-03-07T19:30", **members}

    for method, address in ("post", "events"), ("patch", f"events/{event['id']}"), ("put", "sources/cms/events/1"):
        error = program.send(method, address, body, 400).json()["error"]
        assert set(error["fields"]) == set(named.split())
        assert error["message"].startswith(error["param"])
    assert program.change(event) == event
    assert [model.objects.count() for model in (Event, Venue, Organiser, Tag, KeyAction)] == [1, 0, 0, 0, 1]


@pytest.mark.parametrize("body", ["", "{", "[]", "null", '{"title": NaN}', '{"title": "\\ud800"}', "[" * 9999])
def test_what_is_no_json_object_is_refused(program, body):
    assert program.send("post", "events", body, 400).json()["error"]["message"]


@pytest.mark.django_db(transaction=True)
def test_put_adds_then_replaces_but_keeps_what_only_staff_know(program):
    address = "sources/Our CMS/events/2090/choir"
    first = program.send("put", address, {"title": "Choir", "start": "2090-03-07", "tags": "A, B"}, 201).json()
    assert (first["source_id"], first["tags"]) == ("2090/choir", ["A", "B"])
    Event.objects.update(published=False)

    second = program.send("put", address.replace("CMS", "cms"), {"title": "Band", "start": "2090-04-01"}, 200).json()

    assert (second["id"], second["published"], "tags" in second) == (first["id"], False, False)
    assert dates(second) == ["Sat 1 Apr 2090"]
    assert program.send("get", address).json() == second
    program.send("put", "sources/another/events/2090/choir", {"title": "Other", "start": "2090-04-01"}, 201)
    program.send("delete", address, expecting=204)
    program.send("get", address, expecting=404)
    program.send("put", address, {"title": "Back", "start": "2090-04-01"}, 201)


@pytest.mark.django_db(transaction=True)
def test_if_match_stops_an_update_that_would_lose_anybodys_change(program):
    response = program.send("put", "sources/cms/events/1", {"title": "Choir", "start": "2090-03-07"})
    address, etag = f"events/{response.json()['id']}", response["ETag"]
    etag = program.send("patch", address, {"title": "Band"}, If_Match=etag)["ETag"]
    Occurrence.objects.update(note="By plain SQL")

    for method, target in ("patch", address), ("delete", address), ("put", "sources/cms/events/1"):
        program.send(method, target, {"title": "Lost", "start": "2090-03-07"}, 412, If_Match=etag)
    program.send("put", "sources/cms/events/2", {"title": "New", "start": "2090-03-07"}, 412, If_Match="*")

    assert Event.objects.get().title == "Band"
    program.send("delete", address, If_Match=program.send("get", "sources/cms/events/1")["ETag"])
    assert not Event.objects.exists()


def test_a_program_takes_over_the_events_that_a_file_of_its_source_brought(program, tmp_path):
    (tmp_path / "all.json").write_text(json.dumps([{"id": "7", "title": "Choir", "start": "2090-03-07"}]))
    call_command("import_events", tmp_path / "all.json", "--source", "cms")

    program.send("put", "sources/cms/events/7", {"title": "Band", "start": "2090-03-07"}, 200)

    assert Event.objects.get().title == "Band"


def test_a_retry_with_an_idempotency_key_gets_the_first_answer(program):
    body = {"title": "Choir", "start": "2090-03-07"}
    program.send("post", "events", {"title": "Choir"}, 400, Idempotency_Key="a")

    first, retry = (program.send("post", "events", body, 201, Idempotency_Key="a") for _attempt in range(2))

    assert (retry.json(), retry["ETag"], Event.objects.count()) == (first.json(), first["ETag"], 1)
    program.send("post", "events", body | {"title": "Band"}, 422, Idempotency_Key="a")


def test_an_upload_is_redrawn_outlives_a_put_and_goes_with_a_patch(program, client):
    body = {"title": "Choir", "start": "2090-03-07", "published": False}
    event = program.send("put", "sources/cms/events/1", body).json()
    file = io.BytesIO()
    Image.new("RGB", (30, 20)).save(file, "PNG")
    file.seek(0)

    refusal = program.post(f"/api/events/{event['id']}/pictures", {"file": io.BytesIO(b"Text")})
    event = program.post(f"/api/events/{event['id']}/pictures", {"file": file, "alt": "Black"}).json()

    assert list(refusal.json()["error"]["fields"]) == ["file"]
    assert (Picture.objects.get().file.width, event["image_alt"]) == (30, ["Black"])
    assert [caller.get(event["image"][0]).status_code for caller in (program, client)] == [200, 404]
    assert program.send("put", "sources/cms/events/1", body).json() == event
    assert "image" not in program.change(event, image=[])


@pytest.mark.parametrize(
    ("before", "sent", "after"),
    [
        ({}, {"price_min": 0}, ("free", None, None)),
        ({}, {"price": "free", "price_min": 0, "price_max": 0}, ("free", None, None)),
        ({}, {"price_min": 0, "price_max": 8}, ("paid", 0, 8)),
        ({"price": "free"}, {"price_min": 5}, ("paid", 5, None)),
        ({"price_min": 5}, {"price": None}, ("unknown", None, None)),
    ],
)
def test_amounts_tell_the_kind_of_price(program, before, sent, after):
    event = program.change(program.add(**before), **sent)

    assert (event["price"], event.get("price_min"), event.get("price_max")) == after


def test_null_gives_a_member_its_default_but_never_decides_whether_to_publish(program):
    chosen = {"status": "cancelled", "attendance": "online", "price": "free", "sold_out": True, "featured": True}
    plain, event = program.add(), program.add(**chosen)

    emptied = program.change(event, **dict.fromkeys(chosen))

    assert [emptied[name] for name in chosen] == [plain[name] for name in chosen]
    assert program.send("patch", f"events/{event['id']}", {"published": None}, 400)


def test_a_body_saved_with_a_byte_order_mark_and_a_title_of_two_lines(program):
    body = json.dumps({"title": "Late\r\nQuartet", "start": "2090-03-07"}).encode("utf-8-sig")

    assert program.send("post", "events", body).json()["title"] == "Late Quartet"


def test_texts_for_no_pictures_are_refused(program):
    body = {"title": "Choir", "start": "2090-03-07", "image_alt": ["A choir"]}

    assert program.send("post", "events", body, 400).json()["error"]["param"] == "image_alt"


def test_a_put_can_ask_only_to_add(program):
    address, body = "sources/cms/events/1", {"title": "Choir", "start": "2090-03-07"}
    program.send("put", address, body, 201, If_None_Match="*")

    program.send("put", address, body | {"title": "Another"}, 412, If_None_Match="*")

    assert Event.objects.get().title == "Choir"


def test_a_page_elsewhere_may_send_a_key_and_read_the_etag(program, client):
    assert "Authorization" in client.options("/api/events").headers["Access-Control-Allow-Headers"]
    added = program.send("post", "events", {"title": "Choir", "start": "2090-03-07"})
    assert added.headers["Access-Control-Expose-Headers"] == "*"


def test_a_write_to_a_mistyped_address_is_told_where_to_look(program):
    assert "openapi.json" in program.send("post", "events/", {}, 404).json()["error"]["message"]

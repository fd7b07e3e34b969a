import pytest
from django.core.files.base import ContentFile

from events.models import Event, Organiser, Picture, Venue
from eventsite.models import SiteSettings
from tests.support.factories import add_date, make_event

# Enrichment and details are read on other threads, which see only what is committed.
committed = pytest.mark.django_db(transaction=True)


def test_search_gives_rows_in_the_events_own_zone(client, reindex):
    venue = Venue.objects.create(name="Stadtgarten", city="Köln", country="DE")
    event = make_event("Jazz", end="2030-03-05 21:00", time_zone="Europe/Berlin", venue=venue, tags=["Music", "Live"])
    make_event("Jazz draft", published=False)
    reindex()

    response = client.get("/api/events/search?search=jazz&tags=music&tags=live&date_from=2030-03-05&country=")

    [row] = response.json()["events"]
    assert (response.json()["total"], response["Access-Control-Allow-Origin"]) == (1, "*")
    assert (row["id"], row["start"], row["locality"]) == (event.id, "2030-03-05T19:30:00+01:00", "Köln")


def test_times_and_weekdays_as_people_write_them(client, reindex):
    make_event(start="2030-03-05 19:30")
    reindex()

    response = client.get("/api/events/search?date_to=2030-03-05&time_from=9:00&time_to=24:00&weekdays=Tues,Sundays")

    assert response.json()["total"] == 1


@pytest.mark.parametrize(
    ("path", "param"),
    [
        ("search?date_from=soon", "date_from"),
        ("search?date_from=2030-02-01&date_to=2030-01-01", "date_to"),
        ("search?limit=201", "limit"),
        ("search?offset=-1", "offset"),
        ("search?weekdays=someday", "weekdays"),
        ("search?weekdays=sat+sun", "weekdays"),
        ("search?language=German", "language"),
        ("search?colour=red", "colour"),
        ("search?country=GB&country=DE", "country"),
        ("search?sort=distance", "near"),
        ("search?search=" + "x" * 501, "search"),
        ("search?search=" + "x+" * 65, "search"),
        ("search?offset=100001", "offset"),
        ("search?near=91,0", "near"),
        ("search?near=Leeds&radius_km=nan", "radius_km"),
        ("search?time_from=18:00%2B02:00", "time_from"),
        ("suggest?prefix=" + "x" * 201, "prefix"),
        ("search?limit=1&search=" + "x" * 50_000, "search"),
        ("enrich", "ids"),
        ("enrich?ids=1,two", "ids"),
        ("enrich?ids=" + "1," * 201, "ids"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_parameter_is_named(client, reindex, path, param):
    reindex()
    response = client.get(f"/api/events/{path}")

    assert (response.status_code, response.json()["error"]["param"]) == (400, param)
    assert param in response.json()["error"]["message"]


@committed
def test_other_methods_and_paths_get_the_same_error_shape(client):
    responses = [client.post("/api/events/search"), client.get("/api/events/nothing"), client.get("/api/events/7")]

    assert [response.status_code for response in responses] == [405, 404, 404]
    assert all(response.json()["error"].keys() == {"message", "param"} for response in responses)


@committed
def test_enrichment_keeps_the_order_asked_and_leaves_out_drafts(client):
    own, plain, draft = make_event(url="https://example.org/own"), make_event("Plain"), make_event(published=False)
    Picture.objects.create(event=own, remote_url="https://example.org/b.jpg", alt="Second", position=2)
    upload = Picture(event=own, position=1)
    upload.file.save("a.png", ContentFile(b""), save=False)
    Picture.objects.bulk_create([upload])

    events = client.get(f"/api/events/enrich?ids={plain.id},{draft.id},999999,{own.id}").json()["events"]

    assert events[0] == {"id": plain.id, "url": f"http://testserver/events/{plain.id}/", "images": []}
    assert [event["url"] for event in events[1:]] == ["https://example.org/own"]
    assert [(image["url"], image["alt"]) for image in events[1]["images"]] == [
        (f"http://testserver{upload.file.url}", own.title),
        ("https://example.org/b.jpg", "Second"),
    ]


@committed
def test_the_url_template_serves_events_that_have_its_values(client):
    SiteSettings.objects.create(event_url_template="https://example.org/{source_id}/{slug}")
    imported, typed = make_event("Tea & Talk", source_id="a/b?{id}"), make_event()

    events = client.get(f"/api/events/enrich?ids={imported.id},{typed.id}").json()["events"]

    assert [event["url"] for event in events] == [
        "https://example.org/a%2Fb%3F%7Bid%7D/tea-talk",
        f"http://testserver/events/{typed.id}/",
    ]


@committed
def test_details_list_the_public_dates_and_nothing_private(client):
    organiser = Organiser.objects.create(name="City Library")
    event = make_event(start="2020-01-01", organiser=organiser, extra={"budget": "hush"}, source="hush.csv")
    add_date(event, "2090-01-01 10:00", status="cancelled")
    add_date(event, "2090-01-02 10:00", skipped=True, note="hush")
    add_date(event, "2090-01-03 10:00", title="Finale")

    response = client.get(f"/api/events/{event.id}")

    assert [(date["start"], date["status"], date["ended"]) for date in response.json()["dates"]] == [
        ("2020-01-01", "scheduled", True),
        ("2090-01-01T10:00:00+00:00", "cancelled", False),
        ("2090-01-03T10:00:00+00:00", "scheduled", False),
    ]
    assert response.json()["start"] == "2090-01-03T10:00:00+00:00"
    assert response.json()["organiser"]["name"] == "City Library"
    assert "hush" not in response.text

    Event.objects.update(published=False)
    assert client.get(f"/api/events/{event.id}").status_code == 404


def test_the_description_lists_every_search_parameter(client):
    operation = client.get("/api/openapi.json").json()["paths"]["/api/events/search"]["get"]

    parameters = {parameter["name"]: parameter for parameter in operation["parameters"]}
    assert {"search", "locality", "tags", "date_from", "each_date", "offset"} <= parameters.keys()
    assert parameters["date_from"]["schema"] == {"type": "string", "format": "date"}

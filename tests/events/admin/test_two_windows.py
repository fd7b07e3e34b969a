from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from events.models import Event, Organiser, Tag, Venue
from tests.events.admin.forms import EVENTS, act, add, change, dates_of, errors_of, fields_of, page_of, save

STALE = "changed since you opened it"


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda client, event: change(client, event, start_time="20:00", occurrences__1__status="cancelled"),
        lambda client, event: change(client, event, occurrences__1__note="Bring a torch"),
        lambda client, event: change(client, event, pictures__0__remote_url="https://example.org/a.png"),
        lambda client, event: act(client, "tag", [event], add="Jazz", confirmed=1),
        lambda client, event: Event.objects.update(published=False),
    ],
)
def test_a_stale_event_form_saves_nothing_however_often_it_is_sent(admin_client, meanwhile):
    event = add(admin_client, start_time="19:00", repeat="WEEKLY", count=3)
    first_window = fields_of(admin_client.get(page_of(event)))
    meanwhile(admin_client, event)
    dates = dates_of(event)

    refusal = admin_client.post(page_of(event), first_window | {"title": "My long title"})
    again = admin_client.post(page_of(event), fields_of(refusal))

    assert STALE in errors_of(refusal)
    assert STALE in errors_of(again)
    assert fields_of(again)["title"] == ["My long title"]
    assert (Event.objects.get().title, dates_of(event)) == ("Choir", dates)


@pytest.mark.parametrize("model", [Venue, Organiser, Tag])
def test_a_stale_form_of_what_events_share_saves_nothing(admin_client, model):
    page = page_of(model.objects.create(name="First"))
    first_window = fields_of(admin_client.get(page))
    save(admin_client, page, name="Second")

    assert STALE in errors_of(admin_client.post(page, first_window))
    assert model.objects.get().name == "Second"


def test_a_change_that_is_sent_twice_is_saved_and_not_called_stale(admin_client):
    event = add(admin_client)
    entered = fields_of(admin_client.get(page_of(event))) | {"title": "Band"}

    assert [admin_client.post(page_of(event), entered).status_code for _click in range(2)] == [302, 302]


def test_going_back_to_enter_another_event_adds_it(admin_client):
    entered = fields_of(admin_client.get(f"{EVENTS}add/")) | {"start_date": "2090-03-07"}
    for title in ("Choir", "Choir", "Band"):
        admin_client.post(f"{EVENTS}add/", entered | {"title": title})

    assert [event.title for event in Event.objects.order_by("pk")] == ["Choir", "Band"]


@pytest.mark.django_db(transaction=True)
def test_clicks_that_arrive_together_add_one_event(admin_client):
    entered = fields_of(admin_client.get(f"{EVENTS}add/")) | {"title": "Choir", "start_date": "2090-03-07"}

    def click(_number):
        client = Client()
        client.cookies = admin_client.cookies
        try:
            return client.post(f"{EVENTS}add/", entered).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(click, range(3))) == [302] * 3
    assert Event.objects.count() == 1

import pytest

from events.models import Event, Occurrence, Tag, Venue
from tests.events.admin.forms import EVENTS, act, add, change, dates_of, fields_of, page_of, save
from tests.support.factories import add_date, make_event

VENUES, TAGS = "/admin/events/venue/", "/admin/events/tag/"


def tags_of(event):
    return sorted(event.tags.values_list("name", flat=True))


@pytest.mark.parametrize(
    ("action", "field", "before", "after"),
    [
        ("publish", "published", False, True),
        ("unpublish", "published", True, False),
        ("cancel", "status", "scheduled", "cancelled"),
        ("reinstate", "status", "postponed", "scheduled"),
    ],
)
def test_only_the_selected_events_change(admin_client, action, field, before, after):
    events = [make_event(**{field: before}) for _ in range(3)]

    act(admin_client, action, events[:2], f"{EVENTS}?o=3")

    assert list(Event.objects.order_by("pk").values_list(field, flat=True)) == [after, after, before]
    assert [len(admin_client.get(f"{EVENTS}{event.pk}/history/").context["action_list"]) for event in events] == [
        1,
        1,
        0,
    ]


def test_tags_are_added_and_removed(admin_client):
    events = [make_event(tags=["Jazz", "Old"]), make_event(), make_event(tags=["Old"])]

    act(admin_client, "tag", events[:2], add="jazz, Live", remove="old, Unheard Of", confirmed=1)

    assert list(map(tags_of, events)) == [["Jazz", "Live"], ["Jazz", "Live"], ["Old"]]
    assert Tag.objects.count() == 3


def test_deleting_all_that_a_search_finds_asks_first_and_spares_the_rest(admin_client):
    doomed, spared = [make_event("Quiz"), make_event("Quiz")], make_event("Choir")
    selection = {"action": "delete_selected", "index": 0, "select_across": 1, "_selected_action": doomed[0].pk}

    question = admin_client.post(f"{EVENTS}?q=quiz", selection)
    assert (question.context["title"], Event.objects.count()) == ("Delete 2 events?", 3)
    admin_client.post(f"{EVENTS}?q=quiz", fields_of(question) | {"confirmed": 1})

    assert list(Event.objects.all()) == [spared]


def test_one_event_is_deleted_from_its_page(admin_client):
    event = add(admin_client, repeat="DAILY", count=3)

    save(admin_client, f"{EVENTS}{event.pk}/delete/")

    assert Occurrence.objects.count() == 0


def test_a_duplicate_is_a_draft_with_a_life_of_its_own(admin_client):
    event = add(admin_client, repeat="DAILY", count=3, tags="Jazz", city="Leeds")
    Event.objects.update(source="a.csv", source_id="7", is_demo=True)

    response = act(admin_client, "duplicate", [event])

    copy = Event.objects.latest("pk")
    assert response.url == page_of(copy)
    assert (copy.title, copy.city, tags_of(copy), dates_of(copy)) == ("Choir", "Leeds", ["Jazz"], dates_of(event))
    assert (copy.published, copy.is_demo, copy.source, copy.source_id) == (False, False, "", "")
    assert copy.uid != event.uid
    change(admin_client, copy, count=1)
    assert (len(dates_of(copy)), len(dates_of(event))) == (1, 3)


def test_merged_venues_hand_over_events_dates_details_and_names(admin_client):
    kept = Venue.objects.create(name="Corn Hall", city="Leeds", street="1 Call Lane")
    twin = Venue.objects.create(name="The Cornhall", city="Leeds", street="Call Ln", postcode="LS1")
    event = make_event(venue=twin)
    date = add_date(make_event(), "2090-01-01", venue=twin)

    act(admin_client, "merge", [kept, twin], VENUES, survivor=kept.pk, confirmed=1)

    venue = Venue.objects.get()
    assert (venue, venue.street, venue.postcode) == (kept, "1 Call Lane", "LS1")
    assert (venue.aliases, venue.events.get(), venue.occurrences.get()) == ([["The Cornhall", "Leeds"]], event, date)


def test_merged_tags_hand_over_events_and_names(admin_client):
    events = [make_event(tags=["Film", "Movies"]), make_event(tags=["Movies"])]
    Tag.objects.filter(name="Movies").update(aliases=["cinema", "film"])

    act(admin_client, "merge", Tag.objects.all(), TAGS, survivor=Tag.objects.get(name="Film").pk, confirmed=1)

    assert list(map(tags_of, events)) == [["Film"], ["Film"]]
    assert Tag.objects.get().aliases == ["Movies", "cinema"]


def test_a_renamed_tag_answers_to_its_old_name(admin_client):
    tag = Tag.objects.create(name="Movies")

    save(admin_client, page_of(tag), name="Film")

    assert tags_of(add(admin_client, tags="movies")) == ["Film"]


def test_a_venue_can_be_deleted_only_when_it_is_not_in_use(admin_client):
    used, unused = Venue.objects.create(name="Used"), Venue.objects.create(name="Unused")
    make_event(venue=used)

    assert "Events of Used: 1" in admin_client.post(f"{VENUES}{used.pk}/delete/", {"post": "yes"}).text
    save(admin_client, f"{VENUES}{unused.pk}/delete/")

    assert list(Venue.objects.all()) == [used]

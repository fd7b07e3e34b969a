import io

import pytest
from django.core.management import CommandError, call_command

from events.models import Event, Organiser, Venue
from events.models.imports import Source
from eventsite.domain.keys import authenticate
from tests.events.api.conftest import Program
from tests.support.factories import add_date, make_event

BODY = {"title": "Mine", "start": "2090-03-07"}


@pytest.fixture
def club(db):
    return Organiser.objects.create(name="Our Club")


def test_the_command_makes_a_key_that_writes_only_when_asked(club):
    def made(*options):
        key = authenticate(call_command("create_api_key", "CMS", *options, stdout=io.StringIO()))
        return key.can_write, key.organiser

    assert [made(), made("--write"), made("--write", "--organiser", "our club")] == [
        *((False, None), (True, None), (True, club))
    ]
    for options in ("--organiser", "Our Club"), ("--write", "--organiser", "Unknown"), ("--write", "--organiser", ""):
        with pytest.raises(CommandError):
            made(*options)


@pytest.mark.parametrize(("rights", "status"), [({"can_rpc": True}, 403), ({"can_write": True, "revoked": True}, 401)])
def test_other_keys_change_nothing(db, rights, status):
    program, id = Program(**rights), make_event("Theirs").id

    for method, address in ("post", "events"), ("patch", f"events/{id}"), ("delete", f"events/{id}"):
        program.send(method, address, BODY, status)
    program.send("put", "sources/cms/events/1", BODY, status)
    assert Event.objects.get().title == "Theirs"


def test_a_key_that_is_held_to_an_organiser_reaches_nothing_of_others(club, program):
    secret = {"organiser": "Their Club", "published": False, "venue": "Hall", "street": "1 Secret St"}
    theirs = program.send("put", "sources/cms/events/1", BODY | secret | {"title": "Theirs"}).json()
    held = Program(can_write=True, organiser=club)

    ours = held.send("put", "sources/cms/events/1", BODY | {"venue": "Hall"}, 201).json()

    assert (ours["organiser"], "street" in ours) == ("Our Club", False)
    for method in ("patch", "delete"):
        held.send(method, f"events/{theirs['id']}", BODY, 404)
    for name in ("Their Club", "A New Club"):
        held.send("patch", f"events/{ours['id']}", {"organiser": name}, 403)
    assert held.change(ours, organiser=None) == ours
    assert program.change(theirs) == theirs


def test_a_key_for_all_events_does_not_replace_those_of_an_organisers_program_of_the_same_name(club, program):
    Program(can_write=True, organiser=club).send("put", "sources/cms/events/1", BODY, 201)
    for status in 201, 200:
        program.send("put", "sources/cms/events/1", BODY, status)


def test_no_key_writes_to_a_subscriptions_source(program):
    Source.objects.create(name="Library", kind=Source.Kind.FEED)
    assert program.send("put", "sources/library/events/1", BODY, 403).json()["error"]["param"] == "source"


def test_a_key_is_held_to_its_rate(db, settings):
    settings.RATE_LIMITS = True
    program = Program(can_write=True, requests_per_minute=1, id=987_654_321)
    program.add()
    program.send("post", "events", BODY, 429)


@pytest.mark.django_db(transaction=True)
def test_only_a_key_that_may_change_an_event_reads_its_draft_and_its_private_members(client, club):
    held = Program(can_write=True, organiser=club)
    draft, public = (held.add(published=published, source_id="a1", extra={"b": "c"}) for published in (False, True))
    other = make_event(published=False)

    own = held.send("get", f"events/{draft['id']}")

    assert [own.json()[name] for name in ("title", "published", "source_id", "record")] == ["Choir", False, "a1", draft]
    assert own["Cache-Control"] == "private, no-store"
    held.send("patch", f"events/{draft['id']}", {}, If_Match=own["ETag"])
    held.send("get", f"events/{other.id}", expecting=404)
    for caller in client, Program():
        assert caller.get(f"/api/events/{draft['id']}").status_code == 404
        assert {"source_id", "record", "extra"}.isdisjoint(caller.get(f"/api/events/{public['id']}").json())


@pytest.mark.django_db(transaction=True)
def test_the_lists_have_only_what_published_events_use(client, club):
    hall, barn, shed, cellar = (Venue.objects.create(name=name) for name in ("hall", "Barn", "Shed", "Cellar"))
    event = make_event(venue=hall, organiser=club, tags=["Jazz", "Live"])
    make_event(tags=["Jazz"])
    for day, venue in enumerate([hall, barn, barn, shed], 1):
        add_date(event, f"2030-04-0{day}", venue=venue, skipped=venue == shed)
    hidden = Organiser.objects.create(name="Hidden")
    make_event(published=False, venue=cellar, organiser=hidden, tags=["Secret", "Jazz"])

    def listed(name, **query):
        reply = client.get(f"/api/{name}", query).json()
        return reply["total"], [(row["name"], row["events"]) for row in reply[name]]

    assert listed("tags") == (2, [("Jazz", 2), ("Live", 1)])
    assert listed("tags", limit=1, offset=1) == (2, [("Live", 1)])
    assert listed("venues") == (2, [("Barn", 1), ("hall", 1)])
    assert listed("organisers") == (1, [("Our Club", 1)])
    assert client.get("/api/tags?limit=0").json()["error"]["param"] == "limit"

"""Made the site in v0_1_0/. It runs on that release's code, and not on today's:

git worktree add ../released 0652cff
PYTHONPATH=../released python tests/upgrade/maker.py
"""

import io
import json
import os
import re
import shutil
import subprocess
import tempfile
from datetime import date, time
from pathlib import Path

import django
import requests
from PIL import Image
from sights import ENDLESS, sights

from tests.support.chat import visit
from tests.support.flows import worker
from tests.support.processes import free_port
from tests.support.rest_api import RestServer, reply
from tests.support.scripted_model import ScriptedModel, calls, says
from tests.support.site import Site, wait_until

HERE = Path(__file__).resolve().parent
SOURCES, STORED = HERE / "sources", HERE / "v0_1_0"
PASSWORD = "only for these tests"


def main():
    shutil.rmtree(STORED, ignore_errors=True)
    STORED.mkdir()
    with tempfile.TemporaryDirectory() as folder, ScriptedModel() as model, RestServer() as outside:
        environment = {"EVENTSITE_PUBLIC_URL": "http://events.example", "EVENTSITE_ALLOW_PRIVATE_HOSTS": "127.0.0.1"}
        site = Site(folder, port=free_port(), migrated=False, **environment)
        site.data_dir.mkdir()
        (site.data_dir / "secret_key").write_text("not-a-secret-" * 5)
        with site:
            os.environ.update(site.environment, DJANGO_SETTINGS_MODULE="eventsite.settings")
            django.setup()
            add_people_and_branding()
            add_events_by_hand()
            import_files(site)
            subscribe(outside)
            edit_what_was_imported()
            keys = add_agents_and_keys(model, outside)
            site.wait_for_index()
            conversations = converse(site, model, outside, keys)
            notes = {"password": PASSWORD, "keys": keys, "conversations": conversations}
            notes |= {"client_messages": begin_flow_as_a_program(site, keys), "sights": sights(site, conversations)}
            (STORED / "notes.json").write_text(json.dumps(notes, indent=1, ensure_ascii=False) + "\n")
            store(site)


def picture(colour):
    from django.core.files.uploadedfile import SimpleUploadedFile

    Image.new("RGB", (24, 16), colour).save(file := io.BytesIO(), "PNG")
    return SimpleUploadedFile(f"{colour}.png", file.getvalue())


def add_people_and_branding():
    from django.contrib.auth.models import Group, User

    from events.models import Organiser
    from eventsite.models import SiteSettings

    admin = User.objects.get()
    admin.set_password(PASSWORD)
    admin.save()
    for name in ("limited", "unlimited"):
        User.objects.create_user(name, password=PASSWORD, is_staff=True).groups.add(Group.objects.get())
    ramblers = Organiser.objects.create(name="Ramblers", email="walks@example.org", time_zone="Europe/London")
    ramblers.coordinators.add(User.objects.get(username="limited"))
    SiteSettings(name="What's On", colour="#aa3355", logo=picture("teal"), embedding_sites="https://example.org").save()


def add_events_by_hand():
    from events.admin.pictures import redraw
    from events.models import Event, Occurrence, Organiser, Tag, Venue
    from events.schedule.editing import save_date, set_schedule
    from events.span import Span

    place = {"city": "Leeds", "country": "GB", "latitude": 53.8, "longitude": -1.55}
    hall = Venue.objects.create(name="Town Hall", street="The Headrow", access_notes="A ramp at the side.", **place)
    park = Venue.objects.create(name="Park Pavilion", **place)

    def add(title, first, rule="", **fields):
        event = Event.objects.create(**{"title": title, "time_zone": "Europe/London", "published": True} | fields)
        set_schedule(event, first, rule, None)
        return event

    def add_picture(event, colour):
        full, thumbnail = redraw(picture(colour))
        event.pictures.create(file=full, thumbnail=thumbnail, alt=f"A {colour} poster")

    first = Span(date(2060, 3, 3), time(19), date(2060, 3, 3), time(20, 30))
    price = {
        "price": "paid",
        "price_min": 4,
        "price_max": 9.5,
        "currency": "GBP",
        "booking_url": "https://example.org/b",
    }
    text = "**Bring** a mat.\n\tTabs, \\N, 100% and 瞑想."
    series = add("Meditation", first, "FREQ=WEEKLY;COUNT=6", venue=hall, description=text, age_min=16, **price)
    series.tags.add(Tag.objects.create(name="Wellbeing", aliases=["calm", "mindfulness"]))
    dates = list(series.occurrences.all())
    save_date(dates[1], Span(date(2060, 3, 11), time(18)))
    series.occurrences.filter(pk=dates[2].pk).update(status="cancelled", note="The hall is being painted.")
    series.occurrences.filter(pk=dates[3].pk).update(skipped=True)
    series.occurrences.filter(pk=dates[4].pk).update(title="Meditation Outdoors", venue=park)
    save_date(Occurrence(event=series), Span(date(2060, 5, 1)))
    add_picture(series, "orange")
    series.pictures.create(remote_url="https://example.org/mat.jpg", alt="A mat", position=1)

    ramblers = Organiser.objects.get(name="Ramblers")
    run = add(ENDLESS, Span(date(2026, 12, 5), time(8)), "FREQ=MONTHLY;BYDAY=1SA", venue=park, organiser=ramblers)
    run.occurrences.filter(start_date=date(2027, 2, 6)).update(status="cancelled")
    add("Online Talk", Span(date(2060, 4, 1), time(12)), attendance="online", languages=["en", "cy"], sold_out=True)
    add("Kite Festival", Span(date(2060, 7, 3), None, date(2060, 7, 4)), venue=park, status="postponed", price="free")
    add_picture(add("Secret Gala", Span(date(2060, 9, 4), time(20)), venue=hall, published=False), "purple")


def import_files(site):
    """Three with the command, and one in the admin."""
    from django.contrib.auth.models import User
    from django.core.files import File

    from events.importing import uploads
    from events.models.imports import ImportJob

    for name in ("library.csv", "hall.csv", "choir.ics"):
        site.run("import_events", SOURCES / name)
    user = User.objects.get(username="limited")
    job = ImportJob(name="walks.csv", user=user, organiser=user.organisers.get(), state="importing")
    job.answers["mapping"] = {"Headline": "title"}
    with (SOURCES / "walks.csv").open("rb") as file:
        uploads.store(job, File(file))
    wait_until(ImportJob.objects.filter(state="imported").exists)


def subscribe(outside):
    """Its first version had an entry that has since left."""
    from django.utils import timezone

    from events.models import Organiser
    from events.models.imports import Subscription

    feed = (SOURCES / "studio.ics").read_text()
    entry = "BEGIN:VEVENT\nUID:barre@studio.example\nSUMMARY:Barre\nDTSTART:20600305T170000Z\nEND:VEVENT\n"
    outside.routes["/studio.ics"] = reply(feed.replace("END:VCALENDAR", entry + "END:VCALENDAR"))
    studio = Organiser.objects.create(name="The Studio")
    Subscription.objects.create(name="Studio classes", url=f"{outside.url}/studio.ics", organiser=studio)
    wait_until(Subscription.objects.filter(succeeded=True).exists)
    outside.routes["/studio.ics"] = reply(feed)
    Subscription.objects.update(succeeded=None, due_at=timezone.now())
    wait_until(Subscription.objects.filter(succeeded=True).exists)


def edit_what_was_imported():
    from events.models import Event, Tag
    from events.schedule.editing import save_date
    from events.span import Span

    def edit(former_title, **fields):
        event = Event.objects.get(title=former_title)
        vars(event).update(fields)
        event.save()
        return event

    edit("Story Time", title="Story Time for Toddlers").tags.add(Tag.objects.get(name="Wellbeing"))
    save_date(edit("Chess Club").occurrences.get(), Span(date(2060, 3, 9), time(18, 30)))
    edit("Jazz Night", title="Late Jazz Night", description="Three sets.")
    edit("Flea Market", published=False)
    edit("Choir Rehearsal").occurrences.filter(start_date=date(2060, 3, 23)).update(status="cancelled")
    edit("Spring Concert", sold_out=True)
    edit("Bat Walk", description="Bring a torch.")
    edit("Pilates", title="Lunchtime Pilates")
    Event.objects.filter(title__in=["Book Sale", "Organ Recital"]).delete()


def add_agents_and_keys(model, outside):
    from chat.models.agents import Connection, StoredAgent
    from chat.models.rest import ApiDocument, RestApi
    from eventsite.keys import create_key

    connection = Connection.objects.create(name="local", base_url=model.url, api_key="model-key", model="scripted")
    api = RestApi.objects.create(name="Catalogue", base_url=outside.url)
    api.credentials.create(kind="header", name="X-Api-Key", secret="catalogue-secret")
    operation = {"get": {"operationId": "list_shelves", "responses": {}}}
    document = {"openapi": "3.0.0", "info": {"title": "Catalogue", "version": "1"}, "paths": {"/shelves": operation}}
    ApiDocument.objects.create(api=api, json=json.dumps(document).encode())
    tool = api.tools.create(name="find_books", description="Finds books.", path="/books", rows="items")
    tool.parameters.create(name="q", required=True)
    tool.parameters.create(name="format", fixed="json")
    fields = {"connection": connection, "prompt": "Help with books.", "temperature": 0.25}
    librarian = StoredAgent.objects.create(name="librarian", public=True, python_tools=["event_search"], **fields)
    librarian.rest_tools.add(tool)
    StoredAgent.objects.create(name="back-office", **fields)
    kinds = {"public": {}, "office": {"agents": ["back-office"]}, "flows": {"can_rpc": True}, "old": {"revoked": True}}
    return {name: create_key(name, **fields)[1] for name, fields in kinds.items()}


def converse(site, model, outside, keys):
    with visit(site) as builtin:
        turn = builtin.say("Meditation in Leeds")[-1]["turn"]
        builtin.send("feedback", turn=turn, value=1)
        builtin.say("Any chess in Leeds?")
    outside.routes["/books"] = {"items": [{"id": 1, "title": "Chess Openings", "url": "https://example.org/1"}]}
    model.script(calls(("find_books", {"q": "chess"}), ("event_search", {"search": "chess"})), says("A book, a club."))
    with visit(site, agent="librarian") as with_model:
        with_model.say("What have you on chess?")
    with worker(site, keys["flows"], HERE / "seats_flow.py"), visit(site, agent="seats") as in_flow:
        in_flow.until("done")
        in_flow.say("3")
    return {"events": builtin.token, "librarian": with_model.token, "seats": in_flow.token}


def begin_flow_as_a_program(site, keys):
    messages = [{"role": "user", "content": "2"}]
    with worker(site, keys["flows"], HERE / "seats_flow.py"):
        headers = {"Authorization": f"Bearer {keys['public']}"}
        body = {"model": "seats", "messages": messages}
        answer = requests.post(f"{site.url}/v1/chat/completions", json=body, headers=headers).json()
    return [*messages, {"role": "assistant", "content": answer["choices"][0]["message"]["content"]}]


def store(site):
    """The stored addresses lead nowhere, and the dump needs neither psql nor one version of PostgreSQL."""
    wait_until(lambda: not site.sql("SELECT FROM chat_worker"))
    site.sql("UPDATE chat_connection SET base_url = 'http://model.invalid/v1'")
    site.sql("UPDATE chat_restapi SET base_url = 'http://outside.invalid'")
    site.sql("UPDATE events_subscription SET url = 'http://outside.invalid/studio.ics'")
    site.run("backup", STORED / "backup.zip")
    command = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", site.database_url]
    dump = re.sub(r"(?m)^(--|\\(un)?restrict |SET \w+_timeout).*\n", "", subprocess.check_output(command, text=True))
    (STORED / "database.sql").write_text(re.sub(r";\n\n+", ";\n", dump).lstrip())
    left_out = shutil.ignore_patterns("postgres", "limits", "metrics", "*.lock")
    shutil.copytree(site.data_dir, STORED / "data", ignore=left_out)


if __name__ == "__main__":
    main()

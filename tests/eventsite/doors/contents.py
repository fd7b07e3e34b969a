"""One of everything that has a door, with a telltale word in each private part. `fill` runs in the site's shell."""

import json
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import Group, User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.test import Client

from chat.flows.stored import outline_fields
from chat.models import Conversation, Turn
from chat.models.agents import Connection, StoredAgent
from chat.models.answers import Answer
from chat.models.flows import Flow
from chat.models.rest import ApiDocument, Credential, RestApi, RestTool
from chat.sdk.outline import Outline, StateOutline
from events.domain.coordinators import GROUP_NAME
from events.domain.sources import give_id
from events.models import Organiser, Suggestion, Tag, Venue
from events.models.imports import ImportJob, Source, Subscription
from eventsite.domain.keys import create_key
from eventsite.models import Mail, SiteSettings
from tests.support.factories import make_event

OURS, THEIRS, PUBLISHED = 9001, 9002, 9003  # Ids. What is ours is the coordinator's.
CONVERSATION = UUID(int=OURS)
NOWHERE = "http://127.0.0.1:1"


def fill():
    """Prints what each kind of person holds."""
    admin = User.objects.get(username="admin")
    coordinator = User.objects.create_user("coordinator", id=OURS, is_staff=True)
    coordinator.groups.add(Group.objects.get(name=GROUP_NAME))
    Group.objects.create(id=OURS, name="Helpers")
    _catalogue(coordinator, admin)
    _agents()
    _conversation()
    SiteSettings.objects.create(
        takes_suggestions=True, event_url_template="https://example.org/SettingsWord/{source_id}"
    )
    Mail.objects.create(id=CONVERSATION, recipient="coordinator@example.org", subject="Hello", body="Confidential")
    credentials = {
        "key": create_key("KeyNameWord", id=OURS)[1],
        "narrow key": create_key("Narrow", agents=["private"])[1],
        "worker's key": create_key("Worker", can_rpc=True)[1],
        "writer's key": create_key("Writer", can_write=True)[1],
        "organiser's key": create_key("Our writer", can_write=True, organiser_id=OURS)[1],
        "revoked key": create_key("Revoked", can_rpc=True, revoked=True)[1],
        "coordinator": _session_of(coordinator),
        "admin": _session_of(admin),
    }
    print(json.dumps(credentials))


def _catalogue(coordinator, admin):
    for id, whose, user in (OURS, "Our", coordinator), (THEIRS, "Their", admin):
        organiser = Organiser.objects.create(id=id, name=f"{whose} Club")
        _draft(id, whose, organiser)
        ImportJob.objects.create(id=id, name=f"{whose}FileWord.csv", user=user, state=ImportJob.State.IMPORTED)
        Subscription.objects.create(
            id=id, name=whose, url=f"{NOWHERE}/{whose}FeedWord", organiser=organiser, active=False
        )
    Organiser.objects.get(id=OURS).coordinators.add(coordinator)
    make_event("Zither PublishedWord", id=PUBLISHED, start="2090-03-05 19:30", organiser_id=THEIRS)
    Suggestion.objects.create(event_id=PUBLISHED, state="published", sender_email="PublishedSenderWord@example.org")
    Venue.objects.create(id=OURS, name="Spare Hall")
    Tag.objects.create(id=OURS, name="Spare")
    Path(settings.MEDIA_ROOT, "picture.png").write_bytes(b"A picture.")


def _draft(id, whose, organiser):
    place = {"venue": Venue.objects.create(name=f"{whose}VenueWord"), "organiser": organiser}
    draft = make_event(f"Zither {whose}DraftWord", id=id, start="2090-03-05", published=False, source_id="1", **place)
    draft.occurrences.update(id=id)
    Suggestion.objects.create(id=id, event=draft, sender_email=f"{whose}SenderWord@example.org")
    draft.pictures.create(file=default_storage.save(f"pictures/{id}.png", ContentFile(b"A picture.")))
    source = Source.objects.create(id=id, name=f"cms-{id}", kind=Source.Kind.TABLE, organiser=organiser)
    source.runs.create(id=id, name=f"{whose}FileWord.csv")
    give_id(draft, source, "1")


def _agents():
    Connection.objects.create(id=OURS, name="other", base_url=NOWHERE, api_key="Confidential-key", model="other")
    StoredAgent.objects.create(id=OURS, name="private", prompt="PromptWord")
    api = RestApi.objects.create(id=OURS, name="Books", base_url=NOWHERE)
    ApiDocument.objects.create(api=api, json=b'{"openapi": "3.1.0", "paths": {}}')
    Credential.objects.create(api=api, secret="Confidential-credential")
    RestTool.objects.create(id=OURS, api=api, name="books", description="Lists books.", path="/books")
    outline = Outline([StateOutline("start", [], initial=True)], [], fallback="Pardon?")
    Flow.objects.create(id=OURS, name="survey", public=False, **outline_fields(outline))


def _conversation():
    state = {"state": "start", "data": {"answer": "SurveyWord"}}
    conversation = Conversation.objects.create(id=CONVERSATION, token_hash="Confidential", agent="survey", state=state)
    Answer.objects.create(id=OURS, question="Is there a cloakroom?", text="Yes.")
    Turn.objects.create(conversation=conversation, number=1, question="QuestionWord", reason=Turn.Reason.COMPLETE)


def _session_of(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key

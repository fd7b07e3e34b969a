"""Flows and their workers in PostgreSQL, and who may change them."""

from dataclasses import asdict
from typing import Any

import orjson
from django.db import transaction
from django.db.models import F
from pydantic import BaseModel, Field, TypeAdapter

from chat.agents.names import is_name_taken
from chat.flows.in_process import python_flows
from chat.flows.relay import Address
from chat.models.flows import DeletedFlow, Flow, Worker
from chat.models.validators import is_valid_name, validate_name
from chat.sdk.outline import DefinitionError, Outline
from eventsite.domain.keys import ApiKey, authenticate

_outlines = TypeAdapter(Outline)


class NotAllowed(Exception):
    pass


class Hello(BaseModel):
    """A worker's first message."""

    token: str = Field(repr=False)
    name: str
    outline: Outline | None = None
    handlers: list[str] = []
    returning: bool = False
    """It has served the flow before, and has not been restarted since."""


def outline_fields(outline: Outline) -> dict[str, Any]:
    return {"outline": asdict(outline), "version": outline.version}


def new_flow_fields(name: str, outline: Outline) -> dict[str, Any]:
    """A flow that was once deleted is public again only when an admin says so."""
    return {"public": not _was_deleted(name), **outline_fields(outline)}


def outline_of(flow: Flow) -> Outline:
    return _outlines.validate_python(flow.outline)


@transaction.atomic
def enrol(hello: Hello, process: str, address: str) -> Worker:
    key = _key_for(hello)
    if hello.outline:
        try:
            hello.outline.check()
        except DefinitionError as error:
            raise NotAllowed(str(error)) from None
        if b"\\u0000" in orjson.dumps(hello.outline):
            raise NotAllowed("A definition cannot hold the NUL character.")
        Flow.objects.get_or_create(name=hello.name, defaults={"key": key, **new_flow_fields(hello.name, hello.outline)})
    if not (flow := Flow.objects.select_for_update().filter(name=hello.name).first()):
        raise NotAllowed(f"No definition is stored under the name {hello.name}. Connect once with fsm_definition.")
    if flow.key_id != key.id:
        raise NotAllowed(f"The flow {flow.name} belongs to another key. An admin can change that under Flows.")

    if hello.outline:
        Flow.objects.filter(id=flow.id).update(**outline_fields(hello.outline))
        flow.refresh_from_db()
    elif missing := outline_of(flow).handlers - set(hello.handlers):
        raise NotAllowed(f"The flow {flow.name} also needs these handlers: {', '.join(sorted(missing))}.")
    Worker.objects.exclude(id__in=Worker.objects.connected()).delete()
    return Worker.objects.create(flow=flow, key=key, process=process, version=flow.version, address=address)


def is_still_welcome(worker: Worker) -> bool:
    return Worker.objects.filter(id=worker.id, key=F("flow__key"), key__revoked=False, key__can_rpc=True).exists()


def dismiss(worker: Worker) -> None:
    Worker.objects.filter(id=worker.id).delete()


def workers_of(flow: Flow) -> list[Address]:
    """Workers with an outdated definition are used only while there is no other."""
    workers = Worker.objects.connected().filter(flow=flow).order_by("id").values_list("process", "id", "version")
    current = [worker for worker in workers if worker[2] == flow.version]
    return [Address(process, id.hex) for process, id, _version in current or workers]


def _was_deleted(name: str) -> bool:
    return DeletedFlow.objects.filter(name=name).exists() and not Flow.objects.filter(name=name).exists()


def _key_for(hello: Hello) -> ApiKey:
    if not (key := authenticate(hello.token)):
        raise NotAllowed("The token is not a valid API key.")
    if not key.can_rpc:
        raise NotAllowed("This key may not run flows. Allow that in the admin, or use `create_api_key NAME --rpc`.")
    if not is_valid_name(hello.name):
        raise NotAllowed(f"{hello.name[:100]!r} cannot name a flow. {validate_name.message}")
    if hello.returning and _was_deleted(hello.name):
        raise NotAllowed(f"An admin has deleted the flow {hello.name}. Starting again registers it anew, as private.")
    if not key.reaches(hello.name, public=True):
        raise NotAllowed(f"This key is limited to other agents than {hello.name}.")
    if is_name_taken(hello.name) or hello.name in python_flows:
        raise NotAllowed(f"The name {hello.name} belongs to one of the site's own agents.")
    return key

"""Decide whether a socket may open, and onto which conversation."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any
from urllib.parse import parse_qsl

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import ValidationError

from chat.agents import DEFAULT_AGENT, Agent
from chat.engine import store
from chat.engine.registry import find_agent
from chat.engine.store import Session
from chat.models import Turn
from events.search import SearchQuery
from eventsite.lib.http import base_url
from eventsite.lib.languages.choice import visitors_language
from eventsite.lib.schemas import first_fault
from eventsite.models import SiteSettings


class Forbidden(Exception):
    """The handshake is refused."""


class Refused(Exception):
    """The socket opens only to say why it closes."""

    def __init__(self, close_code: int, code: str, message: str) -> None:
        super().__init__(message)
        self.close_code = close_code
        self.code = code


@dataclass(frozen=True)
class Admission:
    agent: Agent
    session: Session
    turns: list[Turn]
    base_url: str
    pinned: dict[str, Any]


def handshake(scope: dict[str, Any]) -> tuple[HttpRequest, str]:
    """The request that opens the socket, and the visitor's language."""
    try:
        scheme = "https" if scope.get("scheme") in ("wss", "https") else "http"
        request = ASGIRequest({**scope, "method": "GET", "scheme": scheme}, BytesIO())
        request.get_host()  # Refuses one that is not ours.
        return request, visitors_language(request)
    except (SuspiciousOperation, UnicodeDecodeError):
        raise Forbidden from None


def admit(request: HttpRequest) -> Admission:
    if not is_from_a_welcome_page(request):
        raise Forbidden
    query = request.GET
    session = store.find_session(query["conversation"]) if query.get("conversation") else None
    name = query.get("agent") or (session.agent if session else DEFAULT_AGENT)
    agent = find_agent(name)
    if not (agent and agent.public):
        raise Refused(4404, "unknown_agent", _("There is no such assistant."))
    if session and session.agent != name:
        session = None
    turns = store.shown_turns(session) if session else []
    pinned = _pinned(query.get("filter", ""))
    return Admission(agent, session or Session.new(name), turns, base_url(request), pinned)


def is_from_a_welcome_page(request: HttpRequest) -> bool:
    """Only browsers send an origin, and only they can be made to connect by someone else's page."""
    host = request.get_host().lower()
    origin = request.headers.get("Origin", "").lower()
    ours = ("", f"http://{host}", f"https://{host}", base_url(request).lower())
    return origin in ours or origin in SiteSettings.load().embedding_origins


def _pinned(query_string: str) -> dict[str, Any]:
    try:
        return SearchQuery.model_validate(dict(parse_qsl(query_string, keep_blank_values=True))).arguments()
    except ValidationError as error:
        raise Refused(4400, "bad_filter", first_fault(error)[1]) from None

from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from chat.agents import DEFAULT_AGENT
from chat.engine.registry import find_agent
from chat.pages.starters import Starter, starters
from chat.socket.client_frames import MAX_MESSAGE_LENGTH
from events.pages.embedding import SCRIPT_CACHE_SECONDS, SCRIPT_TYPE, framed
from events.pages.theme import palette
from events.search import SearchQuery
from eventsite.models import SiteSettings

STATIC = Path(__file__).parents[1] / "static"
# Named in the page, so that the browser fetches them together instead of one import after another.
MODULES = sorted(
    path.relative_to(STATIC).as_posix() for path in [*STATIC.glob("chat/*.js"), *STATIC.glob("chat/vendor/*.js")]
)


@require_safe
def chat(request: HttpRequest, agent: str = "") -> HttpResponse:
    return _chat_page(request, agent, embedded=False)


@require_safe
@framed
def embedded_chat(request: HttpRequest) -> HttpResponse:
    """The page inside the widget's frame."""
    return _chat_page(request, "", embedded=True)


@require_safe
@cache_control(public=True, max_age=SCRIPT_CACHE_SECONDS)
def widget(request: HttpRequest) -> HttpResponse:
    site = SiteSettings.load()
    on_brand = palette(tuple(bytes.fromhex(site.colour.removeprefix("#"))))["on-brand"]
    context = {"site_settings": site, "on_brand": bytes(on_brand).hex()}
    return render(request, "chat/widget.js", context, content_type=SCRIPT_TYPE)


def _chat_page(request: HttpRequest, name: str, *, embedded: bool) -> HttpResponse:
    agent = find_agent(name or request.GET.get("agent") or DEFAULT_AGENT)
    if agent is None or not agent.public:
        raise Http404
    pinned = request.GET.get("filter", "")
    context = {
        "agent": agent,
        "name": "" if agent.name == DEFAULT_AGENT else agent.title or agent.name,
        "embedded": embedded,
        "modules": MODULES,
        "starters": _starters(pinned) if agent.finds_events else [],
        "config": {
            "agent": agent.name,
            "filter": pinned,
            "daysKept": settings.CONVERSATION_DAYS,
            "maxLength": MAX_MESSAGE_LENGTH,
            "listUrl": reverse("event-list"),
            "calendarUrl": reverse("event-calendar", args=[0]),
        },
    }
    return render(request, "chat/page.html", context)


def _starters(pinned: str) -> list[Starter]:
    try:
        return starters(SearchQuery.model_validate(QueryDict(pinned).dict()))
    except ValueError:  # The socket tells the page what is wrong with its filter.
        return []

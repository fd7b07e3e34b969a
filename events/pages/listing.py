"""The public list of events."""

import re
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from pydantic import ValidationError

from events.pages.cards import cards
from events.pages.filters import Filters, Link
from events.search import IndexNotReady, QueryError, SearchQuery, SearchResult, meaning_is_ready, search
from events.search.query import LABELS, MAX_OFFSET
from eventsite.lib.http import base_url
from eventsite.lib.schemas import first_fault

PAGE_SIZE = 24
LAST_PAGE = MAX_OFFSET // PAGE_SIZE + 1
_OPERATOR = re.compile(r'["“”„]|(?<!\S)-\w| OR ')


@require_safe
def event_list(request: HttpRequest) -> HttpResponse:
    filters = Filters(request.GET)
    asked = request.GET.get("page", "")[:9]
    page = min(max(int(asked), 1), LAST_PAGE) if asked.isdecimal() else 1
    try:
        query = filters.query(limit=PAGE_SIZE, offset=(page - 1) * PAGE_SIZE, facets=True)
        if {"search", "about", "sort"}.isdisjoint(filters.values):
            query = query.changed(sort="featured")
        result = search(query)
        if by_meaning := not result["total"] and _by_meaning(query):
            result = by_meaning
    except ValidationError as error:
        return _refusal(request, filters, *first_fault(error))
    except QueryError as error:
        return _refusal(request, filters, error.param, str(error))
    except IndexNotReady:
        response = _page(request, filters, 503, problem=_("The site is starting. Please try again in a moment."))
        response["Retry-After"] = "2"
        return response

    pages = Paginator(range(min(result["total"], LAST_PAGE * PAGE_SIZE)), PAGE_SIZE)
    if page > pages.num_pages:  # Events have ended since the link was made.
        return redirect(_page_url(filters, pages.num_pages))
    followed = {"search": None, "about": query.search} if by_meaning else {}
    feed_url = base_url(request) + filters.url("api-feed", each_date=None, **followed)
    return _page(
        request,
        filters,
        200,
        result=result,
        words_not_found=by_meaning and query.search,
        cards=cards(result["events"]),
        tag_links=filters.tag_links(result["facets"]),
        cities=[city["value"] for city in result["facets"]["cities"]],
        page_links=[
            Link(str(number), _page_url(filters, number) if isinstance(number, int) else "", number == page)
            for number in pages.get_elided_page_range(page, on_each_side=1, on_ends=1)
        ],
        previous_url=page > 1 and _page_url(filters, page - 1),
        next_url=page < pages.num_pages and _page_url(filters, page + 1),
        feed_url=feed_url,
        subscribe_url=f"webcal:{feed_url.partition(':')[2]}",
    )


def _by_meaning(query: SearchQuery) -> SearchResult | None:
    """The events that suit words which no event has. Whoever types quotes or operators wants those very words."""
    if not query.search or query.about or _OPERATOR.search(query.search) or not meaning_is_ready():
        return None
    result = search(query.changed(search=None, about=query.search))
    return result if result["total"] else None


def _page_url(filters: Filters, number: int) -> str:
    return filters.url(page=number > 1 and number)


def _refusal(request: HttpRequest, filters: Filters, param: str | None, message: str) -> HttpResponse:
    """The API's message, with the names that the form uses."""
    reason = message.partition(": ")[2].replace("date_from", f"“{LABELS['date_from']}”")
    return _page(request, filters, 400, problem=f"{LABELS[param]}: {reason}." if param in LABELS else message)


def _page(request: HttpRequest, filters: Filters, status: int, **context: Any) -> HttpResponse:
    context |= {"filters": filters, "base_url": base_url(request)}
    return render(request, "events/list.html", context, status=status)

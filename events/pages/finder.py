"""What the list, the month and the map share: the filters, the search, its faults and its feeds."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from pydantic import ValidationError

from events.pages.addresses import values_of, with_parameters
from events.pages.filters import BadPin, Filters, Link
from events.pages.problems import problem_with, problem_with_dates
from events.search import IndexNotReady, QueryError, SearchQuery, SearchResult, meaning_is_ready, search
from eventsite.lib.http import base_url
from eventsite.lib.schemas import first_fault
from eventsite.models import SiteSettings

_OPERATOR = re.compile(r'["“”„]|(?<!\S)-\w| OR ')

Context = dict[str, Any]


class Found(NamedTuple):
    query: SearchQuery
    """The visitor's, or else the same by meaning."""
    result: SearchResult
    words_not_found: str | None = None


View = Callable[[Filters, SearchQuery], Context | HttpResponse]
"""Gives what it adds to the page, with its search as `found`, or else a redirect."""


def find(query: SearchQuery, **changes: object) -> Found:
    """Words that no event has are tried by meaning. Whoever types quotes or operators wants those very words."""
    result = search(query.changed(**changes, facets=True))
    if result["total"] or not query.search or query.about or _OPERATOR.search(query.search) or not meaning_is_ready():
        return Found(query, result)
    by_meaning = query.changed(search=None, about=query.search)
    suited = search(by_meaning.changed(**changes, facets=True))
    return Found(by_meaning, suited, query.search) if suited["total"] else Found(query, result)


def finder_page(request: HttpRequest, filters: Filters, view: View) -> HttpResponse:
    if problem := problem_with_dates(filters.values):
        return _page(request, filters, 400, problem=problem)
    try:
        if not (query := filters.query()):
            return _page(request, filters, 200)
        if "period" in request.GET:
            return redirect(filters.url(filter=filters.pin))
        if filters.pin and not filters.address.frame:  # From a pinned chat. Here its conditions can be taken off.
            return redirect(filters.address.url(values_of(query)))
        shown = view(filters, query)
    except BadPin as error:
        return _page(request, filters, 400, problem=_("The filter of this list is set up wrongly (%s).") % error)
    except ValidationError as error:
        return _page(request, filters, 400, problem=problem_with(first_fault(error)[0], filters.values))
    except QueryError as error:
        return _page(request, filters, 400, problem=problem_with(error.param, filters.values))
    except IndexNotReady:
        response = _page(request, filters, 503, problem=_("The site is starting. Please try again in a moment."))
        response["Retry-After"] = "2"
        return response
    return shown if isinstance(shown, HttpResponse) else _page(request, filters, 200, **shown)


def _page(request: HttpRequest, filters: Filters, status: int, **context: Any) -> HttpResponse:
    site, address = SiteSettings.load(), filters.address
    views = {"list": _("List"), "month": _("Month")} | (
        {"map": _("Map")} if site.map_tiles and not address.frame else {}
    )
    context |= {
        "site_settings": site,
        "filters": filters,
        "frame": address.frame,
        "base_url": base_url(request),
        "views": [Link(text, filters.url_in(name), name == address.view) for name, text in views.items()],
    }
    if found := context.get("found"):
        context |= _feeds(request, found.query) | {"tag_links": filters.tag_links(found.result["facets"])}
    return render(request, f"events/{address.view}.html", context, status=status)


def _feeds(request: HttpRequest, query: SearchQuery) -> Context:
    values = values_of(query.changed(each_date=False))
    feed_url, rss_url, list_url = (
        base_url(request) + with_parameters(reverse(name), values) for name in ("api-feed", "api-rss", "event-list")
    )
    subscribe_url = f"webcal:{feed_url.partition(':')[2]}"
    return {"feed_url": feed_url, "subscribe_url": subscribe_url, "rss_url": rss_url, "list_url": list_url}

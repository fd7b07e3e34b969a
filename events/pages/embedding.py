"""The list or the month inside another site, and what any page in a frame needs."""

import re
from collections.abc import Callable
from functools import wraps
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from events.pages.addresses import Address, Frame, values_in
from events.pages.filters import Filters
from events.pages.finder import finder_page
from events.pages.listing import as_list
from events.pages.month import as_month, month_named
from eventsite.lib.languages.choice import fixed_language
from eventsite.lib.middleware import policy_for
from eventsite.models import SiteSettings

SCRIPT_CACHE_SECONDS = 300
SCRIPT_TYPE = "text/javascript; charset=utf-8"
MAX_LIMIT = 60


def framed(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Lets the sites that the admin has listed show the page in a frame."""

    @xframe_options_exempt
    @wraps(view)
    def framed_view(request: HttpRequest) -> HttpResponse:
        response = view(request)
        ancestors = " ".join(["'self'", *SiteSettings.load().embedding_origins])
        response["Content-Security-Policy"] = f"{policy_for(request)}; frame-ancestors {ancestors}"
        return response

    return framed_view


@require_safe
@framed
def embedded_events(request: HttpRequest) -> HttpResponse:
    """Beside `filter`, the search parameters are the visitor's. Without it, they are the pin."""
    given = request.GET
    colour, limit = given.get("colour", "").removeprefix("#"), given.get("limit", "")[:9]
    scheme = given.get("scheme", "")
    frame = Frame(
        pin=given.get("filter", "") if "filter" in given else urlencode(values_in(given)),
        colour=colour if re.fullmatch("[0-9a-fA-F]{6}", colour) else "",
        scheme=scheme if scheme in ("light", "dark") else "",
        limit=min(int(limit), MAX_LIMIT) if limit.isdecimal() else None,
        has_form=given.get("form") != "off",
        language=fixed_language(request),
    )
    asked = given.copy()
    if "filter" not in given:
        for name in values_in(given):
            del asked[name]
    if given.get("view") == "month":
        address = Address("month", month_named(given.get("month", "")), frame)
        return finder_page(request, Filters(asked, address), as_month)
    return finder_page(request, Filters(asked, Address(frame=frame)), as_list)


@require_safe
@cache_control(public=True, max_age=SCRIPT_CACHE_SECONDS)
def script(request: HttpRequest) -> HttpResponse:
    return render(request, "events/embed.js", content_type=SCRIPT_TYPE)

"""The public list of events."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from events.pages.cards import cards
from events.pages.filters import Filters, Link
from events.pages.finder import Context, find, finder_page
from events.search import SearchQuery
from events.search.query import MAX_OFFSET

PAGE_SIZE = 24


@require_safe
def event_list(request: HttpRequest) -> HttpResponse:
    return finder_page(request, Filters(request.GET), as_list)


def as_list(filters: Filters, query: SearchQuery) -> Context | HttpResponse:
    size = (filters.address.frame and filters.address.frame.limit) or PAGE_SIZE
    last_page = MAX_OFFSET // size + 1
    page = min(filters.page, last_page)
    sort = query.sort or (None if query.search or query.about else "featured")
    found = find(query, limit=size, offset=(page - 1) * size, sort=sort)
    pages = Paginator(range(min(found.result["total"], last_page * size)), size)
    if page > pages.num_pages:  # Events have ended since the link was made.
        return redirect(_page_url(filters, pages.num_pages))
    return {
        "found": found,
        "cards": cards(found.result["events"]),
        "page_links": [
            Link(str(number), _page_url(filters, number) if isinstance(number, int) else "", number == page)
            for number in pages.get_elided_page_range(page, on_each_side=1, on_ends=1)
        ],
        "previous_url": page > 1 and _page_url(filters, page - 1),
        "next_url": page < pages.num_pages and _page_url(filters, page + 1),
    }


def _page_url(filters: Filters, number: int) -> str:
    return filters.url(page=number > 1 and number)

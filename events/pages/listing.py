from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from events import search


def event_list(request: HttpRequest) -> HttpResponse:
    return render(request, "events/list.html", {"result": search.search(search.SearchQuery(limit=24))})

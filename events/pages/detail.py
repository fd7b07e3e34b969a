from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from events.models import Event
from events.text import description_html


def event_page(request: HttpRequest, id: int) -> HttpResponse:
    event = get_object_or_404(Event.objects.public(), id=id)
    return render(request, "events/event.html", {"event": event, "description": description_html(event.description)})

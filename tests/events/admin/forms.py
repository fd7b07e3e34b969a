"""Fills in the admin's forms as a browser would: what a page shows is sent back, with some changes."""

from html.parser import HTMLParser

from events.domain.wording import describe_span
from events.models import Event

EVENTS = "/admin/events/event/"


class _Fields(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values, self.open_field, self.in_textarea = {}, None, False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        kind = attrs.get("type")
        if tag in ("select", "textarea"):
            self.open_field, self.in_textarea = attrs.get("name"), tag == "textarea"
        elif tag == "option" and "selected" in attrs:
            self.values[self.open_field] = [attrs["value"]]
        elif tag == "input" and "name" in attrs and kind not in ("submit", "file"):
            if kind not in ("checkbox", "radio"):
                self.values.setdefault(attrs["name"], []).append(attrs.get("value", ""))
            elif "checked" in attrs:
                self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on"))

    def handle_data(self, data):
        if self.in_textarea:
            self.values[self.open_field] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self.in_textarea = False


def fields_of(page):
    assert page.status_code == 200
    return _Fields(page.text).values


def submit(client, address, **changes):
    """In a name, `__` stands for the dash of a formset. An empty list unticks."""
    changes = {name.replace("__", "-"): value for name, value in changes.items()}
    return client.post(address, fields_of(client.get(address)) | changes)


def save(client, address, **changes):
    response = submit(client, address, **changes)
    assert response.status_code == 302, errors_of(response)
    return response


def add(client, **changes):
    save(client, f"{EVENTS}add/", **{"title": "Choir", "start_date": "2090-03-07", **changes})
    return Event.objects.latest("pk")


def change(client, event, **changes):
    response = save(client, page_of(event), **changes)
    event.refresh_from_db()
    return response


def act(client, action, rows, address=EVENTS, **answer):
    """Choose an action for some rows and, given an answer, send the page that asks for it."""
    response = client.post(address, {"action": action, "index": 0, "_selected_action": [row.pk for row in rows]})
    return client.post(address, fields_of(response) | answer) if answer else response


def page_of(row):
    return f"/admin/events/{row._meta.model_name}/{row.pk}/change/"


def errors_of(response):
    return " ".join(str(error) for errors in response.context["errors"] for error in errors)


def dates_of(event):
    return [describe_span(row.span) for row in event.occurrences.filter(skipped=False)]


def listed(client, **query):
    return [event.title for event in client.get(EVENTS, query).context["cl"].result_list]

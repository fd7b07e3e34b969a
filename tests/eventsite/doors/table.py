"""Every URL, and who gets through it. A new URL needs a row here."""

from typing import NamedTuple

from tests.eventsite.doors.contents import CONVERSATION, OURS, PUBLISHED, THEIRS

NOBODY = set()
ADMIN = {"admin"}
STAFF = {"admin", "coordinator"}
WRITER_OF_ALL = {"writer's key"}
WRITERS = WRITER_OF_ALL | {"organiser's key"}  # The second is held to our organiser.
KEY = {"key"} | WRITERS
NARROW_KEY = {"narrow key"}  # It names the private agent, and no other.
EVERYONE = {"visitor"} | KEY | NARROW_KEY | STAFF

# Each of these words is stored in one place. Exactly these people come across it.
READERS = {
    "PublishedWord": EVERYONE,
    "OurDraftWord": STAFF | WRITERS,
    "OurFileWord": STAFF,
    "OurFeedWord": STAFF,
    "OurSenderWord": STAFF,
    "PublishedSenderWord": ADMIN,
    "TheirSenderWord": ADMIN,
    "TheirDraftWord": ADMIN | WRITER_OF_ALL,
    "TheirVenueWord": ADMIN | WRITER_OF_ALL,
    "TheirFileWord": ADMIN,
    "TheirFeedWord": ADMIN,
    "QuestionWord": ADMIN,
    "SurveyWord": ADMIN,
    "PromptWord": ADMIN,
    "KeyNameWord": ADMIN,
    "SettingsWord": ADMIN | WRITERS,  # In the link of a draft that has an id in its source.
    "Confidential": NOBODY,  # Keys for other servers, and the like.
    "evk_": NOBODY,
}


class Door(NamedTuple):
    path: str
    open_to: set
    body: dict | None = None  # With one, the request is a POST.
    status: int = 200
    method: str | None = None
    headers: dict | None = None


def writing(method, path, open_to):
    """With an ETag that is out of date, so that whoever gets through changes nothing."""
    body = {"title": "Changed", **({"start": "2090-01-01"} if method != "PATCH" else {})}
    return Door(path, open_to, body, 412, method, {"If-Match": '"stale"'})


def writing_doors(id, open_to):
    event, in_source = f"/api/events/{id}", f"/api/sources/cms-{id}/events/1"
    return [
        Door(event, open_to),
        Door(in_source, open_to),
        Door(f"/media/pictures/{id}.png", open_to | (STAFF if id == OURS else ADMIN)),
        *(writing(method, event, open_to) for method in ("PATCH", "DELETE")),
        writing("PATCH", f"{event}/dates/{id}", open_to),
        writing("DELETE", in_source, open_to),
    ]


def admin_pages(model, id, open_to, **exceptions):
    """The pages that Django gives each model. `exceptions` are for `add` and `delete`."""
    root = f"/admin/{model}"
    return [
        Door(f"{root}/", open_to),
        Door(f"{root}/add/", exceptions.get("add", open_to)),
        *row_pages(model, id, open_to, exceptions.get("delete", open_to)),
    ]


def row_pages(model, id, open_to, delete):
    row = f"/admin/{model}/{id}"
    return [*(Door(f"{row}/{page}", open_to) for page in ("", "change/", "history/")), Door(f"{row}/delete/", delete)]


def asking(agent):
    return {"model": agent, "messages": [{"role": "user", "content": "Any zither events?"}]}


def tool_call(name, **arguments):
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
    return Door("/mcp", EVERYONE, body, headers={"Accept": "application/json, text/event-stream"})


def suggestions(app, model, field):
    return f"/admin/autocomplete/?app_label={app}&model_name={model}&field_name={field}"


DOORS = [
    # The site
    Door("/healthz", EVERYONE),
    Door("/metrics", NOBODY),
    Door("/media/picture.png", EVERYONE),
    Door("/media/%2E%2E/secret_key", NOBODY),
    Door("/static/admin/css/base.css", EVERYONE),
    # Event pages
    Door("/theme.css", EVERYONE),
    Door("/robots.txt", EVERYONE),
    Door("/sitemap.xml", EVERYONE),
    Door("/events/?search=zither", EVERYONE),
    Door("/events/submit/", EVERYONE),
    *(Door(f"/events/{view}/?search=zither", EVERYONE) for view in ("month", "month/2090-01", "map", "map/place")),
    Door("/embed/events/?search=zither", EVERYONE),
    Door("/embed/events.js", EVERYONE),
    Door(f"/events/{PUBLISHED}/", EVERYONE),
    Door(f"/events/{PUBLISHED}/calendar.ics", EVERYONE),
    Door(f"/events/{OURS}/", NOBODY),
    Door(f"/events/{OURS}/calendar.ics", NOBODY),
    Door(f"/events/{OURS}/preview/", STAFF),
    Door(f"/events/{THEIRS}/preview/", ADMIN),
    # REST
    Door("/api/openapi.json", EVERYONE),
    Door("/api/events/search?search=zither&facets=true&include_cancelled=true", EVERYONE),
    Door("/api/events/suggest?prefix=zith", EVERYONE),
    Door("/api/events/feed.ics?search=zither", EVERYONE),
    Door("/api/events/feed.rss?search=zither", EVERYONE),
    Door(f"/api/events/enrich?ids={OURS},{THEIRS},{PUBLISHED}", EVERYONE),
    Door(f"/api/events/{PUBLISHED}", EVERYONE),
    Door("/api/events/changes", EVERYONE),
    *(Door(f"/api/{name}", EVERYONE) for name in ("tags", "venues", "organisers")),
    *writing_doors(OURS, WRITERS),
    *writing_doors(THEIRS, WRITER_OF_ALL),
    writing("POST", "/api/events", WRITERS),
    writing("PUT", "/api/sources/new/events/1", WRITERS),
    Door(f"/api/events/{OURS}/pictures", WRITERS, {}, status=400),
    Door("/api/events/other", NOBODY),
    # MCP
    tool_call("event_search", search="zither", include_cancelled=True),
    *(tool_call("event_details", id=id) for id in (PUBLISHED, OURS, THEIRS)),
    tool_call("staff_answers", question="Any zither lessons?"),
    # The chat page
    Door("/", EVERYONE),
    Door("/chat/events/", EVERYONE),
    Door("/chat/private/", NOBODY),
    Door("/chat/survey/", NOBODY),
    Door("/embed/", EVERYONE),
    Door("/embed/?agent=private", NOBODY),
    Door("/widget.js", EVERYONE),
    Door("/translations.js", EVERYONE),
    # For keys
    Door("/v1/models", KEY | NARROW_KEY),
    Door("/v1/models/events", KEY),
    Door("/v1/models/private", NARROW_KEY),
    Door("/v1/models/survey", NOBODY),
    Door("/v1/chat/completions", KEY, asking("events")),
    Door("/v1/chat/completions", NARROW_KEY, asking("private")),
    Door("/v1/other", NOBODY),
    Door("/api/inquire", KEY, {"payload": "Hello"}),
    # The admin as a whole
    Door("/admin/login/", EVERYONE),
    Door("/admin/password/forgotten/", EVERYONE),
    Door("/admin/password/MQ/not-a-token/", EVERYONE),
    Door("/admin/logout/", STAFF, status=405),  # A POST would end the walk.
    Door("/admin/", STAFF),
    Door("/admin/events/", STAFF),
    Door("/admin/eventsite/", ADMIN),
    Door("/admin/chat/", ADMIN),
    Door("/admin/auth/", ADMIN),
    Door("/admin/password_change/", STAFF),
    Door("/admin/password_change/done/", STAFF),
    Door("/admin/jsi18n/", STAFF),
    Door(suggestions("events", "event", "venue"), STAFF),
    Door(suggestions("chat", "flow", "key"), ADMIN),
    Door("/admin/r/0/0/", NOBODY),
    Door("/admin/other", NOBODY),
    # The catalogue
    *admin_pages("events/event", OURS, STAFF),
    *row_pages("events/event", THEIRS, ADMIN, delete=ADMIN),
    Door("/admin/events/event/?q=zither", STAFF),
    Door("/admin/events/event/preview-dates/", STAFF, {}),
    Door("/admin/events/event/remove-demo/", ADMIN),
    *admin_pages("events/organiser", OURS, STAFF, add=ADMIN, delete=ADMIN),
    *row_pages("events/organiser", THEIRS, ADMIN, delete=ADMIN),
    Door("/admin/events/organiser/add-coordinator/", ADMIN),
    *admin_pages("events/suggestion", OURS, STAFF, add=NOBODY),
    Door("/admin/events/suggestion/?state=published", STAFF),
    *row_pages("events/suggestion", THEIRS, ADMIN, delete=ADMIN),
    *admin_pages("events/venue", OURS, STAFF),
    *admin_pages("events/tag", OURS, STAFF),
    *admin_pages("events/importjob", OURS, STAFF),
    *row_pages("events/importjob", THEIRS, ADMIN, delete=ADMIN),
    Door("/admin/events/importjob/new/", STAFF),
    Door(f"/admin/events/importjob/{OURS}/problems.csv", STAFF),
    Door(f"/admin/events/importjob/{THEIRS}/problems.csv", ADMIN),
    *admin_pages("events/source", OURS, STAFF, add=NOBODY, delete=NOBODY),
    *row_pages("events/source", THEIRS, ADMIN, delete=NOBODY),
    Door(f"/admin/events/source/{OURS}/clashes/", STAFF, {}),
    Door(f"/admin/events/source/{THEIRS}/clashes/", ADMIN, {}),
    Door(f"/admin/events/source/{OURS}/undo/{OURS}/", STAFF),
    Door(f"/admin/events/source/{THEIRS}/undo/{THEIRS}/", ADMIN),
    *admin_pages("events/subscription", OURS, STAFF),
    *row_pages("events/subscription", THEIRS, ADMIN, delete=ADMIN),
    Door(f"/admin/events/subscription/{OURS}/problems.csv", STAFF),
    Door(f"/admin/events/subscription/{THEIRS}/problems.csv", ADMIN),
    # Agents and conversations
    *admin_pages("chat/storedagent", OURS, ADMIN),
    Door(f"/admin/chat/storedagent/{OURS}/try/", ADMIN),
    *admin_pages("chat/connection", OURS, ADMIN),
    Door("/admin/chat/connection/test/", ADMIN, {}),
    *admin_pages("chat/restapi", OURS, ADMIN),
    Door(f"/admin/chat/restapi/{OURS}/operations/", ADMIN),
    *admin_pages("chat/resttool", OURS, ADMIN),
    Door(f"/admin/chat/resttool/{OURS}/try/", ADMIN),
    *admin_pages("chat/flow", OURS, ADMIN, add=NOBODY),
    Door(f"/admin/chat/flow/{OURS}/data.csv", ADMIN),
    *admin_pages("chat/conversation", CONVERSATION, ADMIN, add=NOBODY),
    Door("/admin/chat/insights/", ADMIN),
    *admin_pages("chat/answer", OURS, ADMIN),
    Door("/admin/chat/answer/import/", ADMIN),
    Door("/admin/chat/answer/try/?question=zither", ADMIN),
    Door("/admin/chat/answer/phrasing/", ADMIN, {}),
    Door("/admin/chat/answer/alias/", ADMIN, {}),
    # Keys, settings and people
    *admin_pages("eventsite/apikey", OURS, ADMIN),
    *admin_pages("eventsite/sitesettings", 1, ADMIN, add=NOBODY, delete=NOBODY),
    *admin_pages("eventsite/mail", CONVERSATION, ADMIN, add=NOBODY),
    Door("/admin/eventsite/sitesettings/embed/", STAFF),
    *admin_pages("auth/group", OURS, ADMIN),
    *admin_pages("auth/user", OURS, ADMIN),
    Door(f"/admin/auth/user/{OURS}/password/", ADMIN),
]

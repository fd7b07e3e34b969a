"""Add each event's link and pictures to search rows."""

from collections.abc import Sequence
from functools import cache
from urllib.parse import quote

from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import Subquery
from django.db.models.expressions import RawSQL
from django.urls import reverse
from django.utils.text import slugify
from typing_extensions import TypedDict

from events.models import Event
from eventsite.models import SiteSettings


class Image(TypedDict):
    url: str
    alt: str
    thumbnail: str


class Enrichment(TypedDict):
    id: int
    url: str
    images: list[Image]


def enrich(ids: Sequence[int], base_url: str, *, drafts: bool = False) -> list[Enrichment]:
    """In the order asked, with absolute URLs. Unknown ids are left out, and so are drafts unless asked for."""
    with connection.cursor() as cursor:
        rows = cursor.execute(_statement(drafts), [list(ids)]).fetchall()
    found: dict[int, Enrichment] = {}
    for id, uid, title, source_id, url, template, file, thumbnail, remote_url, alt in rows:
        if id not in found:
            if template and not url:
                url = _from_template(template, id=id, uid=uid, slug=slugify(title), source_id=source_id)
            found[id] = {"id": id, "url": url or base_url + reverse("event", args=[id]), "images": []}
        if file or remote_url:
            picture = remote_url or base_url + default_storage.url(file)
            small = base_url + default_storage.url(thumbnail) if thumbnail else picture
            found[id]["images"].append({"url": picture, "alt": alt or title, "thumbnail": small})
    return [found[id] for id in dict.fromkeys(ids) if id in found]


@cache
def _statement(drafts: bool) -> str:
    """Written once, since the ORM takes longer to write it than PostgreSQL to run it. Its parameter is the ids."""
    pictures = (f"pictures__{name}" for name in ("file", "thumbnail", "remote_url", "alt"))
    rows = (
        (Event.objects.all() if drafts else Event.objects.public())
        .filter(id__in=RawSQL("SELECT unnest(%s::bigint[])", [None]))
        .annotate(template=Subquery(SiteSettings.objects.values("event_url_template")))
        .order_by("pictures__position", "pictures__id")
        .values_list("id", "uid", "title", "source_id", "url", "template", *pictures)
    )
    sql, [_ids] = rows.query.sql_with_params()
    return sql


def _from_template(template: str, **values: object) -> str:
    """Empty if it needs a value that this event lacks."""
    url = template
    for name, value in values.items():
        if f"{{{name}}}" in url and value == "":
            return ""
        url = url.replace(f"{{{name}}}", quote(str(value), safe=""))
    return url

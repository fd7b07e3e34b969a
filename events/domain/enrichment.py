"""Add each event's link and pictures to search rows."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import quote

from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import OuterRef, Subquery
from django.db.models.expressions import RawSQL
from django.utils.text import slugify
from typing_extensions import TypedDict

from events.domain.dates import page_path
from events.models import Event, Occurrence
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
    found = _read(ids, base_url, drafts)
    return [
        {"id": id, "url": found[id].own_url or base_url + page_path(id), "images": found[id].images}
        for id in dict.fromkeys(ids)
        if id in found
    ]


def enrich_rows(rows: Sequence[Mapping[str, Any]], base_url: str, *, own_links: bool = True) -> list[dict[str, Any]]:
    """Each search row with `images` and a `url`: the event's own link, or its page open at the row's date.

    An event withdrawn a moment ago can still be in the index. Its rows are left out.
    """
    found = _read([row["id"] for row in rows], base_url, drafts=False)
    cards = []
    for row in rows:
        if event := found.get(row["id"]):
            page = base_url + page_path(row["id"], row["occurrence_id"] if event.has_several_dates else None)
            cards.append({**row, "url": (own_links and event.own_url) or page, "images": event.images})
    return cards


class _Stored(NamedTuple):
    own_url: str
    has_several_dates: bool
    images: list[Image]


def _read(ids: Sequence[int], base_url: str, drafts: bool) -> dict[int, _Stored]:
    with connection.cursor() as cursor:
        rows = cursor.execute(_statement(drafts), [list(ids)]).fetchall()
    found: dict[int, _Stored] = {}
    for id, uid, title, source_id, url, template, second_date, file, thumbnail, remote_url, alt in rows:
        if id not in found:
            if template and not url:
                url = _from_template(template, id=id, uid=uid, slug=slugify(title), source_id=source_id)
            found[id] = _Stored(url, second_date is not None, [])
        if file or remote_url:
            picture = remote_url or base_url + default_storage.url(file)
            small = base_url + default_storage.url(thumbnail) if thumbnail else picture
            found[id].images.append({"url": picture, "alt": alt or title, "thumbnail": small})
    return found


@cache
def _statement(drafts: bool) -> str:
    """Written once, since the ORM takes longer to write it than PostgreSQL to run it. Its parameter is the ids."""
    pictures = (f"pictures__{name}" for name in ("file", "thumbnail", "remote_url", "alt"))
    rows = (
        (Event.objects.all() if drafts else Event.objects.public())
        .filter(id__in=RawSQL("SELECT unnest(%s::bigint[])", [None]))
        .annotate(template=Subquery(SiteSettings.objects.values("event_url_template")))
        .annotate(second_date=Subquery(Occurrence.objects.filter(event=OuterRef("id")).order_by().values("id")[1:2]))
        .order_by("pictures__position", "pictures__id")
        .values_list("id", "uid", "title", "source_id", "url", "template", "second_date", *pictures)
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

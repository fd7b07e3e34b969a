"""Add each event's link and pictures to search rows."""

from collections.abc import Sequence
from urllib.parse import quote

from django.core.files.storage import default_storage
from django.db.models import Subquery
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


def enrich(ids: Sequence[int], base_url: str) -> list[Enrichment]:
    """In the order asked, with absolute URLs. Unknown and unpublished ids are left out."""
    rows = (
        Event.objects.public()
        .filter(id__in=ids)
        .annotate(template=Subquery(SiteSettings.objects.values("event_url_template")))
        .order_by("pictures__position", "pictures__id")
        .values_list("id", "uid", "title", "source_id", "url", "template", *_PICTURE_COLUMNS)
    )
    found: dict[int, Enrichment] = {}
    for id, uid, title, source_id, url, template, file, thumbnail, remote_url, alt in rows:
        if id not in found:
            url = url or _from_template(template, id=id, uid=uid, slug=slugify(title), source_id=source_id)
            found[id] = {"id": id, "url": url or base_url + reverse("event", args=[id]), "images": []}
        if file or remote_url:
            picture = remote_url or base_url + default_storage.url(file)
            small = base_url + default_storage.url(thumbnail) if thumbnail else picture
            found[id]["images"].append({"url": picture, "alt": alt or title, "thumbnail": small})
    return [found[id] for id in dict.fromkeys(ids) if id in found]


_PICTURE_COLUMNS = ("pictures__file", "pictures__thumbnail", "pictures__remote_url", "pictures__alt")


def _from_template(template: str | None, **values: object) -> str:
    """Empty if there is no template, or if it needs a value that this event lacks."""
    url = template or ""
    for name, value in values.items():
        if f"{{{name}}}" in url and value == "":
            return ""
        url = url.replace(f"{{{name}}}", quote(str(value), safe=""))
    return url

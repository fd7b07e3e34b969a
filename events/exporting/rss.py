"""Dates as an RSS feed, for news readers and mailing tools."""

import re
from collections.abc import Sequence

from django.utils.feedgenerator import Rss201rev2Feed
from django.utils.html import linebreaks

from events.domain.dates import page_path
from events.domain.descriptions import plain_text, summary
from events.domain.wording import describe_place, describe_span
from events.exporting.entries import public_dates
from events.exporting.ical.dates import MAX_DESCRIPTION_LENGTH, notices
from events.exporting.ical.properties import date_uid
from events.models import Occurrence

CONTENT_TYPE = Rss201rev2Feed.content_type

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def rss_of_dates(ids: Sequence[int], base_url: str, name: str, *, page_url: str, feed_url: str) -> bytes:
    """The occurrences with these ids, in this order, if they are public."""
    found = {date.pk: (entry, date) for entry in public_dates(ids) for date in entry.dates}
    added = dict(Occurrence.objects.filter(pk__in=found).values_list("pk", "event__created_at"))
    feed = Rss201rev2Feed(_text(name), page_url, _text(name), feed_url=feed_url, ttl=60)
    for entry, date in (found[id] for id in ids if id in found):
        event = entry.event
        about = summary(plain_text(event.description[:MAX_DESCRIPTION_LENGTH]))
        paragraphs = [*notices(date), describe_span(date.span), describe_place(event, date.shown_venue), about]
        feed.add_item(
            _text(date.shown_title),
            base_url + page_path(event.pk, date.pk),
            linebreaks(_text("\n\n".join(filter(None, paragraphs))), autoescape=True),  # Readers take it for HTML.
            pubdate=added.get(date.pk),
            updateddate=event.updated_at,
            unique_id=date_uid(date),
            unique_id_is_permalink=False,
            categories=list(map(_text, entry.tags)),
        )
    return feed.writeString("utf-8").encode()


def _text(text: str) -> str:
    return _NOT_XML.sub("", text)

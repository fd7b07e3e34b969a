"""Whether a feed's download is whole. A calendar or JSON shows where it ends, but a CSV file or a page need not."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

PATIENCE = timedelta(hours=1)
_MAX_ENDING = 2000
_CLOSED = re.compile(rb"(?i)\s*(BEGIN:|PK\x03\x04|\[|\{\s*$|<\?xml|<rss|<feed)", re.MULTILINE)
_PAGE_END = re.compile(rb"(?i)</(html|body)\s*>")


class Download(NamedTuple):
    data: bytes
    ending: bytes
    """The last line of the last whole one."""
    cut_short_at: datetime | None = None


def judge(data: bytes, last_ending: bytes, cut_short_at: datetime | None) -> Download:
    """One that lacks the last line of the one before counts as cut short, until that has lasted a while."""
    text = data.removeprefix(b"\xef\xbb\xbf").strip()
    whole = Download(data, text.rpartition(b"\n")[2][-_MAX_ENDING:])
    is_page = text.startswith(b"<")
    is_one_object = text.startswith(b"{") and not re.search(rb"\}\s*\n\{", text) and not last_ending.startswith(b"{")
    if _CLOSED.match(text) or is_one_object or (is_page and _PAGE_END.search(text[-_MAX_ENDING:])):
        return whole
    now = timezone.now()
    if (last_ending and last_ending in data) or (cut_short_at and now - cut_short_at >= PATIENCE):
        return whole
    if not last_ending:  # There is nothing yet to judge by.
        return whole._replace(cut_short_at=now)
    if not is_page:  # Its last row may have been cut in the middle.
        data = data[: data.rfind(b"\n") + 1]
    return Download(data, last_ending, cut_short_at or now)

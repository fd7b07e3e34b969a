"""Whether a feed's download is whole. A calendar or JSON shows where it ends, but a CSV file or a page need not."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

PATIENCE = timedelta(hours=1)
_MAX_ENDING = 2000
_SHOWS_ITS_END = re.compile(rb"(?i)BEGIN:|PK\x03\x04|\[")
_JSON_LINES = re.compile(rb"\}\s*\n\{")
_PAGE_END = re.compile(rb"(?i)</(html|body)\s*>")


class Download(NamedTuple):
    data: bytes
    ending: bytes = b""
    """Its last line, if the next download is to be judged by that."""
    may_be_cut_short: bool = False


def judge(data: bytes, last_ending: bytes, cut_short_at: datetime | None) -> Download:
    """One that lacks the last line of the last whole one counts as cut short, until that has lasted a while."""
    text = data.removeprefix(b"\xef\xbb\xbf").strip()
    is_one_object = text.startswith(b"{") and not _JSON_LINES.search(text) and not last_ending.startswith(b"{")
    if is_one_object or _SHOWS_ITS_END.match(text):
        return Download(data)
    ending, is_page = text.rpartition(b"\n")[2][-_MAX_ENDING:], text.startswith(b"<")
    has_its_end = (is_page and _PAGE_END.search(text[-_MAX_ENDING:])) or (last_ending and last_ending in data)
    if has_its_end or (cut_short_at and timezone.now() - cut_short_at >= PATIENCE):
        return Download(data, ending)
    if last_ending and not is_page:  # Its last row may have been cut in the middle.
        data = data[: data.rfind(b"\n") + 1]
    return Download(data, ending, may_be_cut_short=True)

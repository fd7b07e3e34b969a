"""One reader for each format. The file's content chooses it, as names and content types are often wrong.

Each is imported when it is needed, as its library takes longer to load than a small file does to import.
"""

import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from django.utils.translation import gettext as _

from events.importing import limits
from events.importing.errors import ImportRefused
from events.importing.readers.csv import read_csv
from events.importing.readers.document import Document, decode, encoding_of
from events.importing.readers.json import parse, read_json
from events.importing.readers.json_ld import read_json_ld

_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
_OPENING_BYTES = 4096


def open_document(path: Path, mapping: dict[str, str]) -> Document:
    limits.check_size(size := path.stat().st_size, limits.MAX_FILE_BYTES)
    with path.open("rb") as file:
        opening = file.read(_OPENING_BYTES)
    if not size:
        raise ImportRefused(_("The file is empty."))
    if opening.startswith(b"PK\3\4"):
        return _open_archive(path, mapping)
    if opening.startswith(_OLD_OFFICE_FILE):
        raise ImportRefused(_("It is an old or password-protected Office file. Save it as plain XLSX or CSV."))
    # Whatever the encoding, these marks are ASCII once the byte order mark and the zero bytes are gone.
    mark = opening.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n").upper()
    if not re.match(rb'BEGIN: ?V|<[!?A-Z]|\{\s*["}]|\[\s*[\[{\]]', mark):
        with path.open("rb") as file:
            return read_csv(path, encoding_of(file), mapping)
    limits.check_size(size, limits.MAX_DOCUMENT_BYTES)
    if mark.startswith(b"BEGIN"):
        return _open_calendar(path.read_bytes())
    text = decode(path.read_bytes())
    return _open_page(text) if mark.startswith(b"<") else read_json(text, mapping)


def _open_calendar(data: bytes) -> Document:
    from events.importing.readers.ical import read_ical

    return read_ical(data)


def _open_archive(path: Path, mapping: dict[str, str]) -> Document:
    """A workbook, or a calendar as Google exports it. Python unpacks no more of a member than its stated size."""
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            if max(unpacked, path.stat().st_size) > limits.MAX_UNPACKED_BYTES:
                message = _("The file unpacks to more than %d MB. Split it into smaller ones.")
                raise ImportRefused(message % (limits.MAX_UNPACKED_BYTES // limits.MEGABYTE))
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
            calendars = [name for name in names if name.lower().endswith(".ics")]
            if len(calendars) == 1:
                limits.check_size(size := archive.getinfo(calendars[0]).file_size, limits.MAX_DOCUMENT_BYTES)
                with archive.open(calendars[0]) as member:
                    return _open_calendar(member.read(size))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise ImportRefused(_("The file is damaged, or protected by a password.")) from None
    if calendars:
        message = _("It holds several calendars. Unpack it, and import those that are meant for the public: %s.")
        raise ImportRefused(message % ", ".join(calendars[:20]))
    if "[Content_Types].xml" not in names:
        raise ImportRefused(_("It is not an XLSX workbook. Save it as XLSX or CSV."))
    from events.importing.readers.xlsx import read_xlsx

    return read_xlsx(path, mapping)


def _open_page(html: str) -> Document:
    from bs4 import BeautifulSoup
    from bs4.filter import SoupStrainer

    limits.check_size(len(html), limits.MAX_FEED_BYTES)
    if re.search(r"<(rss|feed|rdf:RDF)[\s>]", html[:_OPENING_BYTES]):
        raise _unread_format(_("It is an RSS or Atom feed, which has no standard place for an event's date."))
    scripts = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("script"))
    texts = [script.get_text() for script in scripts.find_all("script", type=re.compile(r"ld\+json", re.IGNORECASE))]
    if not texts:
        raise _unread_format(_("It is a web page or XML file without schema.org events."))
    values = []
    for text in texts:
        # Pages hold other data too, and that may be broken without harm.
        with suppress(*([] if "startDate" in text else [ImportRefused])):
            values += parse(text)
    return read_json_ld(values)


def _unread_format(cause: str) -> ImportRefused:
    return ImportRefused(cause + " " + _("Look for the same events as iCalendar (.ics), CSV, XLSX or JSON."))

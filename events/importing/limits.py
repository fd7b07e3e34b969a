from django.utils.translation import gettext as _

from events.importing.errors import ImportRefused

MEGABYTE = 2**20
MAX_FILE_BYTES = 1000 * MEGABYTE
MAX_UPLOAD_BYTES = 250 * MEGABYTE
MAX_DOCUMENT_BYTES = 100 * MEGABYTE  # Unlike a spreadsheet, a calendar or JSON file is held in memory whole.
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_FEED_BYTES = 20 * MEGABYTE
MAX_FEED_SECONDS = 30
MAX_ROWS = 1_000_000
MAX_COLUMNS = 500
MAX_DATES_IN_FILE = 2_000_000
MAX_FRUITLESS_RULES = 10  # Each is a long search.
MAX_TAGS = 100
MAX_PICTURES = 20


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise ImportRefused(_("The file holds more than %d MB. Split it into smaller ones.") % (limit // MEGABYTE))


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise ImportRefused(_("The file has more than %s rows. Split it into smaller ones.") % f"{MAX_ROWS:,}")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise ImportRefused(_("The file has more than %d columns.") % MAX_COLUMNS)


def check_dates(count: int) -> None:
    if count > MAX_DATES_IN_FILE:
        raise ImportRefused(
            _("The file's events have more than %s dates. Split it into smaller ones.") % f"{MAX_DATES_IN_FILE:,}"
        )


def check_fruitless_rules(count: int) -> None:
    if count > MAX_FRUITLESS_RULES:
        message = _("More than %d of the file's rules give dates that are too many, too far apart, or never come.")
        raise ImportRefused(message % MAX_FRUITLESS_RULES)

from django.utils.translation import gettext as _

from events.models.imports import Source


class ImportRefused(Exception):
    """The file as a whole cannot be imported. The message is for the person who gave it."""


class ColumnsUnclear(ImportRefused):
    """Someone must say which columns hold which fields."""


class DateOrderUnclear(ImportRefused):
    """Someone must say whether the day or the month comes first."""


class SourceUnclear(ImportRefused):
    """Someone must say whether the file is a new version of one of these."""

    def __init__(self, sources: list[Source]) -> None:
        names = _(" or ").join(f"“{source.name}”" for source in sources[:5])
        super().__init__(_("It may be a new version of %s, but its rows leave that in doubt.") % names)
        self.sources = sources


class BadValue(ValueError):
    """Spoils one row only."""

class ImportRefused(Exception):
    """The file as a whole cannot be imported. The message is for the person who gave it."""


class ColumnsUnclear(ImportRefused):
    """Someone must say which columns hold which fields."""


class DateOrderUnclear(ImportRefused):
    """Someone must say whether the day or the month comes first."""


class BadValue(ValueError):
    """Spoils one row only."""

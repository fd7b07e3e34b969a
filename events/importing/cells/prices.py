"""Prices and ages, which files give in words as often as in numbers."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any

from django.utils.translation import gettext as _

from events.importing import words
from events.importing.cells.text import line, quoted, within, yes
from events.importing.errors import BadValue
from events.importing.record import Cells
from events.models import Price

PRICE_FIELDS = frozenset({"price", "free", "price_min", "price_max", "currency", "price_note"})
AGE_FIELDS = frozenset({"ages", "age_min", "age_max"})

_NUMBER = r"\d{1,3}(?:[ .,'’]\d{3}(?!\d))+(?:[.,]\d\d?)?|\d+(?:[.,]\d+)?"
_MONEY = r"[$£€¥₹]|\b[A-Z]{3}\b"
_ONLY_AMOUNTS = re.compile(rf"(?:(?:{_MONEY}) ?)?(?:{_NUMBER})(?: ?(?:[$£€¥₹]|[A-Z]{{3}}))?")
_AMOUNT_IN_WORDS = re.compile(rf"(?:{_MONEY}) ?({_NUMBER})|({_NUMBER}) ?(?:[$£€¥₹]|EUR|USD|GBP|CHF|[Ee]uro|dollar)")
_FREE = re.compile(rf"(?<!not )\b{words.pattern('price', 'free')}\b")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．￥", "0123456789.¥")
_SYMBOLS = {"£": "GBP", "€": "EUR", "₹": "INR"}
_DOLLARS = {"US": "USD", "CA": "CAD", "AU": "AUD", "NZ": "NZD", "SG": "SGD", "HK": "HKD", "MX": "MXN"}


def read_price(cells: Cells, country: str, tidy: Callable[[str], str]) -> dict[str, Any]:
    """What cannot be told from the amounts alone stays in the note, word for word."""
    text, note = within(500, line(cells.get("price", "")), "price"), tidy(cells.get("price_note", ""))
    text = text if text.isascii() else text.translate(_FULL_WIDTH)
    kind = text.casefold() if text.casefold() in Price.values else ""
    bounds = [cells[field] for field in ("price_min", "price_max") if field in cells]
    parts = re.split(r" ?(?:-|–|\bto\b) ?", text) if text and not kind else []
    if not all(_ONLY_AMOUNTS.fullmatch(part) for part in parts):
        parts, note = [a or b for a, b in _AMOUNT_IN_WORDS.findall(text)], note or text
    amounts = sorted(_amount(part) for part in bounds or parts)
    is_free = yes(cells["free"], "free") if "free" in cells else None
    if is_free or (not amounts and _FREE.search(words.folded(text))):
        amounts.insert(0, Decimal(0))
    currency = cells.get("currency", "").upper()
    if not re.fullmatch("[A-Z]{3}", currency):
        currency = _currency(f"{currency} {text} {' '.join(bounds)}", country)
    details: dict[str, Any] = {"currency": currency, "price_note": within(500, note, "price_note")}
    if any(amounts) or kind == Price.PAID or (is_free is False and not amounts):
        details["price"] = Price.PAID.value
        if amounts and ("price_min" in cells or not bounds):
            details["price_min"] = f"{amounts[0]:.2f}"
        if amounts and ("price_max" in cells or not bounds):
            details["price_max"] = f"{amounts[-1]:.2f}"
    elif kind == Price.FREE or (amounts and is_free is not False):
        details["price"] = Price.FREE.value
    return {name: value for name, value in details.items() if value}


def read_ages(cells: Cells) -> dict[str, int]:
    """From "7-12", "18+" or "under 5", or from a column for each end. Other words set no limit."""
    text = cells.get("ages", "").casefold()
    youngest, oldest = cells.get("age_min", ""), cells.get("age_max", "")
    if match := re.fullmatch(r"(?:ages? )?(\d+) ?(?:(?:-|–|to) ?(\d*)|\+|and (?:over|up))(?: years)?", text):
        youngest, oldest = match[1], match[2]
    elif match := re.fullmatch(r"(under|up to|-) ?([1-9]\d?)s?", text):
        oldest = str(int(match[2]) - (match[1] == "under"))
    ages = {}
    for field, age in (("age_min", youngest), ("age_max", oldest)):
        if age:
            if not (match := re.fullmatch(r"(\d{1,3})(?:[.,]0+|\+)?", age)):
                raise BadValue(_("%s is not an age in years.") % quoted(age))
            ages[field] = int(match[1])
    if ages.get("age_min", 0) > ages.get("age_max", 999):
        raise BadValue(_("The oldest age cannot be below the youngest."))
    return ages


def _amount(text: str) -> Decimal:
    """No price has three decimals, so in 1.234 and 1,234 alike the mark divides thousands."""
    match = None if text.startswith("-") else re.search(_NUMBER, text)
    whole, cents = re.split(r"[.,](?=\d\d?$|\d{4,}$)|$", match[0], maxsplit=1) if match else ("", "")
    if not 0 < len(whole := re.sub(r"\D", "", whole)) < 10:
        raise BadValue(_("%s is not a price.") % quoted(text))
    return Decimal(f"{whole}.{cents or 0}")


def _currency(text: str, country: str) -> str:
    symbols = _SYMBOLS | {"$": _DOLLARS.get(country, "")}
    codes = [code for code in re.findall(r"(?<![A-Z])[A-Z]{3}(?![A-Z])", text) if code in _currency_codes()]
    return next(iter(codes + [code for symbol, code in symbols.items() if symbol in text]), "")


@cache
def _currency_codes() -> frozenset[str]:
    import pycountry

    # In a price, "ALL" is a word far more often than it is the Albanian lek.
    return frozenset(currency.alpha_3 for currency in pycountry.currencies) - {"ALL"}

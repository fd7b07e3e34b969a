"""Turns texts into vectors, so that texts which mean the same lie close together, whatever their languages.

Vectors have length 1, so `vectors @ vector` gives cosines. The model may be off, or not there yet: whoever uses it
catches `Unavailable`, and does without.
"""

from eventsite.lib.encoder.client import aencode, encode, is_ready, status
from eventsite.lib.encoder.currency import currency_check, is_current
from eventsite.lib.encoder.fixed_texts import FixedTexts
from eventsite.lib.encoder.states import Busy, State, Status, Unavailable, Vectors

__all__ = [
    "Busy",
    "FixedTexts",
    "State",
    "Status",
    "Unavailable",
    "Vectors",
    "aencode",
    "currency_check",
    "encode",
    "is_current",
    "is_ready",
    "status",
]

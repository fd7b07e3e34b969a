"""A search as a visitor thinks of it."""

import re

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

# The arguments of `event_search` that a visitor thinks of as one condition, and replaces or drops together.
CONDITIONS = {
    "topic": ("search", "tags", "any_tags"),
    "place": ("locality", "country", "near", "radius_km", "sort", "venue"),
    "dates": ("date_from", "date_to", "weekdays"),
    "hours": ("time_from", "time_to"),
    "price": ("free",),
    "online": ("online",),
    "age": ("age",),
    "organiser": ("organiser",),
    "language": ("language",),
}
_TERM = r'-?"[^"]*"|\S+'


def choices_in(search: str) -> list[list[str]]:
    """The terms of a `search` argument, with those that OR joins in one list."""
    choices: list[list[str]] = []
    is_an_alternative = False
    for term in re.findall(_TERM, search):
        if is_an_alternative:
            choices[-1].append(term)
        elif term != "OR" or not choices:
            choices.append([term])
        is_an_alternative = term == "OR" and not is_an_alternative
    return choices


def quoted(choice: list[str]) -> str:
    return str(get_text_list(["“{}”".format(term.strip('-"')) for term in choice], _("or")))

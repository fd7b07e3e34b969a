"""A search as a visitor thinks of it."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from events.search import choices_in
from events.search.query import CONDITIONS

__all__ = ["CONDITIONS", "choices_in", "quoted"]


def quoted(choice: list[str]) -> str:
    return str(get_text_list(["“{}”".format(term.strip('-"“”„')) for term in choice], _("or")))

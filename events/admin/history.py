"""An event's history page, with what programs did between what staff did."""

from operator import attrgetter
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.admin.views.main import PAGE_VAR
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.translation import gettext as _

from events.models import KeyAction


def with_keys(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    """Takes the context of Django's page, and gives the part that is to replace it."""
    of_staff = context["action_list"].paginator
    of_keys = map(_as_log_entry, KeyAction.objects.filter(event=context["object"]))
    pages = Paginator(sorted([*of_staff.object_list, *of_keys], key=attrgetter("action_time")), of_staff.per_page)
    page = pages.get_page(request.GET.get(PAGE_VAR, 1))
    return {
        "action_list": page,
        "page_range": pages.get_elided_page_range(page.number),
        "pagination_required": pages.num_pages > 1,
    }


def _as_log_entry(action: KeyAction) -> LogEntry:
    author = User(username=action.key_name, first_name=_("API key"))
    return LogEntry(action_time=action.action_time, user=author, change_message=action.message)

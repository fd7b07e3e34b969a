"""What can be done to many events at once. Each takes a few statements, however many events are selected."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from events.admin.confirmation import answer, ask, count_of_events
from events.domain.changes import change_events
from events.domain.copies import duplicate_event
from events.domain.tags import retag
from events.forms.fields import TagsField
from events.models import Event, Status, Suggestion

MAX_DUPLICATES = 100
MAX_LOGGED = 1000
EventAdmin = admin.ModelAdmin[Event]


def _log(request: HttpRequest, events: QuerySet[Event], flag: int, message: str = "") -> None:
    """Note it in the events' history. For a whole catalogue that would take longer than the action itself."""
    if request.user.pk and (logged := events.order_by("-pk").only("title")[:MAX_LOGGED]):
        LogEntry.objects.log_actions(request.user.pk, logged, flag, message)


def _setting(name: str, description: Any, done: Any, *, permission: str = "change", **values: object) -> Any:
    def action(model_admin: EventAdmin, request: HttpRequest, events: QuerySet[Event]) -> None:
        with transaction.atomic():
            _log(request, events.exclude(**values), CHANGE, f"{done}.")
            changed = change_events(events, **values)
        messages.success(request, f"{done}: {count_of_events(changed)}.")

    action.__name__ = name
    return admin.action(action, description=description, permissions=[permission])


_publish = _setting("publish", _("Publish"), _("Published"), published=True)
unpublish = _setting("unpublish", _("Turn into drafts"), _("Turned into drafts"), published=False)
cancel = _setting("cancel", _("Mark as cancelled"), _("Cancelled"), status=Status.CANCELLED)
reinstate = _setting("reinstate", _("Mark as going ahead"), _("Going ahead"), status=Status.SCHEDULED)
feature = _setting("feature", _("Feature"), _("Featured"), permission="feature", featured=True)
unfeature = _setting("unfeature", _("Stop featuring"), _("No longer featured"), permission="feature", featured=False)


@admin.action(description=_("Publish"), permissions=["change"])
def publish(model_admin: EventAdmin, request: HttpRequest, events: QuerySet[Event]) -> None:
    """Selecting all reaches rows that nobody has looked at, so it leaves strangers' drafts out."""
    unread = Q(suggestion__state=Suggestion.State.WAITING, published=False)
    if request.POST.get("select_across") == "1" and events.filter(unread).exists():
        events = events.exclude(pk__in=Event.objects.filter(unread))
        messages.warning(request, _("Visitors' suggestions were left out. Decide on them under Suggestions."))
    _publish(model_admin, request, events)


class TaggingForm(forms.Form):
    add = TagsField(label=_("Add these tags"), required=False, help_text=_("Separated by commas."))
    remove = TagsField(label=_("Remove these tags"), required=False)


@admin.action(description=_("Add or remove tags…"), permissions=["change"])
def tag(model_admin: EventAdmin, request: HttpRequest, events: QuerySet[Event]) -> HttpResponse | None:
    form = TaggingForm(answer(request))
    if not form.is_valid():
        return ask(
            model_admin, request, title=_("Tag %s") % count_of_events(events.count()), button=_("Apply"), form=form
        )
    with transaction.atomic():
        changed = retag(events, **form.cleaned_data)
        _log(request, changed, CHANGE, str(_("Changed tags.")))
    messages.success(request, _("Changed the tags of %s.") % count_of_events(changed.count()))
    return None


@admin.action(description=_("Duplicate as drafts"), permissions=["add"])
def duplicate(model_admin: EventAdmin, request: HttpRequest, events: QuerySet[Event]) -> HttpResponse | None:
    if events.count() > MAX_DUPLICATES:
        messages.error(request, _("Duplicate at most %d events at a time.") % MAX_DUPLICATES)
        return None
    copies = [duplicate_event(event) for event in events]
    for copy in copies:
        model_admin.log_addition(request, copy, str(_("Duplicated.")))
    if len(copies) == 1:
        messages.success(request, _("This is the copy. It stays a draft until you tick Published."))
        return redirect("admin:events_event_change", copies[0].pk)
    messages.success(request, _("Copied as drafts: %s.") % count_of_events(len(copies)))
    return None


@admin.action(description=_("Delete…"), permissions=["delete"])
def delete_selected(model_admin: EventAdmin, request: HttpRequest, events: QuerySet[Event]) -> HttpResponse | None:
    """Takes the place of Django's action, whose page lists every date of every event and cannot post them back."""
    counted = count_of_events(events.count())
    if not answer(request):
        text = _("Their dates and pictures go too. This cannot be undone; to hide events, turn them into drafts.")
        return ask(model_admin, request, title=_("Delete %s?") % counted, text=text, button=_("Yes, delete"))
    with transaction.atomic():
        _log(request, events, DELETION)
        events.order_by().only("pk").delete()
    messages.success(request, _("Deleted %s.") % counted)
    return None

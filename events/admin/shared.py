"""What the admins of venues, tags and organisers have in common: events refer to them."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from events.admin.confirmation import answer, ask, count_of_events
from events.domain.access import events_of, organisers_of
from events.domain.changes import mark_changed
from events.forms.fields import FIELD_OVERRIDES
from events.models import Event
from eventsite.change_forms import CarefulAdmin

MAX_MERGED = 100


class CountingChangeList(ChangeList):
    """Counts the user's events for the rows on the page only."""

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        field = self.model_admin.event_field  # type: ignore[attr-defined]
        events = events_of(request.user).filter(**{f"{field}__in": list(self.result_list)})
        counts = dict(events.values_list(field).annotate(Count("pk")))
        for row in self.result_list:
            row.event_count = counts.get(row.pk, 0)


class UsedByEventsAdmin(CarefulAdmin[Any]):
    event_field: str
    formfield_overrides = FIELD_OVERRIDES
    ordering = ["name"]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return CountingChangeList

    def events_using(self, row: Any) -> QuerySet[Event]:
        return Event.objects.filter(**{self.event_field: row})

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and "name" in form.changed_data:
            mark_changed(self.events_using(obj))

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        mark_changed(self.events_using(obj))
        super().delete_model(request, obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts the events in the way. Django would list each, other organisers' drafts among them."""
        if used := [(row, count) for row in objs if (count := self.events_using(row).count())]:
            text = _("Events of %(name)s: %(count)d")
            return [], {}, set(), [text % {"name": row, "count": count} for row, count in used]
        return super().get_deleted_objects(objs, request)

    @admin.display(description=_("events"))
    def event_link(self, row: Any) -> str:
        events = reverse("admin:events_event_changelist", query={self.event_field: row.pk})
        return format_html('<a href="{}">{}</a>', events, row.event_count)


class SurvivorField(forms.ModelChoiceField[Any]):
    """Duplicates often have one name, so each is shown with how many events it has."""

    def __init__(self, rows: QuerySet[Any], model_admin: UsedByEventsAdmin, **kwargs: Any) -> None:
        super().__init__(rows, label=_("Keep"), widget=forms.RadioSelect, **kwargs)
        self.events_using = model_admin.events_using

    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} ({count_of_events(self.events_using(obj).count())})"


class MergingAdmin(UsedByEventsAdmin):
    """For what all organisers share. A limited coordinator may change one only if no one else's events use it."""

    actions = ["merge"]

    def absorb(self, survivor: Any, duplicate: Any) -> None:
        """Hand the duplicate's events and names over to the survivor."""
        raise NotImplementedError

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and not self._used_by_others(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not self._used_by_others(request, obj)

    def has_merge_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and self.has_delete_permission(request)

    def _used_by_others(self, request: HttpRequest, row: Any) -> bool:
        own = organisers_of(request.user) if row else None
        return own is not None and self.events_using(row).exclude(organiser__in=own).exists()

    @admin.action(description=_("Merge into one…"), permissions=["merge"])
    def merge(self, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        if not 2 <= rows.count() <= MAX_MERGED:
            messages.error(request, _("Select from 2 to %d to merge.") % MAX_MERGED)
            return None
        if shared := [str(row) for row in rows if self._used_by_others(request, row)]:
            messages.error(request, _("Other organisers' events use %s, so you cannot merge it.") % shared[0])
            return None
        form = forms.Form(answer(request))
        form.fields["survivor"] = SurvivorField(rows, self, initial=rows.order_by("pk").first())
        if not form.is_valid():
            text = _(
                "The one that you keep takes over the events of the others, and imports will find it by their names."
            )
            return ask(self, request, title=_("Merge"), text=text, button=_("Merge"), form=form)
        survivor = form.cleaned_data["survivor"]
        duplicates = rows.exclude(pk=survivor.pk)
        with transaction.atomic():
            self.log_deletions(request, duplicates)
            for duplicate in duplicates:
                mark_changed(self.events_using(duplicate))
                self.absorb(survivor, duplicate)
                survivor.is_demo &= duplicate.is_demo
                duplicate.delete()
            survivor.save()
            self.log_change(request, survivor, _("Merged with %s.") % ", ".join(map(str, duplicates)))
        messages.success(request, _("Merged into %s.") % survivor)
        return None

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from events.admin.shared import MergingAdmin
from events.domain.access import organisers_of, tags_within
from events.models import Event, Tag


@admin.register(Tag)
class TagAdmin(MergingAdmin):
    event_field = "tags"
    list_display = ["name", "other_words", "event_link"]
    search_fields = ["name", "aliases"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tag]:
        return tags_within(organisers_of(request.user)).order_by("name")

    @admin.display(description=_("aliases"))
    def other_words(self, tag: Tag) -> str:
        return ", ".join(tag.aliases)

    def save_model(self, request: HttpRequest, obj: Tag, form: Any, change: bool) -> None:
        if change:
            _remember_names(obj, [form.initial["name"]])
        super().save_model(request, obj, form, change)

    def absorb(self, survivor: Tag, duplicate: Tag) -> None:
        links = Event.tags.through.objects
        links.filter(tag=duplicate).exclude(event__in=survivor.events.all()).update(tag=survivor)
        _remember_names(survivor, [duplicate.name, *duplicate.aliases])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts the events that lose a tag instead of listing each."""
        uses = Event.tags.through.objects.filter(tag__in=objs).count()
        allowed = all(self.has_delete_permission(request, tag) for tag in objs)
        return list(map(str, objs)), {_("uses on events"): uses}, set() if allowed else {self.opts.verbose_name}, []


def _remember_names(tag: Tag, names: list[str]) -> None:
    """So that searches and imports which still use an old name find this tag."""
    for name in names:
        if name.lower() not in (known.lower() for known in [tag.name, *tag.aliases]):
            tag.aliases.append(name)

"""What a site holds."""

from pathlib import Path

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.core.files.storage import default_storage
from django.db.models import FileField

from chat.models import Conversation
from events.models import Event
from eventsite.server.first_admin import FIRST_ADMIN


def holds_data() -> bool:
    """Whether there is anything that someone made, as opposed to what the first start makes."""
    admin.autodiscover()
    listed = admin.site._registry.keys() - {Group, User}
    users = User.objects.exclude(username=FIRST_ADMIN, last_login=None)
    return users.exists() or any(model._base_manager.exists() for model in listed)


def was_ever_used() -> bool:
    """Any command makes the tables, but only `serve` makes the first user."""
    return User.objects.exists() or holds_data()


def row_counts() -> dict[str, int]:
    return {str(model._meta.verbose_name_plural): model._base_manager.count() for model in (Event, Conversation, User)}


def uploads_in_use() -> set[Path]:
    return {
        Path(default_storage.path(name))
        for model in apps.get_models()
        for field in model._meta.local_fields
        if isinstance(field, FileField) and field.storage is default_storage
        for name in model._base_manager.filter(**{f"{field.name}__gt": ""}).values_list(field.name, flat=True)
    }

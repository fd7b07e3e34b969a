from typing import Any

from django.apps import AppConfig
from django.contrib import admin
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import Model

from events.models import Occurrence, Picture

GROUP_NAME = "Coordinators"


def create_coordinators_group(app_config: AppConfig, using: str, **signal: Any) -> None:
    """After each migration, let the group manage all that the admin has of this app. Rights added by hand stay."""
    create_permissions(app_config, verbosity=0, using=using)  # Django's own handler may not have run yet.
    managed: list[type[Model]] = [Occurrence, Picture, *filter(admin.site.is_registered, app_config.get_models())]
    permissions = Permission.objects.using(using).filter(
        content_type__app_label=app_config.label, content_type__model__in=[model._meta.model_name for model in managed]
    )
    Group.objects.using(using).get_or_create(name=GROUP_NAME)[0].permissions.add(*permissions)

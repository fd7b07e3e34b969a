from typing import Any

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

GROUP_NAME = "Coordinators"


def create_coordinators_group(app_config: AppConfig, using: str, **signal: Any) -> None:
    """After each migration, let the group add, change, delete and view what this app has. Rights added by hand stay."""
    create_permissions(app_config, verbosity=0, using=using)  # Django's own handler may not have run yet.
    permissions = Permission.objects.using(using).filter(
        content_type__app_label=app_config.label, codename__regex=r"^(add|change|delete|view)_"
    )
    Group.objects.using(using).get_or_create(name=GROUP_NAME)[0].permissions.add(*permissions)

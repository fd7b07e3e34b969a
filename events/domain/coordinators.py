from typing import Any

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db.models import Model

from events.models.organiser import MANAGE_ALL

GROUP_NAME = "Coordinators"


def create_coordinators_group(app_config: AppConfig, using: str, **signal: Any) -> None:
    """After each migration, let the group add, change, delete and view what this app has. Rights added by hand stay."""
    create_permissions(app_config, verbosity=0, using=using)  # Django's own handler may not have run yet.
    permissions = Permission.objects.using(using).filter(
        content_type__app_label=app_config.label, codename__regex=r"^(add|change|delete|view)_"
    )
    Group.objects.using(using).get_or_create(name=GROUP_NAME)[0].permissions.add(*permissions)


def grant_all_organisers(user: User) -> None:
    user.user_permissions.add(Permission.objects.get(content_type__app_label="events", codename=MANAGE_ALL))


def end_access_to_all(instance: Model, action: str, reverse: bool, pk_set: set[int], **signal: Any) -> None:
    """Listing someone under an organiser takes the grant away, or taking them off again would bring it back."""
    if action == "post_add" and pk_set:
        grants = User.user_permissions.through.objects.filter(
            permission__content_type__app_label="events", permission__codename=MANAGE_ALL
        )
        grants.filter(user__in=[instance.pk] if reverse else pk_set).delete()

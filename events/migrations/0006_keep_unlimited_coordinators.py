"""In 0.1.0, staff who were listed under no organiser managed all events. They are now granted that."""

from django.conf import settings
from django.db import migrations
from django.db.models import Q


def grant_all_organisers(apps, schema_editor):
    may_manage = Q(user_permissions__content_type__app_label="events") | Q(
        groups__permissions__content_type__app_label="events"
    )
    users = apps.get_model(settings.AUTH_USER_MODEL).objects.filter(may_manage, is_superuser=False, organisers=None)
    if users := list(users.distinct()):
        # Django makes permissions only after the last migration.
        organiser, _ = apps.get_model("contenttypes.ContentType").objects.get_or_create(
            app_label="events", model="organiser"
        )
        permission, _ = apps.get_model("auth.Permission").objects.get_or_create(
            content_type=organiser,
            codename="manage_all_organisers",
            defaults={"name": "Can manage the events of all organisers"},
        )
        permission.user_set.add(*users)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("events", "0005_access_to_all_and_picture_files"),
    ]

    operations = [migrations.RunPython(grant_all_organisers, migrations.RunPython.noop)]

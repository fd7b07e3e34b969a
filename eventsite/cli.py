"""The `eventsite` command: Django's management commands, with the database ready for them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line
from django.db import connection

from eventsite.errors import StartupError

WITHOUT_DATABASE = {"help", "version", "check", "makemessages", "compilemessages", "--help", "-h", "--version"}
WITHOUT_MIGRATING = {"migrate", "makemigrations", "showmigrations", "sqlmigrate", "dbshell"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eventsite.settings")
    command, *arguments = sys.argv[1:] or ["help"]
    needs_database = command not in WITHOUT_DATABASE and not {"--help", "-h"} & set(arguments)
    try:
        django.setup()
        with database(migrate=command not in WITHOUT_MIGRATING) if needs_database else nullcontext():
            execute_from_command_line()
    except (ImproperlyConfigured, StartupError) as error:
        sys.exit(str(error))


@contextmanager
def database(*, migrate: bool) -> Iterator[None]:
    with settings.PRIVATE_CLUSTER.in_use() if settings.PRIVATE_CLUSTER else nullcontext():
        if migrate:
            call_command("migrate", verbosity=0, skip_checks=True)
        try:
            yield
        finally:
            connection.close()
            connection.close_pool()  # type: ignore[attr-defined]

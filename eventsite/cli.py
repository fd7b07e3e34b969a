"""The `eventsite` command: Django's management commands, with the database ready for them."""

import os
import sys
from contextlib import nullcontext

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands

from eventsite import database
from eventsite.errors import StartupError

# `serve` opens the database itself, once it knows that its port is free.
WITHOUT_DATABASE = {"serve", "check", "diffsettings", "findstatic", "makemessages", "compilemessages"}
WITHOUT_MIGRATING = {"migrate", "makemigrations", "showmigrations", "sqlmigrate", "dbshell"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eventsite.settings")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a spinning thread for each core.
    command, *arguments = sys.argv[1:] or ["help"]
    try:
        django.setup()
        needs_database = command in get_commands().keys() - WITHOUT_DATABASE and not {"--help", "-h"} & set(arguments)
        with database.ready(migrate=command not in WITHOUT_MIGRATING) if needs_database else nullcontext():
            execute_from_command_line()
    except (ImproperlyConfigured, StartupError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)

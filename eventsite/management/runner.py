"""Run a management command, with the database ready for it, and tell of a fault in one sentence."""

import errno
import os
import sys
from contextlib import nullcontext

import django
import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import OperationalError

from eventsite.lib import database
from eventsite.lib.errors import StartupError
from eventsite.server.ownership import on_behalf_of_owner

# `serve` opens the database itself, once it knows that its port is free.
WITHOUT_DATABASE = {"serve", "check", "diffsettings", "findstatic", "update_translations"}
WITHOUT_MIGRATING = {"migrate", "makemigrations", "showmigrations", "sqlmigrate", "dbshell"}
# Given the wrong data folder, as under cron, these would save an empty site over a good file.
WITHOUT_CREATING = {"backup", "export_events"}


def run(command: str, arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eventsite.settings")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a spinning thread for each core.
    try:
        django.setup()
        needs_database = command in get_commands().keys() - WITHOUT_DATABASE and not {"--help", "-h"} & set(arguments)
        ready = database.ready(migrate=command not in WITHOUT_MIGRATING, create=command not in WITHOUT_CREATING)
        with on_behalf_of_owner(settings.DATA_DIR), ready if needs_database else nullcontext():
            execute_from_command_line(["eventsite", command, *arguments])
    except (ImproperlyConfigured, StartupError) as error:
        sys.exit(str(error))
    except (OperationalError, psycopg.OperationalError) as error:  # A full disk, say, or a restart.
        sys.exit(f"The database failed: {database.first_line(error)}.")
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        sys.exit(f"Cannot write to the disk: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit(130)

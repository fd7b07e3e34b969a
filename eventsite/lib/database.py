"""Get the database ready for a command: running, reachable and migrated."""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from enum import IntEnum
from pathlib import Path

import psycopg
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from psycopg.rows import TupleRow

from eventsite.lib.errors import StartupError


class Lock(IntEnum):
    """Keys of PostgreSQL advisory locks."""

    SET_UP = 0x6576_7401
    JOBS = 0x6576_7402
    IMPORT = 0x6576_7403
    FEED = 0x6576_7404


class NoSite(StartupError):
    def __init__(self) -> None:
        where = settings.DATA_DIR if settings.PRIVATE_CLUSTER else "the database of DATABASE_URL"
        super().__init__(
            f"There is no site in {where}. Give this command the site's EVENTSITE_DATA_DIR or DATABASE_URL."
        )


@contextmanager
def ready(*, migrate: bool = True, create: bool = True) -> Iterator[None]:
    cluster = settings.PRIVATE_CLUSTER
    if cluster and not (create or cluster.data.exists()):
        raise NoSite
    with cluster.in_use() if cluster else nullcontext():
        try:
            applied = _applied_migrations()
            if not (create or applied):
                raise NoSite
            if migrate and not _is_current(applied):
                _migrate()
            yield
        finally:
            disconnect()


def connect() -> psycopg.Connection[TupleRow]:
    """A connection outside the pool, for what must outlast a transaction."""
    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def disconnect() -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]


@contextmanager
def setting_up() -> Iterator[None]:
    """A transaction for work that commands starting side by side must take in turns."""
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [Lock.SET_UP.value])
        yield


def first_line(error: Exception) -> str:
    """The gist of a database error, fit for the middle of a sentence."""
    return " ".join(str(error).partition("\n")[0].removeprefix("connection failed: ").split()).rstrip(".")


def _applied_migrations() -> set[TupleRow]:
    try:
        with connect() as probe:
            return set(probe.execute("SELECT app, name FROM django_migrations"))
    except psycopg.errors.UndefinedTable:
        return set()
    except psycopg.Error as error:
        where = "the private PostgreSQL" if settings.PRIVATE_CLUSTER else "the database of DATABASE_URL"
        raise StartupError(f"Cannot reach {where}: {first_line(error)}.") from None


def _is_current(applied: set[TupleRow]) -> bool:
    """Whether every migration has run. File names tell that far sooner than loading the migrations would."""
    return all(
        (app.label, module.name) in applied
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    )


def _migrate() -> None:
    try:
        with setting_up():
            call_command("migrate", verbosity=0, skip_checks=True)
    except DatabaseError as error:
        raise StartupError(f"Cannot bring the database up to date: {first_line(error)}.") from None

"""Bulk writes, several times quicker than the ORM's."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db import connection, models
from django.db.models.expressions import RawSQL

from eventsite.lib.database import Lock


def query(sql: str, *params: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchall() if cursor.description else []


def lock_imports() -> None:
    """Until the transaction ends. One import at a time, or two could each add the same event."""
    query("SELECT pg_advisory_xact_lock(%s)", Lock.IMPORT.value)


def array(numbers: Iterable[int]) -> str:
    """A literal for `%s::bigint[]`. psycopg takes far longer to adapt a list."""
    return "{" + ",".join(map(str, numbers)) + "}"


def among(ids: Iterable[int]) -> RawSQL:
    """For an `__in` lookup with thousands of ids."""
    return RawSQL("SELECT unnest(%s::bigint[])", [array(ids)])


def reserve_ids(model: type[models.Model], count: int) -> list[int]:
    sql = (
        "SELECT array(SELECT nextval((SELECT pg_get_serial_sequence(%s, 'id'))::regclass) FROM generate_series(1, %s))"
    )
    return list(query(sql, model._meta.db_table, count)[0][0])


def copy_rows(model: type[models.Model], columns: Sequence[str], rows: Collection[Sequence[object]]) -> None:
    if not rows:
        return
    names = ", ".join(map(connection.ops.quote_name, columns))
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {model._meta.db_table} ({names}) FROM STDIN") as copy,
    ):
        for row in rows:
            copy.write_row(row)


def update_rows(model: type[models.Model], columns: Sequence[str], rows: Collection[Sequence[object]]) -> None:
    """Each row is an id and then the values of `columns`."""
    if not rows:
        return
    names = list(map(connection.ops.quote_name, columns))
    table = model._meta.db_table
    query(f"CREATE TEMPORARY TABLE import_staging AS SELECT id, {', '.join(names)} FROM {table} LIMIT 0")
    with connection.cursor() as cursor, cursor.copy("COPY import_staging FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)
    assignments = ", ".join(f"{name} = staged.{name}" for name in names)
    ids = array(int(str(row[0])) for row in rows)
    query(
        f"UPDATE {table} SET {assignments} FROM import_staging AS staged"
        f" WHERE {table}.id = staged.id AND {table}.id = ANY(%s::bigint[])",
        ids,
    )
    query("DROP TABLE import_staging")

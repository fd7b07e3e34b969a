"""Copy tables out and in. Unlike pg_dump's output, this loads into any version of PostgreSQL, with no programs."""

from zipfile import ZipFile

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from psycopg.sql import SQL, Composable, Identifier
from pydantic import BaseModel

from eventsite.lib.errors import StartupError

CHUNK_SIZE = 1024 * 1024
MIGRATION_IDS = "django_migrations_id_seq"  # Its table is not restored, and may have higher ids than the backup's.
COLUMNS = """
    SELECT attname FROM pg_attribute
    WHERE attrelid = quote_ident(%s)::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    ORDER BY attnum
"""
SEQUENCES = """
    SELECT sequencename FROM pg_sequences WHERE schemaname = current_schema() AND pg_has_role(sequenceowner, 'USAGE')
"""


class Manifest(BaseModel):
    migrations: set[tuple[str, str]]
    columns: dict[str, list[str]]
    next_values: dict[str, int]


def dump(archive: ZipFile) -> Manifest:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")  # One moment for all tables.
        columns = {table: [name for (name,) in cursor.execute(COLUMNS, [table])] for table in _our_tables()}
        for table, names in columns.items():
            with (
                archive.open(_member(table), "w", force_zip64=True) as member,
                cursor.copy(SQL("COPY {} TO STDOUT").format(_target(table, names))) as copy,
            ):
                chunk = bytearray()
                for row in copy:
                    chunk += row
                    if len(chunk) > CHUNK_SIZE:
                        member.write(chunk)
                        chunk.clear()
                member.write(chunk)
        return Manifest(
            migrations=set(MigrationRecorder(connection).applied_migrations()),
            columns=columns,
            next_values={name: _next_value(name) for (name,) in cursor.execute(SEQUENCES)},
        )


def load(archive: ZipFile, manifest: Manifest) -> None:
    """Call this in a transaction."""
    with connection.cursor() as cursor:
        _empty(_our_tables())
        _migrate_back_to(manifest.migrations)
        _empty(list(manifest.columns))  # Migrations may have added rows.
        _switch_triggers("DISABLE", list(manifest.columns))
        for table, names in manifest.columns.items():
            with (
                archive.open(_member(table)) as member,
                connection.wrap_database_errors,
                cursor.copy(SQL("COPY {} FROM STDIN (FREEZE)").format(_target(table, names))) as copy,
            ):
                while chunk := member.read(CHUNK_SIZE):
                    copy.write(chunk)
        for sequence in manifest.next_values.keys() - {MIGRATION_IDS}:
            value = manifest.next_values[sequence]
            # Unlike setval(), this is undone if the transaction fails.
            cursor.execute(SQL("ALTER SEQUENCE IF EXISTS {} RESTART {}").format(Identifier(sequence), value))
        cursor.execute("ANALYZE")  # Checking the foreign keys needs good plans.
        connection.check_constraints()
        _switch_triggers("ENABLE", list(manifest.columns))
    call_command("migrate", verbosity=0, skip_checks=True)


def _migrate_back_to(wanted: set[tuple[str, str]]) -> None:
    """Give the tables the shape that they had when the backup was made."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if wanted - graph.nodes.keys():
        raise StartupError("The backup was made by a newer version of this program; upgrade it first.")
    history = dict.fromkeys(step for leaf in graph.leaf_nodes() for step in graph.forwards_plan(leaf))
    executor.migrate([], plan=[(graph.nodes[step], True) for step in reversed(history) if step not in wanted])


def _our_tables() -> list[str]:
    return sorted(connection.introspection.django_table_names(only_existing=True, include_views=False))


def _next_value(sequence: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(SQL("SELECT last_value + is_called::int FROM {}").format(Identifier(sequence)))
        return int(cursor.fetchone()[0])


def _empty(tables: list[str]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(SQL("TRUNCATE {}").format(SQL(", ").join(map(Identifier, tables))))


def _switch_triggers(verb: str, tables: list[str]) -> None:
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(SQL("ALTER TABLE {} {} TRIGGER USER").format(Identifier(table), SQL(verb)))


def _target(table: str, columns: list[str]) -> Composable:
    return SQL("{} ({})").format(Identifier(table), SQL(", ").join(map(Identifier, columns)))


def _member(table: str) -> str:
    return f"tables/{table}.tsv"

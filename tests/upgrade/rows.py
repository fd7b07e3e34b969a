"""Compares a database with the tables in a backup, in the columns that both have."""

import json
from zipfile import ZipFile

import psycopg

# Bookkeeping that a migration may rewrite. The other tests show that it still does its job.
FREE_TO_CHANGE = {"chat_revision", "events_change", "events_changelog", "events_origin", "events_source"}
COLUMNS = "SELECT column_name FROM information_schema.columns WHERE table_schema = 'public' AND table_name = %s"


def lost_rows(backup, database_url):
    """For each table that lacks any, the rows of the backup that it no longer has just as they were."""
    with ZipFile(backup) as archive, psycopg.connect(database_url, options="-c TimeZone=UTC") as database:
        tables = json.loads(archive.read("manifest.json"))["columns"]
        lost = {
            table: _lost_from(table, columns, archive.read(f"tables/{table}.tsv").splitlines(), database)
            for table, columns in tables.items()
            if table not in FREE_TO_CHANGE
        }
    return {table: rows for table, rows in lost.items() if rows}


def _lost_from(table, columns, lines, database):
    remaining = {name for (name,) in database.execute(COLUMNS, [table])}
    if not (shared := [name for name in columns if name in remaining]):
        return set(lines)
    rows = (dict(zip(columns, line.split(b"\t"), strict=True)) for line in lines)
    names = ", ".join(f'"{name}"' for name in shared)
    with database.cursor().copy(f"COPY (SELECT {names} FROM {table}) TO STDOUT") as copy:
        return {b"\t".join(row[name] for name in shared) for row in rows} - set(b"".join(copy).splitlines())

"""Django's PostgreSQL backend, with a pool that gets over a restart of the server at once."""

import select
from typing import Any

import psycopg
from django.db.backends.postgresql import base, schema

from eventsite.server.postgres.client import DatabaseClient


class SchemaEditor(schema.DatabaseSchemaEditor):
    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> None:
        """Our migrations share one transaction, and no table can be altered while checks of its rows are put off."""
        super().__exit__(exc_type, exc_value, traceback)
        if exc_type is None and self.connection.in_atomic_block:
            self.connection.check_constraints()


class DatabaseWrapper(base.DatabaseWrapper):
    client_class = DatabaseClient
    SchemaEditorClass = SchemaEditor

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """The pool's own check costs a round trip each time, and sleeps ever longer after each dead connection."""
        connection = super().get_new_connection(conn_params)
        if self.pool and _was_hung_up_on(connection):
            self.pool.drain()
            self.pool.putconn(connection)
            return super().get_new_connection(conn_params)
        return connection

    def answers(self, seconds: float) -> bool:
        """Whether the database can be reached within `seconds`."""
        pool = self.pool
        assert pool
        pool.open()
        try:
            with pool.connection(seconds) as connection:
                connection.execute("SELECT 1")
        except psycopg.Error:
            pool.drain()
            return False
        return True


def _was_hung_up_on(connection: psycopg.Connection) -> bool:
    """A server says nothing to an idle connection but goodbye."""
    poll = select.poll()
    poll.register(connection, select.POLLIN)
    return bool(poll.poll(0))

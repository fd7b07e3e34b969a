"""Lets each process keep the admin's agents in memory, and still notice any change with one small query."""

import pgtrigger
from django.db import connection, models


class Revision(models.Model):
    """One row, whose token changes whenever a table that defines agents does."""

    token = models.UUIDField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.token)


def current_revision() -> str:
    with connection.cursor() as cursor:
        return str(cursor.execute("SELECT token FROM chat_revision").fetchone())


def renew_revision() -> pgtrigger.Trigger:
    return pgtrigger.Trigger(
        name="renew_revision",
        level=pgtrigger.Statement,
        when=pgtrigger.Before,
        operation=pgtrigger.Insert | pgtrigger.Update | pgtrigger.Delete,
        func="""
            INSERT INTO chat_revision (id, token) VALUES (1, gen_random_uuid())
            ON CONFLICT (id) DO UPDATE SET token = excluded.token;
            RETURN NULL;
        """,
    )

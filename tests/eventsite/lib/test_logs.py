import logging
import sys

import pytest
from django.db import connection
from pydantic import TypeAdapter

from eventsite.lib.logs import DiscreetFormatter


def logged(message, exc_info=None):
    return DiscreetFormatter().format(
        logging.makeLogRecord({"name": "eventsite", "msg": message, "exc_info": exc_info})
    )


def logged_failure(action):
    try:
        action()
    except Exception:
        return logged("It failed.", sys.exc_info())


@pytest.mark.parametrize(
    "message",
    [
        "key evk_SECRETSECRET was refused",
        "Incorrect API key provided: sk-proj-SECRETSECRET",
        "Authorization: Bearer SECRET",
        "/ws/chat/?agent=events&conversation=SECRET",
        "postgresql://me:SECRET@localhost/events",
        "the model said no to ourSECRETkey",
    ],
)
def test_secrets_are_hidden(settings, message):
    settings.OPENAI_API_KEY = "ourSECRETkey"

    assert "SECRET" not in logged(message)


def test_what_pydantic_quotes_is_hidden():
    question = "SECRET"

    line = logged_failure(lambda: TypeAdapter(int).validate_python(question))

    assert "valid integer" in line
    assert "SECRET" not in line


@pytest.mark.django_db
def test_the_row_that_postgresql_quotes_is_hidden():
    question = "first line\n\nSECRET"
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE said (text text CHECK (text = ''))")

        line = logged_failure(lambda: cursor.execute("INSERT INTO said VALUES (%s)", [question]))

    assert "violates check constraint" in line
    assert "SECRET" not in line

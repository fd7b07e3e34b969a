"""Keep keys and visitors' text out of the log, even where an exception quotes them."""

import logging
import re

from django.conf import settings

HIDDEN = "[hidden]"
PRIVATE = re.compile(
    r"""
    \b(?:evk_|sk-)[\w*-]{8,}                     # Our keys, and most model services'.
    | (?<=Bearer\ )\S+
    | (?<=conversation=)[\w.:%-]+
    | (?<=://)[^/@\s]*:[^/@\s]+(?=@)             # A password in an address.
    | (?<=input_value=).*                        # Pydantic quotes what it refused.
    | ^(?:DETAIL|CONTEXT|LINE\ \d+):\ (?s:.*?)   # So does PostgreSQL, up to the next exception.
      (?=\n\nThe\ above|\n\nDuring\ handling|\Z)
    """,
    re.VERBOSE | re.MULTILINE,
)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security."):  # The fault is the client's, so a traceback is noise.
            record.exc_info = None
            record.msg = record.msg.replace("to ALLOWED_HOSTS", "to EVENTSITE_ALLOWED_HOSTS")
        line = super().format(record)
        for secret in (settings.OPENAI_API_KEY, settings.METRICS_TOKEN):
            if len(secret) >= 8:  # A local model server's key may be a word such as "none".
                line = line.replace(secret, HIDDEN)
        return PRIVATE.sub(HIDDEN, line)


def is_a_fault(record: logging.LogRecord) -> bool:
    """Django logs every 503 as an error, but ours are deliberate: not ready yet."""
    return getattr(record, "status_code", None) != 503

"""What a flow's conversations have collected."""

import codecs
from collections.abc import Iterator

import orjson
from django.db.models import Count, Func, QuerySet, TextField
from django.db.models.fields.json import KT, KeyTransform
from django.utils import timezone

from chat.models import Conversation
from eventsite.lib.downloads import csv_lines, csv_text

OWN_COLUMNS = ["conversation", "state", "started", "last active"]
BATCH = 500


def conversations_by_state(name: str) -> dict[str, int]:
    return dict(_opened(name).values_list(KT("state__state")).annotate(count=Count("*")))


def data_as_csv(name: str) -> Iterator[bytes]:
    """A row for each conversation, and a column for each key that any has in its `data`."""
    keys_in_data = Func(KeyTransform("data", "state"), function="jsonb_object_keys", output_field=TextField())
    keys = sorted(_opened(name).values_list(keys_in_data, flat=True).distinct())
    header = [*OWN_COLUMNS, *(f"data.{key}" if key in OWN_COLUMNS else csv_text(key) for key in keys)]
    yield codecs.BOM_UTF8 + csv_lines([header])

    rows = []
    for conversation in _opened(name).order_by("started_at").iterator(BATCH):
        times = [
            f"{timezone.localtime(at):%Y-%m-%d %H:%M:%S}" for at in (conversation.started_at, conversation.active_at)
        ]
        answers = [_cell(conversation.state["data"].get(key)) for key in keys]
        rows.append([conversation.id, csv_text(conversation.state["state"]), *times, *answers])
        if len(rows) == BATCH:
            yield csv_lines(rows)
            rows.clear()
    yield csv_lines(rows)


def _opened(name: str) -> QuerySet[Conversation]:
    return Conversation.objects.filter(agent=name, state__has_key="state")


def _cell(value: object) -> str:
    return "" if value is None else csv_text(value) if isinstance(value, str) else orjson.dumps(value).decode()

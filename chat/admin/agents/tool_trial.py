"""Run a REST tool as a model would, and show each step."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import orjson
from asgiref.sync import async_to_sync
from django import forms
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from chat.core.context import Context
from chat.core.frames import Frame
from chat.core.messages import ToolCall
from chat.core.tool import Arguments
from chat.models.rest import Parameter, RestTool
from chat.tools.calls import check_calls
from chat.tools.rest.call import Call, decoded, status_of
from chat.tools.rest.endpoint import read_value
from chat.tools.rest.source import Source
from chat.tools.rest.styles import as_text
from chat.tools.rest.tool import rest_tool
from eventsite.lib.http import base_url
from eventsite.lib.logs import HIDDEN

MAX_SHOWN_LENGTH = 20_000
MAX_SHOWN_CALLS = 4


class ArgumentsForm(forms.Form):
    """It checks nothing, so that the page can show what a model is told of a bad call."""

    def __init__(self, tool: RestTool, data: QueryDict | None) -> None:
        super().__init__(data, prefix="argument", label_suffix="")
        endpoint = Source(tool).endpoint
        self.parameters = endpoint.open
        self.schema = _pretty(endpoint.schema)
        for name, parameter in self.parameters.items():
            label = f"{name} *" if name in endpoint.schema["required"] else name
            self.fields[name] = forms.CharField(
                label=label, help_text=parameter.description, required=False, widget=_widget(parameter)
            )

    def arguments(self) -> Arguments:
        return {name: read_value(self.parameters[name], typed) for name, typed in self.cleaned_data.items() if typed}


def try_tool(stored: RestTool, arguments: Arguments, request: HttpRequest) -> dict[str, Any]:
    calls: list[Call] = []
    [call] = check_calls([ToolCall.of_our_own(stored.name, arguments)], {stored.name: rest_tool(stored, calls)})
    outcome = async_to_sync(call.run)(Context(timezone.localtime(), base_url(request)))
    return {
        "calls": list(map(_describe, calls[:MAX_SHOWN_CALLS])),
        "more_calls": len(calls[MAX_SHOWN_CALLS:]),
        "result": _pretty(outcome.result),
        "result_bytes": len(orjson.dumps(outcome.result)),
        "cards": [card for frame in outcome.frames for card in _cards_in(frame)],
    }


def _widget(parameter: Parameter) -> forms.Widget:
    values = [True, False] if parameter.type == Parameter.Type.BOOLEAN else parameter.schema().get("enum")
    if values:
        return forms.Select(choices=[(text, text) for text in ["", *map(as_text, values)]])
    return forms.TextInput({"placeholder": "" if parameter.type == "string" else parameter.get_type_display()})


def _describe(call: Call) -> dict[str, Any]:
    headers = call.request.headers | dict.fromkeys(call.credentials.headers, HIDDEN)
    lines = [f"{call.request.method} {call.url}", *(f"{name}: {value}" for name, value in headers.items())]
    request = "\n".join([*lines, "", (call.request.body or b"").decode()]).strip()
    described: dict[str, Any] = {"request": call.credentials.hide_in_text(request)}
    if call.response is None:
        return described
    reply = decoded(call.response)[1]
    with suppress(ValueError, TypeError):
        reply = _pretty(orjson.loads(reply))
    reply = call.credentials.hide_in_text(reply)
    return described | {
        "status": status_of(call.response),
        "milliseconds": round(call.seconds * 1000),
        "bytes": len(call.response.body),
        "reply": reply if len(reply) <= MAX_SHOWN_LENGTH else reply[:MAX_SHOWN_LENGTH] + "\n…",
    }


def _cards_in(frame: Frame) -> Sequence[object]:
    return frame["cards"] if frame["type"] == "cards" else frame["events"] if frame["type"] == "events" else []


def _pretty(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_INDENT_2).decode()

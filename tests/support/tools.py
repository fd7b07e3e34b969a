"""Make and call tools in this process."""

from datetime import UTC, datetime

import pytest
from asgiref.sync import async_to_sync

from chat.core.context import Context
from chat.core.messages import ToolCall
from chat.models.rest import RestApi
from chat.tools.calls import check_calls
from chat.tools.rest.paths import complete_parameters
from chat.tools.rest.tool import rest_tool
from tests.support.rest_api import RestServer

CONTEXT = Context(datetime(2030, 3, 5, 9, 30, tzinfo=UTC), "http://events.test")


@pytest.fixture
def server(settings):
    settings.PRIVATE_HOSTS_ALLOWED = ["127.0.0.1"]
    with RestServer() as server:
        yield server


@pytest.fixture
def api(db, server):
    return RestApi.objects.create(name="Library", base_url=server.url)


def make_tool(api, path="/books", *parameters, **fields):
    tool = api.tools.create(name=f"tool_{api.tools.count()}", description="Finds books.", path=path, **fields)
    for parameter in parameters:
        tool.parameters.create(**parameter)
    complete_parameters(tool)
    return tool


def call(tool, /, **arguments):
    """Check and run a call as a turn does."""
    [checked] = check_calls([ToolCall.of_our_own(tool.name, arguments)], {tool.name: tool})
    return async_to_sync(checked.run)(CONTEXT)


def use(stored, /, **arguments):
    return call(rest_tool(stored), **arguments)

import asyncio
import threading
from datetime import date
from typing import Annotated, Literal

import pytest
from django.db import connection
from pydantic import Field

from chat.agents import Context, ToolError, as_tool
from tests.support.tools import CONTEXT, call


def tides(
    port: Annotated[str, Field(description="A harbour.")], day: date, context: Context, json: Literal["m", "ft"] = "m"
):
    """High water."""
    if port == "Leeds":
        raise ToolError("Leeds has no tides.")
    if port == "Hull":
        raise RuntimeError("The password is swordfish.")
    return {"days_ahead": (day - context.now.date()).days, "unit": json, "chart": "https://tides.test/" + port}


def test_a_function_describes_itself():
    offered = as_tool(tides).as_offered()["function"]
    assert (offered["name"], offered["description"]) == ("tides", "High water.")
    assert offered["parameters"]["required"] == ["port", "day"]
    assert offered["parameters"]["properties"] == {
        "port": {"type": "string", "description": "A harbour."},
        "day": {"type": "string", "format": "date"},
        "json": {"type": "string", "enum": ["m", "ft"], "default": "m"},
    }


def test_it_gets_typed_values_and_the_page_gets_its_links():
    result, frames = call(as_tool(tides), port="Dover", day="2030-03-07")
    assert result == {"days_ahead": 2, "unit": "m", "chart": "https://tides.test/Dover"}
    assert frames == [{"type": "links", "urls": ["https://tides.test/Dover"]}]


@pytest.mark.parametrize(
    ("port", "day", "fault"),
    [
        ("Dover", "soon", "day: Input should be a valid date"),
        ("Leeds", "2030-03-07", "Leeds has no tides."),
        ("Hull", "2030-03-07", "tides failed."),
        ("x" * 30_000, "2030-03-07", "The result is too large."),
    ],
    ids=range(4),
)
def test_faults_go_back_to_the_model(port, day, fault):
    assert call(as_tool(tides), port=port, day=day).result["error"].startswith(fault)


def test_a_function_needs_a_docstring_and_types():
    def silent(city: str): ...

    def untyped(city):
        """Does nothing."""

    with pytest.raises(ValueError, match="needs a docstring"):
        as_tool(silent)
    with pytest.raises(ValueError, match="needs a name and a type"):
        as_tool(untyped)


def test_a_tool_that_hangs_is_given_up():
    cancelled = threading.Event()

    async def hang():
        """Never returns."""
        try:
            await asyncio.Future()
        finally:
            cancelled.set()

    assert call(as_tool(hang, timeout=0.3)).result == {"error": "hang took longer than 0.3 seconds."}
    assert cancelled.wait(30)


async def test_forty_calls_that_block_run_together_and_outside_the_connection_pool():
    everyone = threading.Barrier(40, timeout=30)

    def meet():
        """Returns once all have come."""
        everyone.wait()
        return connection.pool is None

    tool = as_tool(meet)
    outcomes = await asyncio.gather(*(tool.run({}, CONTEXT) for _call in range(40)))
    assert [outcome.result for outcome in outcomes] == [True] * 40


async def test_an_async_function_that_blocks_leaves_the_loop_free():
    entered, released = threading.Event(), threading.Event()

    async def block():
        """Waits the wrong way."""
        entered.set()
        return released.wait(10)

    running = asyncio.ensure_future(as_tool(block).run({}, CONTEXT))
    await asyncio.to_thread(entered.wait)
    released.set()
    assert (await running).result is True

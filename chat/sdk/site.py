"""What a flow can ask of the site."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import Any, Literal, Protocol

Service = Literal["llm", "search"]


class SiteError(Exception):
    """The site could not do as asked: a bad parameter, an unknown connection, a model that failed."""


class Site(Protocol):
    """The `sdk` that events and conditions are given. It is good for one turn."""

    def request(self, service: Service, arguments: dict[str, Any]) -> AsyncGenerator[Any]: ...


def llm_request(
    sdk: Site,
    messages: str | Sequence[dict[str, Any]],
    *,
    prompt: str = "",
    connection: str = "",
    temperature: float | None = None,
    top_p: float | None = None,
    max_tokens: int | None = None,
) -> AsyncGenerator[str]:
    """Stream a reply's text from the site's model connection of that name, or from its default one."""
    conversation = [{"role": "user", "content": messages}] if isinstance(messages, str) else list(messages)
    arguments = {
        "messages": [{"role": "system", "content": prompt}, *conversation] if prompt else conversation,
        "connection": connection,
        "temperature": temperature,
        "top_p": top_p,
        "max_tokens": max_tokens,
    }
    return sdk.request("llm", arguments)


async def search_events(sdk: Site, **parameters: Any) -> dict[str, Any]:
    """Search with the REST API's parameters. The result has `total` and `events`, and no near misses."""
    async with aclosing(sdk.request("search", parameters)) as results:
        [result] = [result async for result in results]
    return dict(result)

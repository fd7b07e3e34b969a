import asyncio
from collections.abc import Awaitable, Callable
from functools import cache

from django.http import HttpRequest, HttpResponse

from chat.socket.admission import is_from_a_welcome_page
from events.api.endpoint import guarded
from events.api.errors import ApiError
from eventsite.lib.lean import lean_query
from eventsite.lib.threads import in_database_thread


@cache
def _responder() -> Callable[[HttpRequest], Awaitable[HttpResponse]]:
    """The SDK takes half a second and 20 MB to import, which only a worker that is asked for it should pay."""
    from chat.api.mcp.server import respond

    return respond


async def _answer(request: HttpRequest) -> HttpResponse:
    if "Origin" in request.headers and not await in_database_thread(is_from_a_welcome_page)(request):
        raise ApiError(403, "Pages of this origin may not use the site's tools.", "Origin")
    respond = _responder() if _responder.cache_info().currsize else await asyncio.to_thread(_responder)
    return await respond(request)


mcp = lean_query(guarded(_answer, ["POST"]))

"""The application that each web worker serves."""

import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eventsite.settings")
django_application = get_asgi_application()  # Sets Django up, which the imports below need.

from channels.routing import URLRouter  # noqa: E402
from django.urls import re_path  # noqa: E402

from chat.socket.routes import websocket_urlpatterns  # noqa: E402
from eventsite.lib.addresses import apply_forwarded_headers  # noqa: E402
from eventsite.lib.lean import LeanRoute  # noqa: E402
from eventsite.lib.metrics import measured  # noqa: E402
from eventsite.server.static_files import with_static_files  # noqa: E402


async def refuse_socket(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


http_application = with_static_files(LeanRoute(django_application))
websocket_application = URLRouter([*websocket_urlpatterns, re_path("", refuse_socket)])  # type: ignore[arg-type]


@measured
async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    scope["root_path"] = ""  # Daphne lets any client set this with a header.
    apply_forwarded_headers(scope)
    await (http_application if scope["type"] == "http" else websocket_application)(scope, receive, send)

"""Why a model gave no answer, in words that say what to change."""

import re
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from chat.llm import Model, ModelError


def diagnosis(error: ModelError, model: Model) -> str:
    """Our reading, and then the cause as it was reported."""
    facts = {
        "server": urlsplit(model.base_url).netloc,
        "with_v1": f"{model.base_url.rstrip('/')}/v1",
        "model": model.name,
        "seconds": settings.MODEL_TIMEOUT_SECONDS,
    }
    reading = _of_status(error.status, str(error), model) if error.status else _of_fault(error, model)
    return f"{reading % facts} {error}".strip()


def _of_fault(error: ModelError, model: Model) -> str:
    if error.fault == "not_a_stream":
        return _wrong_address(model)
    return {
        "refused": _("Nothing is listening at %(server)s. Check the port, and that the model's server is running."),
        "unknown_host": _("There is no server called %(server)s. Check the address."),
        "tls": _("The certificate of %(server)s is not trusted, or its address should begin with http://."),
        "timeout": _("Nothing came for %(seconds)s seconds. A slow model needs a higher EVENTSITE_MODEL_TIMEOUT."),
        "dropped": _("The server at %(server)s hung up early."),
        "context": _("Its context is too small. Raise it on the model's server, and in the connection."),
    }.get(error.fault or "", "")


def _of_status(status: int, cause: str, model: Model) -> str:
    def says(pattern: str) -> bool:
        return bool(re.search(pattern, cause, re.IGNORECASE))

    if status == 401 or says("api.key.(not.|in)valid"):
        return _("The server refused the key.") if model.api_key else _("The server wants a key.")
    if status == 402 or says("insufficient_quota"):
        return _("The account has no credit left.")
    if model.api_in_use == "chat" and says("/responses"):
        return _("This model needs the Responses API. Choose it for the connection.")
    if says("(does not|doesn't) support tools|--jinja|enable-auto-tool-choice"):
        return _("This model, or the way in which its server was started, does not allow tools.")
    if says(
        r"(model|deployment)\b.{0,220}(not found|not exist)|(model|deployment).?not.?found|(invalid|unknown) model"
    ):
        return _("The server has no model called %(model)s, or none for this key.")
    if says("context.(length|size|window)"):
        return _("The request was too long for the model. Give the connection its context size.")
    if status in (404, 405):
        return _wrong_address(model)
    if status >= 500:
        return _("The server has a fault of its own.")
    if status < 400:
        return _("The address leads on to another. Enter that one.")
    return {
        403: _("This key may not use the model."),
        429: _("The provider is limiting this key's requests. Try again in a minute."),
    }.get(status, _("The server refused the request."))


def _wrong_address(model: Model) -> str:
    path = urlsplit(model.base_url).path.rstrip("/")
    if path.endswith(("/completions", "/responses")):
        return _("The address is too long: end it before /chat/completions or /responses.")
    if not re.search(r"/v\d", path):
        return _("The address seems to lack /v1 at its end. Try %(with_v1)s.")
    if model.api_in_use == "responses":
        return _("There is no Responses API at this address. Check it, or choose Chat Completions.")
    return _("There is no model's API at this address.")

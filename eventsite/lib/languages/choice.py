"""Which language a request is answered in."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation.trans_real import parse_accept_lang_header

from eventsite.lib.lean import is_lean

PARAMETER = "lang"  # `language` is a search's, and means the event's.


def fixed_language(request: HttpRequest) -> str:
    """The one that the address asks for, if the site has it."""
    return _first_supported([request.GET.get(PARAMETER, "").lower().replace("_", "-")])


def visitors_language(request: HttpRequest) -> str:
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    tags = [tag for tag, quality in accepted if quality]
    return fixed_language(request) or _first_supported(tags) or settings.LANGUAGE_CODE


def _first_supported(tags: list[str]) -> str:
    for tag in tags:
        with suppress(LookupError):
            return translation.get_supported_language_variant(tag)
    return ""


class LanguageMiddleware(MiddlewareMixin):
    """Visitors get their language. Staff and programs get English, since only some of their words are translated."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith("/api/") or is_lean(request.path):
            language = settings.LANGUAGE_CODE
        else:
            language = visitors_language(request)
        # British English is kept, for its dates.
        if request.path.startswith("/admin/") and not language.startswith("en"):
            language = settings.LANGUAGE_CODE
        translation.activate(language)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        patch_vary_headers(response, ["Accept-Language"])
        response.setdefault("Content-Language", translation.get_language() or settings.LANGUAGE_CODE)
        translation.deactivate()
        return response

"""Style sheets inside the page, which saves a phone a round trip before it can paint anything."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from events.pages.theme import style_sheet
from eventsite.lib.middleware import allow_style

register = template.Library()


@register.simple_tag(takes_context=True)
def styles(context: template.Context, *names: str, media: str = "all") -> SafeString:
    """The page for a server error has no request to tell the security policy of, so it gets links."""
    if "request" not in context:
        links = ((static(name), media) for name in names)
        return format_html_join("", '<link rel="stylesheet" href="{}" media="{}">', links)
    return _element(context, "".join(map(_read.__wrapped__ if settings.DEBUG else _read, names)), media)


@register.simple_tag(takes_context=True)
def theme(context: template.Context, colour: str) -> SafeString:
    return _element(context, style_sheet(colour)) if "request" in context else SafeString()


def _element(context: template.Context, css: str, media: str = "all") -> SafeString:
    allow_style(context["request"], b64encode(sha256(css.encode()).digest()).decode())
    return format_html('<style media="{}">{}</style>', media, SafeString(css))


@cache
def _read(name: str) -> str:
    return Path(str(finders.find(name))).read_text("utf-8")

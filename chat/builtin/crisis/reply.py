import logging

from django.conf import settings
from django.db import DatabaseError
from django.utils.translation import get_language

from chat.builtin.crisis.detection import Crisis, find
from chat.core import frames
from chat.core.agent import Exchange
from chat.core.frames import Frame
from chat.core.markdown import PARAGRAPH
from chat.core.messages import Reply
from chat.tools.links import links_in
from eventsite.models import SiteSettings

logger = logging.getLogger(__name__)


def step_in(exchange: Exchange) -> list[Frame]:
    """The whole turn if someone may be in danger, and otherwise nothing. Call it in a database thread."""
    said = "\n".join(message["content"] or "" for message in exchange.messages if message["role"] == "user")
    if not (crisis := find(said, get_language() or "")):
        return []
    text = reply_to(crisis)
    exchange.messages.append(Reply(text).as_message())
    return [frames.notice("crisis", crisis.book.notice), *links_in(text), frames.token(text)]


def reply_to(crisis: Crisis) -> str:
    """The site's own text is taken to be in the site's language. Someone who wrote in another gets ours first."""
    own = _sites_own_text()
    is_enough = own and crisis.book.code == settings.LANGUAGE_CODE.partition("-")[0]
    return own if is_enough else PARAGRAPH.join(filter(None, [crisis.book.reply, own]))


def _sites_own_text() -> str:
    try:
        return SiteSettings.load().crisis_text.strip()
    except DatabaseError:
        logger.exception("The site's own reply in a crisis could not be read.")
        return ""

"""How a message was read, for staff and for whoever adds a language."""

from collections.abc import Iterator

import orjson
from django.utils.translation import gettext as _

from chat.builtin.assistant import Assistant
from chat.core.context import Context

LABELS_SHOWN = 3


def explain(text: str, context: Context) -> dict[str, str]:
    """Labelled lines about a conversation's first message. Like `decide` it blocks, and it may raise IndexNotReady."""
    return {label: value for label, value in _lines(Assistant([{"role": "user", "content": text}], context)) if value}


def _lines(assistant: Assistant) -> Iterator[tuple[str, str]]:
    question, decision = assistant.question, assistant.act()
    request = question.request
    yield _("Language"), _("another one") if request.is_foreign else request.language.locale.english_name or ""
    yield _("Words"), "; ".join(f"“{words}”: {role}" for words, role in request.parts)
    nearest = sorted(question.likeness.items(), key=lambda pair: -pair[1])[:LABELS_SHOWN]
    yield _("Nearest examples"), ", ".join(f"{label} {cosine:.2f}" for label, cosine in nearest)
    yield _("Nearest answers"), "; ".join(f"“{each.question}” {each.score:.2f}" for each in question.matches.ranked)
    yield _("Read as"), question.route
    if question.route == "fact" and question.card:
        yield _("Event"), f"{question.card['title']}: {', '.join(question.facts)}"
    elif decision.call:
        yield _("Search"), orjson.dumps(decision.call.parsed_arguments()).decode()
        yield _("Ignored"), ", ".join(decision.ignored)
        yield _("Head start"), _("yes") if decision.sure else _("no")
    yield _("Reply"), decision.text

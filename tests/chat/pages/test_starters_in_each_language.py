"""A starter is an example of what may be typed, so the assistant must read it as it is meant."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone, translation

from chat import builtin
from chat.builtin.assistant import Assistant
from chat.builtin.languages import LANGUAGES
from chat.core.context import Context, primary_language
from chat.pages import starters
from events.search import SearchQuery
from tests.support.factories import make_event

pytestmark = pytest.mark.django_db

SPOKEN = [code for code, _name in settings.LANGUAGES if primary_language(code) in LANGUAGES.keys() - {"en"}]


def readings(code):
    context = Context(timezone.localtime(), "http://testserver", language=primary_language(code))
    with translation.override(code):
        offered = starters.starters(SearchQuery())
    for starter in offered:
        messages = [{"role": "user", "content": starter.question}]
        assert Assistant(messages, context).question.request.language.code == context.language, starter.question
        decision = builtin.decide(messages, context)
        yield starter.question, (decision.call and decision.call.parsed_arguments(), list(decision.ignored))


@pytest.mark.parametrize("code", SPOKEN)
def test_each_starter_is_read_as_the_english_one_is(reindex, monkeypatch, code):
    monkeypatch.setattr(starters, "STARTER_COUNT", 99)
    sunday = timezone.localdate() + timedelta(days=6 - timezone.localdate().weekday())
    make_event("Quartet", start=sunday, tags=["Jazz"], city="Leeds", country="GB", price="free")
    make_event("Winter Gala", start="2090-01-01", attendance="online", featured=True)
    reindex()

    english, translated = dict(readings("en")), dict(readings(code))

    assert len(english) == 7
    assert translated == dict(zip(translated, english.values(), strict=True))

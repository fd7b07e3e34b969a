"""What an event's own description says about a question that no field answers."""

import re

from chat.builtin.languages import ENGLISH
from chat.builtin.languages.kinds import terms_of
from chat.builtin.languages.words import keys_of
from chat.builtin.reading.request import Request
from chat.core.context import Context
from events.domain.details import details

SHORTEST_WORD = 3
LONGEST_PASSAGE = 400
LONGEST_DESCRIPTION = 4000
# "Who is hosting?" has a telling word, but "what time?" has none.
FACTS_OFTEN_IN_PROSE = frozenset(["organiser", "access", "age"])

_SENTENCES = re.compile(r"(?<=[.!?。])\s+|\n+")
_ENDINGS = re.compile(r"(?<=...)(?:ing|ed|e)$")


def passage_for(request: Request, event_id: int, context: Context) -> str:
    """The sentence that has most of the question's words, if one has. Words of the title prove nothing."""
    if "about" in request.facts:
        return ""
    words = [*request.keywords, *request.story] or [topic.text for topic in request.topics]
    if FACTS_OFTEN_IN_PROSE.intersection(request.facts):
        words += [text for text, role in request.parts if role in ("question", "access")]
    keys = keys_of(" ".join(words))
    asked = _stems(" ".join(key for key in keys if len(key) >= SHORTEST_WORD and ENGLISH.role_of(key) != "grammar"))
    if not asked or not (event := details(event_id, context.base_url, context.now)):
        return ""
    asked -= _stems(f"{event['title']} {event['venue'] or ''}")
    prose = f"{event['description'][:LONGEST_DESCRIPTION]}\n{event['address']['access_notes'] or ''}"
    best = max(_SENTENCES.split(prose), key=lambda sentence: len(asked & _stems(sentence)))
    is_an_answer = 2 * len(asked & _stems(best)) > len(asked)
    return best[:LONGEST_PASSAGE] + "…" * (len(best) > LONGEST_PASSAGE) if is_an_answer else ""


def _stems(text: str) -> set[str]:
    return {_ENDINGS.sub("", each) for each in terms_of(text)}

"""Whether the assistant understood a message well enough to show its cards before a model has spoken."""

from chat.builtin.catalogue import Catalogue
from chat.builtin.history import History
from chat.builtin.lexicon import LOOSE_NOUNS, term_of
from chat.builtin.reading import read
from chat.builtin.request import Request
from chat.core.context import Context
from events.search import count_word

MAX_KEYWORDS = 3


def is_sure(request: Request, history: History, context: Context, catalogue: Catalogue) -> bool:
    if request.is_doubtful or request.caveats or request.unwanted or request.aspects or request.points_back:
        return False
    if not request.has_conditions or (request.near_me and not context.location):
        return False
    # These leave room for judgement: which days "after 9 pm" or "for Christmas" mean, or how much to forget.
    if (
        request.occasion
        or request.wants_further
        or request.dropped & {"topic", "genre"}
        or (request.states("hours") and not request.states("dates"))
    ):
        return False
    # What the visitor told a model since the last search may hold conditions that this search would lack.
    if len(history.unsearched) > 2 or any(
        read(text, context.now, catalogue, is_follow_up=True).has_conditions for text in history.unsearched
    ):
        return False

    keywords = [topic.text for topic in request.topics if not topic.tag and term_of(topic.text) not in LOOSE_NOUNS]
    lacks_a_tag = any(topic.kind and topic.kind.ambiguous and not topic.tag for topic in request.topics)
    if lacks_a_tag or len(keywords) > MAX_KEYWORDS or not all(map(count_word, keywords)):
        return False
    # "Is Paris safe?" has a place and a keyword, but does not ask for events.
    names_a_kind = any(topic.tag or topic.kind for topic in request.topics)
    return request.wants_events or (not request.is_other_question and (names_a_kind or bool(request.arguments)))

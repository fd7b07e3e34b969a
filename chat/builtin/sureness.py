"""Whether the assistant understood a message well enough to show its cards before a model has spoken."""

from chat.builtin.languages.kinds import KIND_OF_WORD, LOOSE_NOUNS, term_of
from chat.builtin.next_search import Plan
from chat.builtin.reading import Reader
from chat.builtin.routes import Question
from events.search import count_word

MAX_KEYWORDS = 3


def is_sure(question: Question, plan: Plan, reader: Reader) -> bool:
    request, history = question.request, question.history
    if request.is_doubtful or request.is_cut_short or request.is_foreign or request.story or plan.ignored:
        return False
    if (
        not request.has_conditions
        or request.unwanted
        or request.facts
        or {"points_back", "question", "advice"} & request.hints
    ):
        return False
    # These leave room for judgement: what suits a need, which days "after 9 pm" mean, or how much to forget.
    if (
        (
            "about" in plan.arguments
            and not (plan.arguments.get("tags") and term_of(plan.arguments["about"]) in KIND_OF_WORD)
        )
        or request.occasion
        or request.wants_further
        or request.dropped & {"topic", "genre"}
        or (request.states("hours") and not request.states("dates"))
    ):
        return False
    # What the visitor told a model since the last search may hold conditions that this search would lack.
    if len(history.unsearched) > 2 or any(reader.read(text).has_conditions for text in history.unsearched):
        return False

    keywords = [topic.text for topic in request.topics if not topic.tag and term_of(topic.text) not in LOOSE_NOUNS]
    lacks_a_tag = any(topic.kind and topic.kind.ambiguous and not topic.tag for topic in request.topics)
    if lacks_a_tag or len(keywords) > MAX_KEYWORDS or not all(map(count_word, keywords)):
        return False
    # "Is Paris safe?" has a place and a keyword, but does not ask for events.
    is_asked_for = bool({"events", "looking"} & request.hints) or any(topic.is_known for topic in request.topics)
    return is_asked_for or (bool(request.arguments) and "yes_or_no" not in request.hints)

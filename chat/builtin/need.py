"""Whether a message's subject is sought by its tags and words, or by its meaning."""

from chat.builtin.catalogue import Catalogue, ever
from chat.builtin.languages.kinds import mentions
from chat.builtin.reading.request import Arguments, Request, Topic
from chat.builtin.subject import Trial, literal_subject
from events.search import choices_in, count_word, meaning_is_ready
from events.search.query.values import MAX_SEARCH_LENGTH

TITLES_JUDGED = 3

Subject = tuple[Arguments, list[str]]
"""The arguments, and the visitor's words that they do not honour."""


def subject_of(
    topics: list[Topic], request: Request, earlier: Arguments, catalogue: Catalogue, trial: Trial
) -> Subject:
    def literally(topics: list[Topic]) -> Arguments:
        return literal_subject(topics, request.unwanted, catalogue, trial)

    occasion = [Topic(request.occasion)] if request.occasion else []
    stated = [topic for topic in topics if not topic.is_implied]
    if stated and stated != topics and not trial(literally([topic for topic in topics if topic.is_known]))["total"]:
        topics = stated
    # Beside a change to the search before, "that clashes with my dentist" only explains the change.
    story = [] if earlier and (request.has_conditions or "more" in request.hints) else request.story
    is_new = bool(story or occasion or request.title) or not all(topic.is_an_audience for topic in request.topics)
    if "about" in earlier and (not is_new or request.manner == "narrow"):
        added = request.wording if request.keywords else ""
        about = f"{earlier['about']} {added}"[:MAX_SEARCH_LENGTH]
        return literally([topic for topic in topics if topic.tag]) | {"about": about}, []
    if story and not request.topics:
        topics = []

    literal = literally(occasion + topics)
    is_personal = bool(story) or (request.has_background and not earlier and not request.topics)
    if request.title or not (is_personal or request.is_foreign or (request.wording or request.topics)):
        return literal, []
    if not is_personal and not request.is_foreign and _is_plain(literal):
        return literal, []
    if meaning_is_ready():
        return _by_meaning(request, topics, literal, literally([]), trial)

    if request.is_foreign:
        return literally([topic for topic in topics if count_word(topic.text)] or topics), []
    if story and not topics:
        return literal | {"about": " ".join(story)[:MAX_SEARCH_LENGTH]}, []
    if occasion and not trial(literal)["total"]:
        return literally(topics), [*story, occasion[0].text]
    return literally(occasion + [topic for topic in topics if topic.tag or not topic.is_implied]), list(story)


def _is_plain(literal: Arguments) -> bool:
    """Whether it is only tags, or words by which events are named. Meaning would add nothing but doubt."""
    choices = [choice for choice in choices_in(literal["search"]) if not choice[0].startswith("-")]
    if not choices or any(choice[0].startswith('"') for choice in choices):
        return True
    names = [" ".join([row["title"], *row["tags"]]) for row in ever(TITLES_JUDGED, **literal)["events"]]
    return bool(names) and all(any(mentions(name, word) for word in choice) for name in names for choice in choices)


def _by_meaning(request: Request, topics: list[Topic], literal: Arguments, rest: Arguments, trial: Trial) -> Subject:
    """A tag that was named stays a condition, unless no event that has it suits."""
    implied = [topic.text for topic in topics if topic.is_implied and not topic.tag]
    need = rest | {"about": " ".join([request.wording, *implied])[:MAX_SEARCH_LENGTH]}
    tags = {name: literal[name] for name in ("tags", "any_tags") if literal[name]}
    if not tags or trial(need | tags)["total"]:
        return need | tags, []
    if trial(need)["total"]:
        return need, []
    return rest | tags, [*request.keywords, *request.story, *filter(None, [request.occasion])]

"""Whether a message's subject is sought by its tags and words, or by its meaning."""

from chat.builtin.catalogue import Catalogue, ever
from chat.builtin.languages.kinds import KIND_OF_WORD, mentions, term_of
from chat.builtin.reading.request import Arguments, Request, Topic
from chat.builtin.subject import Trial, literal_subject
from events.search import choices_in, count_word, meaning_is_ready
from events.search.query.values import MAX_SEARCH_LENGTH

TITLES_JUDGED = 3
WORDS_AROUND = 3
WORDS_IN_A_NAME_AND_KIND = 3
SUITS_BY_ITSELF = 0.7
COMMON = 3  # A word that so many events have is no stranger.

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
        return _continued(earlier["about"], request, literally([each for each in topics if each.tag]), trial), []
    if story and not request.topics:
        topics = []

    literal = literally(occasion + topics)
    is_personal = bool(story) or (request.has_background and not earlier and not request.topics)
    if request.title or not (is_personal or request.is_foreign or (request.wording or request.topics)):
        return literal, []
    # In a sentence about the visitor, a keyword is seldom the whole wish: "our anniversary is coming up".
    is_told = meaning_is_ready() and _is_a_sentence(request) and any(map(str.islower, request.keywords))
    if not (is_personal or request.is_foreign or is_told) and _is_plain(topics, literal, trial):
        return _with_the_aptest_first(topics, literal, trial), []
    if meaning_is_ready():
        return _by_meaning(request, topics, literal, literally([]), trial)

    if request.is_foreign:
        return literally([topic for topic in topics if count_word(topic.text)] or topics), []
    if story and not topics:
        return literal | {"about": " ".join(story)[:MAX_SEARCH_LENGTH]}, []
    if occasion and not trial(literal)["total"]:
        return literally(topics), [*story, occasion[0].text]
    return literally(occasion + [topic for topic in topics if topic.tag or not topic.is_implied]), list(story)


def _is_a_sentence(request: Request) -> bool:
    return len(request.full_wording.split()) >= len(request.wording.split()) + WORDS_AROUND


def _continued(about: str, request: Request, tags: Arguments, trial: Trial) -> Arguments:
    added = request.wording if any(not (topic.tag or topic.is_implied) for topic in request.topics) else ""
    subject = tags | {"about": f"{about} {added}"[:MAX_SEARCH_LENGTH]}
    only_orders = term_of(subject["about"]) in KIND_OF_WORD and (tags["tags"] or tags["any_tags"])
    return tags if only_orders and (request.unwanted or trial(subject)["total"] < TITLES_JUDGED) else subject


def _with_the_aptest_first(topics: list[Topic], literal: Arguments, trial: Trial) -> Arguments:
    """A tag can be wider than the word that reached it: not all that is tagged Music is a concert."""
    words = [each.text for each in topics if each.tag in literal["tags"] and not each.is_an_audience]
    if len(words) != 1 or term_of(words[0]) in map(term_of, literal["tags"]) or not meaning_is_ready():
        return literal
    subject = literal | {"about": words[0]}
    return subject if trial(subject)["total"] >= TITLES_JUDGED else literal


def _is_plain(topics: list[Topic], literal: Arguments, trial: Trial) -> bool:
    """Whether it is only tags, or words by which events are named. Meaning would add nothing but doubt."""
    choices = [choice for choice in choices_in(literal["search"]) if not choice[0].startswith("-")]
    if any(choice[0].startswith('"') for choice in choices):
        return True
    rows = trial(literal | {"limit": TITLES_JUDGED})["events"]
    if not choices:  # Staff may have filed a class under another tag than Workshops.
        is_reworded = any(each.tag and term_of(each.text) != term_of(each.tag) for each in topics)
        return bool(rows) or not (is_reworded or len(literal["tags"]) > 1)
    names = [" ".join([row["title"], *row["tags"]]) for row in rows or ever(TITLES_JUDGED, **literal)["events"]]
    return bool(names) and all(any(mentions(name, word) for word in choice) for name in names for choice in choices)


def _names_what_is_not_here(request: Request, rest: Arguments, trial: Trial) -> bool:
    """Any concert is near in meaning to "Adele concert", so the name must find something by itself."""
    is_of_a_kind = any(topic.is_known and not topic.is_an_audience for topic in request.topics)
    words = " ".join(request.keywords)[:MAX_SEARCH_LENGTH]
    if request.story or not (is_of_a_kind and words) or len(request.wording.split()) > WORDS_IN_A_NAME_AND_KIND:
        return False
    if min(map(count_word, request.keywords)) >= COMMON or trial(rest | {"search": words})["total"]:
        return False
    if words.istitle() and request.language.capitals_mark_names and not any(map(count_word, request.keywords)):
        return True
    found = trial(rest | {"about": words})
    return not found["total"] or found["about"]["confidence"] < SUITS_BY_ITSELF


def _by_meaning(request: Request, topics: list[Topic], literal: Arguments, rest: Arguments, trial: Trial) -> Subject:
    """A tag that was named stays a condition, unless no event that has it suits. A story that none suits is ignored."""
    implied = [topic.text for topic in topics if topic.is_implied and not topic.tag]
    wording = request.wording or " ".join(topic.text for topic in topics if topic.text not in implied)
    need = rest | {"about": " ".join([wording, *implied])[:MAX_SEARCH_LENGTH]}
    tags = {name: literal[name] for name in ("tags", "any_tags") if literal[name]}
    # "When is X playing?" is near to any concert, although X is not.
    in_full = [need | {"about": request.full_wording}] if request.wording and not (implied or request.facts) else []
    if in_full and _is_a_sentence(request):
        need, in_full = in_full[0], [need]
    wish = [need | {"about": request.wish}] if request.wish and not implied else []
    if _names_what_is_not_here(request, rest, trial):
        return (
            (rest | tags, request.keywords)
            if tags
            else (rest | {"about": " ".join(request.keywords)[:MAX_SEARCH_LENGTH]}, [])
        )
    for subject in [need | tags, need, *in_full, *wish]:
        if trial(subject)["total"]:
            return subject, []
    if not tags and (request.topics or request.occasion or not request.has_filters):
        return need, []
    unmet = [*request.keywords, *request.story, *filter(None, [request.occasion])] or [wording]
    return rest | tags, [words for words in unmet if words not in request.reasons]

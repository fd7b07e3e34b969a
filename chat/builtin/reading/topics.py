"""Finds what the events should be about, among the words that no other reader took."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from chat.builtin.catalogue import Catalogue, is_in_a_title
from chat.builtin.languages import ENGLISH
from chat.builtin.languages.kinds import KIND_OF_TAG, KIND_OF_WORD, KINDS, LOOSE_NOUNS, term, term_of
from chat.builtin.reading.request import Conjunction, Request, Topic
from chat.builtin.reading.sentence import CLAUSE_ENDS, SENTENCE_ENDS, TAKEN, Sentence
from events.search import count_word
from events.search.query.values import MAX_SEARCH_LENGTH

LONGEST_TAG = 5
MAX_TOPICS = 12
MAX_WORD_LENGTH = 40
SHORT_MESSAGE = 6
TEENS = range(13, 18)

_OFTEN_MISSPELT = ["interesting", "activities", "something", "anything", "happening", "events", "please", "preferably"]
_LEAD_INS = ("in", "on", "at", "near", "for", "the", "not", "this")
_WORDING = ("topic", "story", "occasion")
_EXPLAINED = ("price", "attendance", "language", "time")


def read_topics(sentence: Sentence, request: Request, catalogue: Catalogue, *, is_follow_up: bool) -> None:
    for index, word in enumerate(sentence.words):
        is_long = len(word.key) > 5 and sentence.is_content(index)
        if is_long and extractOne(word.key, _OFTEN_MISSPELT, scorer=OSA.distance, score_cutoff=1):
            sentence.respell(index, word.key, "filler")
            request.hints.add("events")

    latest_end = 0
    for run in _runs(list(_candidates(sentence, catalogue))):
        span = range(run[0][0].start, run[-1][0].stop)
        topics = [topic for _, topic in run]
        is_known = any(topic.is_known for topic in topics)
        is_listed = sentence.taken_as(span.start - 2) == "unwanted" and sentence.key(span.start - 1) in ("or", "and")
        if (sentence.is_negated(span) or is_listed) and (is_known or _is_a_thing_to_avoid(sentence, span)):
            request.unwanted += topics
            sentence.take(span, "unwanted")
        elif sentence.is_negated(span) and any(sentence.is_hinted("want", span.start - back) for back in (1, 2)):
            request.ignored.append(sentence.text(span))  # A search by meaning would find the very thing.
            sentence.take(span, "ignored")
        elif not is_known and (sentence.is_negated(span) or not _is_wanted(sentence, span, is_follow_up)):
            request.story.append(sentence.text(span))
            if _explains_a_condition(sentence, span):
                request.reasons.append(sentence.text(span))
            sentence.take(span, "story")
        else:
            _add(request, topics, [sentence.key(index) for index in range(latest_end, span.start)])
            latest_end = span.stop
            sentence.take(span, "topic")
    request.has_background = any(sentence.role(index) == "background" for index in sentence.places)
    request.wording = request.text[:MAX_SEARCH_LENGTH] if request.is_foreign else _wording(sentence)
    request.full_wording = _without_conditions(sentence, sentence.places)
    request.wish = _wish(sentence)
    _read_audience(request, catalogue)
    request.ignored += [topic.text for topic in request.topics[MAX_TOPICS:] + request.unwanted[MAX_TOPICS:]][
        :MAX_TOPICS
    ]
    del request.topics[MAX_TOPICS:], request.unwanted[MAX_TOPICS:]


def topic_named(text: str, keys: str, catalogue: Catalogue) -> Topic | None:
    """The tag or kind that a phrase means. Its `keys` are English if the language's table has it."""
    kind = KIND_OF_WORD.get(term(keys))
    if tag := catalogue.tags.get(term_of(text)) or catalogue.tags.get(term(keys)):
        return Topic(text if term_of(text) == term(keys) else keys, tag, KIND_OF_TAG.get(term(keys)))
    return Topic(text if term_of(text) == term(keys) else keys, catalogue.tag_for(kind), kind) if kind else None


def _read_audience(request: Request, catalogue: Catalogue) -> None:
    """Few events state their ages, so a child's age also asks for events meant for children."""
    arguments = request.arguments
    youngest = min(arguments.get("ages") or [arguments.get("age", TEENS.stop)])
    if youngest < TEENS.stop and not any(topic.is_an_audience for topic in request.topics):
        kind = KINDS["teen" if youngest in TEENS else "child"]
        if not request.topics or youngest not in TEENS:
            request.topics.append(Topic(kind.words[0], catalogue.tag_for(kind), kind, is_implied=True))
    for topic in request.topics:
        if topic.kind and topic.kind.age and not topic.tag and not request.states("age"):
            arguments["age"] = topic.kind.age


def _wording(sentence: Sentence) -> str:
    """From the first word that says what is wanted to the last, without the conditions between them."""
    telling = [at for at in sentence.places if sentence.taken_as(at) in _WORDING or sentence.role(at) == "background"]
    if not telling:
        return ""
    start = telling[0]
    if sentence.is_negated(range(start, start + 1)):
        start = max(at for at in range(start) if sentence.key(at) == "not")
    return _without_conditions(sentence, range(start, telling[-1] + 1))


def _wish(sentence: Sentence) -> str:
    telling = [at for at in sentence.places if sentence.taken_as(at) in _WORDING]
    clauses = list(dict.fromkeys(sentence.clause_around(range(at, at + 1)) for at in telling))
    wishes = [
        clause
        for clause in clauses
        if any(sentence.is_hinted(hint, at) for at in clause for hint in ("want", "looking"))
    ]
    return _without_conditions(sentence, wishes[-1]) if wishes and len(clauses) > 1 else ""


def _without_conditions(sentence: Sentence, span: range) -> str:
    kept = groupby(span, lambda at: sentence.taken_as(at) in (None, "question", *_WORDING))
    runs = [list(run) for is_kept, run in kept if is_kept]
    for run in runs:  # The "in" that led up to a place.
        while run and run[-1] != span[-1] and sentence.key(run[-1]) in _LEAD_INS:
            run.pop()
    text = " ".join(sentence.text(range(run[0], run[-1] + 1)) for run in runs if run)
    return text.replace(" ,", ",")[:MAX_SEARCH_LENGTH]


def _candidates(sentence: Sentence, catalogue: Catalogue) -> Iterator[tuple[range, Topic]]:
    start = 0
    while start < len(sentence):
        span = range(start, start + 1)
        text, keys = sentence.text(span), sentence.keys(span)
        if named := _named_at(sentence, start, catalogue):
            span = named[0]
            yield named
        elif keys == '"':
            yield span, Topic('"{}"'.format(text[1:-1][:MAX_WORD_LENGTH].replace('"', "")))
        elif _is_keyword(sentence, start):
            is_translated = keys.isascii() and term_of(text) != term(keys)
            yield span, Topic((keys if is_translated else text)[:MAX_WORD_LENGTH])
        start = span.stop


def _is_keyword(sentence: Sentence, index: int) -> bool:
    key = sentence.key(index)
    if sentence.is_content(index):
        return not key.isdigit() or sentence.is_content(index - 1)
    if not key.isalpha() or sentence.language is not ENGLISH:
        return False
    if sentence.role(index) == "grammar" or sentence.is_hinted("events", index):
        return sentence.words[index].text in ("IT", "R") and not sentence.is_shouted
    # Any word can be a topic where only a topic can stand: "events about travel", "Go meetups".
    is_a_name = sentence.is_capitalised(index) or key in KIND_OF_WORD
    is_before_a_kind = term(sentence.key(index + 1)) in ("event", "conference", "meetup", "workshop", "talk")
    is_a_subject = sentence.key(index - 1) == "about" and sentence.is_hinted("events", index - 2)
    if key == "show":
        return sentence.is_content(index - 1) or sentence.key(index - 1) == "a"
    return (is_a_subject and not sentence.is_content(index + 1)) or (is_a_name and is_before_a_kind)


def _named_at(sentence: Sentence, start: int, catalogue: Catalogue) -> tuple[range, Topic] | None:
    for span in sentence.spans_from(start, LONGEST_TAG):
        keys, edges = sentence.keys(span), (sentence.words[start], sentence.words[span.stop - 1])
        if len(span) > 1 and not (
            any(map(sentence.is_content, span)) and all(edge.text[-1].isalnum() for edge in edges)
        ):
            continue
        if not keys[0].isalnum() or not (topic := topic_named(sentence.text(span), keys, catalogue)):
            continue
        after = sentence.key(span.stop)
        if len(span) == 1 and not _is_keyword(sentence, start):
            is_a_tag = term(keys) in catalogue.tags and sentence.is_hinted("events", span.stop)
            if not is_a_tag or sentence.role(start) == "grammar" or sentence.is_hinted("more", start):
                continue
        modifies = sentence.is_content(span.stop) and not topic_named(after, after, catalogue)
        if topic.is_an_ambiguous_genre and modifies and term(after) not in LOOSE_NOUNS:  # Rock climbing.
            return span, Topic(topic.text)
        return span, topic
    return None


def _runs(candidates: list[tuple[range, Topic]]) -> Iterator[list[tuple[range, Topic]]]:
    """Groups those that stand side by side."""
    number, stop, numbers = 0, -1, {}
    for span, _ in candidates:
        number += span.start != stop
        numbers[span], stop = number, span.stop
    return (list(run) for _, run in groupby(candidates, key=lambda each: numbers[each[0]]))


def _explains_a_condition(sentence: Sentence, span: range) -> bool:
    clause = sentence.clause_around(span)
    if sentence.key(clause.stop) == "so":
        clause = sentence.clause_around(range(clause.start, clause.stop + 1))
    return any(sentence.taken_as(index) in _EXPLAINED for index in clause)


def _is_a_thing_to_avoid(sentence: Sentence, span: range) -> bool:
    """True of "not karaoke". "No experience" and "not too loud" describe what is wanted."""
    if sentence.key(span.start - 1) == "too":
        return False
    return is_in_a_title(sentence.text(span)[:MAX_WORD_LENGTH])


def _is_wanted(sentence: Sentence, span: range, is_follow_up: bool) -> bool:
    """Whether words that name no tag are a topic, rather than part of the visitor's story."""
    clause, after = sentence.clause_before(span.start), sentence.key(span.stop)
    lead_in = span.start - 1
    while not sentence.is_hinted("want", lead_in) and lead_in in clause and _leads_to_a_noun(sentence, lead_in):
        lead_in -= 1
    if (
        sentence.is_hinted("events", span.stop)
        or sentence.key(span.start) == '"'
        or sentence.is_hinted("want", lead_in)
    ):
        return True
    if sentence.taken_as(span.start - 2) == "topic" and sentence.key(span.start - 1) in ("and", "or", ","):
        return True
    if any(sentence.is_hinted("speaker", index) for index in clause):
        return sentence.is_capitalised(span.start) and not is_follow_up
    is_brief = len(sentence) <= SHORT_MESSAGE and not (clause and after not in (*CLAUSE_ENDS, TAKEN, "in"))
    if (
        is_follow_up and not clause and after in ("a", "an", "the", "some", "me", "my")
    ):  # An order, such as "Scrap the".
        return False
    return not is_follow_up or is_brief or count_word(sentence.text(span)) > 0


def _leads_to_a_noun(sentence: Sentence, index: int) -> bool:
    is_an_adjective = sentence.role(index) == "filler" and sentence.key(index - 1) not in ("im", "i", "am", "is", "are")
    return is_an_adjective or sentence.key(index) in ("a", "an", "the", "some", "any", "me", "us", "of", "~")


def _add(request: Request, topics: list[Topic], between: list[str]) -> None:
    """A later sentence overrules an earlier one's topic, unless one is a part of the other."""
    if not request.topics:
        request.topics = topics
    elif SENTENCE_ENDS.intersection(between):
        related = [old for old in request.topics if any(old.is_part_of(new) or new.is_part_of(old) for new in topics)]
        related += [old for old in request.topics if old.is_an_audience]
        is_aside = not any(new.is_known for new in topics) and any(old.tag for old in request.topics)
        request.is_doubtful |= len(related) < len(request.topics)
        passed_over = topics if is_aside else [old for old in request.topics if old not in related]
        request.story += [topic.text for topic in passed_over if not topic.is_known]
        if not is_aside:
            request.topics = related + topics
    else:
        links = set(between) - {"a", "an", "the", "some", "any", "maybe", "events", "~"}
        joined_by: Conjunction | None = "or" if "or" in links else "and" if links and links <= {"and", ","} else None
        request.topics += [replace(topics[0], joined_by=joined_by), *topics[1:]]

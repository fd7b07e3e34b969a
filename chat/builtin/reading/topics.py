"""Finds what the events should be about, among the words that no other reader took."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from chat.builtin.catalogue import Catalogue
from chat.builtin.lexicon import (
    DETERMINERS,
    EVENT_WORDS,
    GRAMMAR,
    KIND_OF_TAG,
    KIND_OF_WORD,
    KINDS,
    LOOSE_NOUNS,
    SUBJECTS,
    is_content,
    term,
)
from chat.builtin.request import Conjunction, Request, Topic
from chat.builtin.sentence import CLAUSE_ENDS, TAKEN, Sentence
from events.search import count_word

LONGEST_TAG = 5
MAX_TOPICS = 12
MAX_WORD_LENGTH = 40
SHORT_MESSAGE = 6

# In a statement about the speaker, only what follows one of these is what they want.
_WANTING = re.compile(
    r"\b(?:like|love|enjoy|want|need|prefer|fancy|find|see|watch|hear|attend|try|learn|catch|do|after|into|about"
    r"|(?:look|looking|search|searching|mood|up|events?|something|anything) (?:for|on|with)|(?:interested|interest) in"
    r"|(?:go|going|listen|related|want|like|love|learn|how) to|go|(?:fan|fond) of|keen on"
    r"|(?:can|could) (?:i|we)|is there|are there|involving|by)$"
)
_OFTEN_MISSPELT = ["interesting", "activities", "something", "anything", "happening", "events", "please", "preferably"]
_BEFORE_A_NOUN = DETERMINERS - {"my", "our"}
_NAMED_AS_A_SUBJECT = re.compile(r"\b(?:events?|talks?|conferences?|something|anything) about$")


def read_topics(sentence: Sentence, request: Request, catalogue: Catalogue, *, is_follow_up: bool) -> None:
    for index, word in enumerate(sentence.words):
        if len(word.key) > 5 and (near := extractOne(word.key, _OFTEN_MISSPELT, scorer=OSA.distance, score_cutoff=1)):
            sentence.respell(index, near[0])

    latest_end = 0
    for run in _runs(list(_candidates(sentence, catalogue))):
        span = range(run[0][0].start, run[-1][0].stop)
        topics = [topic for _, topic in run]
        if not any(topic.tag or topic.kind for topic in topics) and not _is_wanted(sentence, span, is_follow_up):
            request.is_doubtful = True
        elif sentence.is_negated(span):
            request.unwanted += topics
        else:
            _add(request, topics, [sentence.key(index) for index in range(latest_end, span.start)])
            latest_end = span.stop
            sentence.take(span, "topic")
    if request.is_for_a_child and not request.topics and (tag := catalogue.tag_for(KINDS["family"])):
        request.topics.append(Topic(tag, tag, KINDS["family"]))
    for topic in list(request.topics):
        if topic.kind and topic.kind.age and not topic.tag:
            request.topics.remove(topic)
            request.arguments.setdefault("age", topic.kind.age)
    if len(request.topics) + len(request.unwanted) > MAX_TOPICS:
        request.caveats.append(f"I used only the first {MAX_TOPICS} keywords.")
        del request.topics[MAX_TOPICS:], request.unwanted[MAX_TOPICS - len(request.topics) :]


def topic_named(text: str, keys: str, catalogue: Catalogue) -> Topic | None:
    """The tag or kind that a phrase means."""
    if tag := catalogue.tags.get(term(keys)):
        return Topic(text, tag, KIND_OF_TAG.get(term(keys)))
    if kind := KIND_OF_WORD.get(term(keys)):
        return Topic(text, catalogue.tag_for(kind), kind)
    return None


def _candidates(sentence: Sentence, catalogue: Catalogue) -> Iterator[tuple[range, Topic]]:
    start = 0
    while start < len(sentence):
        span, text = range(start, start + 1), sentence.words[start].text
        if named := _named_at(sentence, start, catalogue):
            span = named[0]
            yield named
        elif sentence.key(start) == '"':
            yield span, Topic(f'"{text[1:-1][:MAX_WORD_LENGTH]}"')
        elif _is_keyword(sentence, start):
            yield span, Topic(text[:MAX_WORD_LENGTH])
        start = span.stop


def _is_keyword(sentence: Sentence, index: int) -> bool:
    key = sentence.key(index)
    if is_content(key):
        return not key.isdigit() or is_content(sentence.key(index - 1))
    if not key.isalpha() or key in GRAMMAR or key in DETERMINERS or key in EVENT_WORDS:
        return sentence.words[index].text in ("IT", "R") and key != TAKEN and not sentence.is_shouted
    # Any word can be a topic where only a topic can stand: "events about travel", "Go meetups".
    after = sentence.key(index + 1)
    is_a_name = (sentence.is_capitalised(index) and not sentence.is_shouted) or key in KIND_OF_WORD
    is_before_a_kind = term(after) in ("event", "conference", "meetup", "workshop", "talk")
    return bool(_NAMED_AS_A_SUBJECT.search(sentence.before(index))) or (is_a_name and is_before_a_kind)


def _named_at(sentence: Sentence, start: int, catalogue: Catalogue) -> tuple[range, Topic] | None:
    for span in sentence.spans_from(start, LONGEST_TAG):
        keys = sentence.keys(span)
        if not (topic := topic_named(sentence.text(span), keys, catalogue)):
            continue
        after = sentence.key(span.stop)
        if len(span) == 1 and not _is_keyword(sentence, start):
            if not (topic.tag and after in EVENT_WORDS and keys not in GRAMMAR and term(keys) in catalogue.tags):
                continue
            if keys in DETERMINERS and keys != "general":
                continue
        elif len(span) > 1 and not any(map(is_content, keys.split())):
            continue
        modifies = is_content(after) and not topic_named(after, after, catalogue) and term(after) not in LOOSE_NOUNS
        if topic.is_an_ambiguous_genre and (modifies or after == "up"):  # Rock climbing, a pop-up.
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


def _is_wanted(sentence: Sentence, span: range, is_follow_up: bool) -> bool:
    """Whether words that name no tag are a topic, rather than part of the visitor's story."""
    clause, after = sentence.clause_before(span.start), sentence.key(span.stop)
    lead_in = list(clause)
    while lead_in and lead_in[-1] in _BEFORE_A_NOUN:
        lead_in.pop()
    if after in EVENT_WORDS or sentence.key(span.start) == '"' or _WANTING.search(" ".join(lead_in)):
        return True
    if sentence.taken_as(span.start - 2) == "topic" and sentence.key(span.start - 1) in ("and", "or", ","):
        return True
    if SUBJECTS.intersection(clause):
        return sentence.is_capitalised(span.start) and not is_follow_up
    is_brief = len(sentence) <= SHORT_MESSAGE and not (clause and after not in (*CLAUSE_ENDS, TAKEN, "in"))
    is_an_order = not clause and after in DETERMINERS and after != "this"
    if is_follow_up and is_an_order:
        return False
    return not is_follow_up or is_brief or count_word(sentence.text(span)) > 0


def _add(request: Request, topics: list[Topic], between: list[str]) -> None:
    """A later sentence overrules an earlier one's topic, unless one is a part of the other."""
    if not request.topics:
        request.topics = topics
    elif {".", "?", "!"}.intersection(between):
        related = [old for old in request.topics if any(old.is_part_of(new) or new.is_part_of(old) for new in topics)]
        is_aside = not any(new.tag or new.kind for new in topics) and any(old.tag for old in request.topics)
        request.is_doubtful |= len(related) < len(request.topics)
        if not is_aside:
            request.topics = related + topics
    else:
        links = [key for key in between if key not in DETERMINERS and key not in EVENT_WORDS]
        joined_by: Conjunction | None
        joined_by = "or" if "or" in links else "and" if links and set(links) <= {"and", ","} else None
        request.topics += [replace(topics[0], joined_by=joined_by), *topics[1:]]

"""Turns topics into `tags`, `any_tags` and `search`, in whichever way suits the catalogue."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from chat.builtin.catalogue import Catalogue, ever, is_in_a_title
from chat.builtin.languages.kinds import KINDS, LOOSE_NOUNS, mentions, term_of
from chat.builtin.languages.words import keys_of
from chat.builtin.reading.request import Arguments, Topic
from chat.builtin.reading.topics import topic_named
from events.search import SearchResult, count_word
from events.search.query.values import MAX_SEARCH_LENGTH, MAX_TAGS

Trial = Callable[[Arguments], SearchResult]
"""Runs a search with the visitor's other conditions."""

# Where this share of the events say "conference" without being tagged so, the others are conferences too.
TYPICAL_SHARE = 0.05


def topics_in(conditions: Arguments, catalogue: Catalogue) -> list[Topic]:
    """The topics of an earlier search."""

    def named(text: str) -> Topic | None:
        return topic_named(text, " ".join(keys_of(text)), catalogue)

    def tagged(tag: str) -> Topic:
        return replace(named(tag) or Topic(tag), tag=tag)

    alternatives = [*map(tagged, conditions.get("any_tags", ()))]
    topics = alternatives[:1] + [replace(other, joined_by="or") for other in alternatives[1:]]
    topics += map(tagged, conditions.get("tags", ()))
    if words := conditions.get("search"):
        topics.append((not words.startswith(("-", '"')) and named(words)) or Topic(words))
    return topics


def literal_subject(topics: list[Topic], unwanted: list[Topic], catalogue: Catalogue, trial: Trial) -> Arguments:
    choices = _choices(_essential(topics), catalogue)

    def arguments(choices: list[list[Topic]]) -> Arguments:
        return _as_arguments(choices, unwanted)

    def trial_with(place: int, choice: list[Topic]) -> SearchResult:
        return trial(arguments([*choices[:place], choice, *choices[place + 1 :]]))

    for place, choice in enumerate(choices):
        if (other := _other_reading(choice)) and _is_better(other, choice, partial(trial_with, place)):
            choices[place] = other
    return arguments(choices)


def _essential(topics: list[Topic]) -> list[Topic]:
    distinct = list({topic.tag or term_of(topic.text): topic for topic in reversed(topics)}.values())[::-1]
    return [topic for topic in distinct if not _is_implied(topic, [other for other in distinct if other is not topic])]


def _is_implied(topic: Topic, others: list[Topic]) -> bool:
    """Jazz is music, a comedy show is comedy, and a yoga class is yoga."""
    said, kinds = term_of(topic.text), [other.kind for other in others if other.kind]
    for part in (other for other in others if other.is_part_of(topic)):
        if not (part.is_an_ambiguous_genre and _are_tagged_together(part, topic)):
            return True
    if said in ("game", "match") and any(kind.parent == "sport" for kind in kinds):
        return True
    if said in ("class", "lesson") and any(kind.is_taught for kind in kinds):
        return True
    if topic.kind is KINDS["performance"] and (not topic.tag or not all(other.is_an_audience for other in others)):
        return True
    if topic.kind is KINDS["conference"] and _goes_without_saying(topic):
        return True
    is_loose = said in LOOSE_NOUNS and not topic.tag and not topic.joined_by
    return is_loose and any(other.tag or term_of(other.text) not in LOOSE_NOUNS for other in others)


def _are_tagged_together(part: Topic, whole: Topic) -> bool:
    return bool(part.tag and whole.tag and ever(tags=[part.tag, whole.tag])["total"])


def _goes_without_saying(topic: Topic) -> bool:
    tagged = ever(tags=[topic.tag])["total"] if topic.tag else 0
    return count_word("conference") - tagged > max(TYPICAL_SHARE * ever()["total"], tagged, 10)


def _choices(topics: list[Topic], catalogue: Catalogue) -> list[list[Topic]]:
    """Every choice must be met, by any one of its topics. "Jazz and folk" asks for either."""
    choices: list[list[Topic]] = []
    for topic in topics:
        last = choices[-1][-1] if choices else None
        are_kinds = last and (last.tag or last.kind) and (topic.tag or topic.kind)
        are_apart = last and not topic.is_part_of(last) and not last.is_part_of(topic)
        are_alike = last and topic.is_an_audience == last.is_an_audience
        if are_apart and are_alike and (topic.joined_by == "or" or (topic.joined_by == "and" and are_kinds)):
            choices[-1].append(topic)
        else:
            choices.append([topic])
    for topic, *others in list(choices):
        # The word "rock" alone would find a walk to a rock pool.
        needs_its_parent = not others and not topic.tag and topic.is_an_ambiguous_genre
        parent = KINDS.get(topic.kind.parent or "") if topic.kind and needs_its_parent else None
        if parent and (tag := catalogue.tag_for(parent)):
            choices.append([Topic(tag, tag, parent)])
    return choices


def _other_reading(choice: list[Topic]) -> list[Topic]:
    """A tag as a word, since not every event is tagged; a kind that has no tag as all its words."""
    topic, *others = choice
    if others or (topic.is_an_ambiguous_genre and not topic.tag):
        return []
    if topic.is_an_audience:
        return []
    if topic.tag:
        return [Topic(topic.tag if term_of(topic.tag) == term_of(topic.text) else topic.text)]
    synonyms = [word for word in topic.kind.words[:5] if term_of(word) != term_of(topic.text)] if topic.kind else []
    known = [Topic(word) for word in synonyms if is_in_a_title(word)]
    return [topic, *known] if known else []


def _is_better(other: list[Topic], choice: list[Topic], trial: Callable[[list[Topic]], SearchResult]) -> bool:
    found, topic = trial(other), choice[0]
    if not found["total"] or "searched_for" in found:
        return False
    if not topic.tag:
        return found["total"] > trial(choice)["total"]
    is_ambiguous = bool(topic.kind and topic.kind.ambiguous)
    missed = [row for row in found["events"] if topic.tag not in row["tags"]]
    titled = [row for row in missed if mentions(row["title"], other[0].text)]
    if is_ambiguous:
        return any(not row["tags"] for row in titled) and found["total"] > trial(choice)["total"]
    return bool(missed) and (tagged := trial(choice)["total"]) <= found["total"] and bool(titled or not tagged)


def _as_arguments(choices: list[list[Topic]], unwanted: list[Topic]) -> Arguments:
    tags: list[str] = []
    any_tags: list[str] = []
    words = []
    for choice in choices:
        names = [topic.tag for topic in choice if topic.tag]
        if len(choice) == len(names) == 1:
            tags += names
        elif len(choice) == len(names) and not any_tags:
            any_tags = names
        elif len(choice) == 1:
            words.append(choice[0].text)
        else:
            words.append(" OR ".join(map(_as_one_term, choice)))
    words += [f"-{_as_one_term(topic)}" for topic in unwanted]
    while len(search := " ".join(words)) > MAX_SEARCH_LENGTH:
        words.pop(0)
    return {"search": search, "tags": list(dict.fromkeys(tags))[:MAX_TAGS], "any_tags": any_tags[:MAX_TAGS]}


def _as_one_term(topic: Topic) -> str:
    text = topic.tag or topic.text
    return f'"{text}"' if " " in text and '"' not in text else text

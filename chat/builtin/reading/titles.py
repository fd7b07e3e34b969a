"""Finds the title of one of the catalogue's events, whose words must not be read as anything else."""

from collections.abc import Iterator

from chat.builtin.catalogue import Catalogue, ever
from chat.builtin.lexicon import FILLERS, is_content
from chat.builtin.reading.gazetteer import place_named
from chat.builtin.reading.topics import topic_named
from chat.builtin.request import Request, Topic
from chat.builtin.sentence import Sentence, phrase_key

LONGEST_TITLE = 12
MAX_TITLE_LENGTH = 150
MAX_ATTEMPTS = 3
_SMALL_WORDS = frozenset(
    ["a", "an", "the", "of", "in", "on", "at", "by", "for", "to", "and", "with", "from", "vs", ":"]
)


def read_title(sentence: Sentence, request: Request, catalogue: Catalogue) -> None:
    spans = [span for span in dict.fromkeys(_likely_spans(sentence)) if 1 < len(span) <= LONGEST_TITLE]
    for span in spans[:MAX_ATTEMPTS]:
        text, keys = sentence.text(span), sentence.keys(span)
        if len(text) > MAX_TITLE_LENGTH or '"' in keys or not any(map(is_content, keys.split())):
            continue
        are_topics = all(topic_named(key, key, catalogue) for key in keys.split())
        if are_topics or topic_named(text, keys, catalogue) or place_named(text, catalogue):
            continue
        phrase = f'"{text.replace(" :", ":")}"'
        if any(_is_called(row["title"], keys) for row in ever(limit=5, search=phrase)["events"]):
            request.topics.append(Topic(phrase))
            sentence.take(span, "topic")
            return


def _is_called(title: str, keys: str) -> bool:
    names = (phrase_key(name) for name in (title, *title.split(":")))
    return any(name.removeprefix("the ") == keys.removeprefix("the ") for name in names)


def _likely_spans(sentence: Sentence) -> Iterator[range]:
    """Runs of capitalised words, then the message without the filler at either end."""
    start = None
    for index in range(len(sentence) + 1):
        is_capital = sentence.key(index)[:1].isalnum() and sentence.words[index].text[0].isupper()
        if start is None:
            start = index if is_capital and (index or is_content(sentence.key(0))) else None
        elif not is_capital and sentence.key(index) not in _SMALL_WORDS:
            yield _trimmed(sentence, range(start, index), _SMALL_WORDS)
            start = None
    yield _trimmed(sentence, range(len(sentence)), FILLERS)


def _trimmed(sentence: Sentence, span: range, unwanted: frozenset[str]) -> range:
    kept = [index for index in span if sentence.key(index)[0].isalnum() and sentence.key(index) not in unwanted]
    return range(kept[0], kept[-1] + 1) if kept else range(0)

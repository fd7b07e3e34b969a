"""A question in another language gets a search for its keywords, in the place that it names."""

import unicodedata

from chat.builtin.catalogue import Catalogue
from chat.builtin.lexicon import FILLERS, FOREIGN, is_content
from chat.builtin.reading.gazetteer import place_named
from chat.builtin.reading.topics import MAX_TOPICS, MAX_WORD_LENGTH
from chat.builtin.request import Request, Topic
from chat.builtin.sentence import Sentence
from events.search import count_word

LONGEST_NAME = 3


def is_foreign(sentence: Sentence) -> bool:
    keys = [word.key for word in sentence.words if word.key[0].isalpha()]
    english = sum(key in FILLERS and key not in FOREIGN and len(key) > 2 for key in keys)
    other_scripts = sum(not unicodedata.name(key[0], "").startswith("LATIN") for key in keys)
    # Capitals mark names, which an English question may have too: Los Angeles, La La Land.
    small_words = sum(
        word.key in FOREIGN and not (word.text[0].isupper() and len(word.key) < 4) for word in sentence.words
    )
    in_names = sum(key in ("la", "los", "las", "el", "de", "del") for key in keys)
    return (other_scripts > english) or (small_words > english and small_words > in_names)


def read_keywords(sentence: Sentence, request: Request, catalogue: Catalogue) -> None:
    for start in range(len(sentence)):
        for span in sentence.spans_from(start, LONGEST_NAME):
            text = sentence.text(span)
            is_a_name = is_content(sentence.key(span.stop - 1)) and sentence.key(span.stop - 1) not in FOREIGN
            place = place_named(text, catalogue) if is_a_name and not request.arguments else None
            if place and place.is_well_known and (place.has_events or not text.islower()):
                request.arguments["locality" if place.is_city else "country"] = place.name
                sentence.take(span, "place")
                break

    words = [
        word.text[:MAX_WORD_LENGTH].strip('"“”')
        for word in sentence.words
        if not word.taken_as and word.key not in FOREIGN and (is_content(word.key) or word.key == '"')
        and not "ぁ" <= word.text[0] <= "ゖ" and word.text not in ("イベント",)
    ]  # fmt: skip
    known = [word for word in words[: 3 * MAX_TOPICS] if count_word(word)]
    request.topics = [Topic(word) for word in (known or words)[:MAX_TOPICS]]
    request.wants_events = True
    request.caveats.append("I only understand English, so I searched for your keywords.")

"""Words such as "the" and "how", which say nothing of what a text is about."""

from functools import cache

from whoosh.lang.stopwords import stoplists

from events.search.text.analysis import words_of

# Snowball's English list has no modal verbs, and there is no list for Chinese.
_MORE = {
    "en": "can could would should may might must shall will im ive id dont cant please hi hello thanks ok us get",
    "zh": "的了吗呢吧啊是在有我你您们他她它这那个和与或就都也还要会能可以请问什么怎样如何哪",
}


def telling_words(text: str) -> list[str]:
    words = words_of(text)
    stop_words = stop_words_for(words)
    return [word for word in words if word not in stop_words]


def stop_words_for(words: list[str], *, at_least: int = 1) -> frozenset[str]:
    """Those of the language that has most of the words, or English's if none has `at_least` so many."""
    counts = [sum(map(listed.__contains__, words)) for listed in _lists()]
    return _lists()[counts.index(max(counts)) if max(counts) >= at_least else 0]


@cache
def _lists() -> list[frozenset[str]]:
    codes = dict.fromkeys([*_MORE, *stoplists])
    return [frozenset(words_of(" ".join([*stoplists.get(code, ()), _MORE.get(code, "")]))) for code in codes]

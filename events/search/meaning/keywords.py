"""Picks the words that tell what a free text is about."""

from whoosh.lang.stopwords import stoplists

from events.search.text.analysis import UNSPACED, words_of
from events.search.text.syntax import Phrase

MOST_KEYWORDS = 12

_ASKING = """
    im id ive ill wed dont isnt whats theres would could please thanks something anything somewhere anywhere thing
    things stuff event events want wanna like love need looking look find try go going get see interested recommend
    suggest idea ideas really maybe happening coming upcoming kind sort
"""
_COMMON = {language: frozenset(words_of(" ".join(words))) for language, words in sorted(stoplists.items())}
_ENGLISH = _COMMON.pop("en").union(_ASKING.split())


def keywords_of(text: str) -> list[Phrase]:
    """Without the commonest words of English and of the text's own language: German's "war" is a topic in English."""
    words = words_of(text)
    own = max([_ENGLISH, *_COMMON.values()], key=lambda common: len(common.intersection(words)))
    if len(own.intersection(words)) < 2:
        own = _ENGLISH
    phrases: list[Phrase] = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if not UNSPACED.match(word):
            phrases += [] if word in own or word in _ENGLISH else [(word,)]
        elif UNSPACED.match(following):  # In these scripts a character is too little to go by.
            phrases.append((word, following))
    return list(dict.fromkeys(phrases or [(word,) for word in words]))[:MOST_KEYWORDS]

"""Cuts a free text down to the words that tell what it asks for, and those that tell what it does not want."""

import re
from functools import lru_cache
from typing import NamedTuple

from whoosh.lang.stopwords import stoplists

from events.search.text.analysis import UNSPACED, words_of
from events.search.text.syntax import Phrase

MOST_KEYWORDS = 12
KEPT_WHOLE = 3  # In so few words, such as "night out", the small ones matter too.

_ASKING = """
    im id ive ill wed dont isnt whats theres would could please thanks something anything somewhere anywhere thing
    things stuff event events want wanna like love need looking look find try go going get see interested recommend
    suggest idea ideas really maybe happening coming upcoming kind sort
"""
_COMMON = {language: frozenset(words_of(" ".join(words))) for language, words in sorted(stoplists.items())}
_ENGLISH = _COMMON.pop("en").union(_ASKING.split())
# The model reads "but not jazz" as a wish for jazz. A bare "no" or "without" is too often part of the wish itself.
_REFUSAL = re.compile(
    r"""(?: ,\s*not | \b (?: but\ not? | (?:anything|everything)\ but | except | aber\ (?:nicht|keine?n?) | außer
        | mais\ pas | sauf | pero\ no | excepto | mas\ não | exceto | ma\ non | tranne | maar\ (?:niet|geen) | behalve
    )) \b ([^,.;!?]*)""",
    re.IGNORECASE | re.VERBOSE,
)


class Keywords(NamedTuple):
    gist: str
    """For the model. Words that any request has would only blur its vector."""
    wanted: list[Phrase]
    refused: list[Phrase]
    said: str
    """The whole text, apart from what it refuses."""


@lru_cache(maxsize=256)
def keywords_of(text: str) -> Keywords:
    common = _common_words(words_of(text))
    said = _REFUSAL.sub(" ", text).strip()
    pieces = said.split()
    telling = [piece for piece in pieces if not common.issuperset(words_of(piece))]
    wanted = _phrases(said, common) or _phrases(said, frozenset())
    refused = [phrase for phrase in _phrases(" ".join(_REFUSAL.findall(text)), common) if phrase not in wanted]
    return Keywords(" ".join(telling if telling and len(pieces) > KEPT_WHOLE else pieces), wanted, refused, said)


def _common_words(words: list[str]) -> frozenset[str]:
    """Those of English and of the text's own language, but of no other: German's "war" is a topic in English."""
    own = max([_ENGLISH, *_COMMON.values()], key=lambda common: len(common.intersection(words)))
    return _ENGLISH | own if len(own.intersection(words)) > 1 else _ENGLISH


def _phrases(text: str, common: frozenset[str]) -> list[Phrase]:
    words = words_of(text)
    phrases: list[Phrase] = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if not UNSPACED.match(word):
            phrases += [] if word in common else [(word,)]
        elif UNSPACED.match(following):  # In these scripts one character is too little to go by.
            phrases.append((word, following))
    return list(dict.fromkeys(phrases))[:MOST_KEYWORDS]

"""Cuts a free text down to the words that tell what it asks for, and those that tell what it does not want."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from events.search.text.analysis import UNSPACED, words_of
from events.search.text.stop_words import stop_words_for
from events.search.text.syntax import Phrase

MOST_KEYWORDS = 12
KEPT_WHOLE = 3  # In so few words, such as "night out", the small ones matter too.

_ASKING = frozenset(
    words_of("""
    ill wed isnt whats theres something anything somewhere anywhere thing things stuff event events want wanna like love
    need looking look find try go going see interested recommend suggest idea ideas really maybe happening coming
    upcoming kind sort
    """)
)
# The model reads "but not jazz" as a wish for jazz. A bare "no" or "without" is too often part of the wish itself.
_REFUSAL = re.compile(
    r"""(?<!nothing\ ) (?<!nichts\ ) (?<!rien\ ) (?<!nada\ ) (?<!niente\ ) (?<!niets\ )
    (?: (?: ,\s*not | \b (?: but\ not? | (?:anything|everything)\ but | except | aber\ (?:nicht|keine?n?) | außer
        | mais\ pas | sauf | pero\ no | excepto | mas\ não | exceto | ma\ non | tranne | maar\ (?:niet|geen) | behalve
        )) \b (?!\ (?: only | just | nur | seulement | solo | só | alleen ) \b)
      | (?: [,，]\s* | 但是? ) 不要 (?!钱)
    ) ([^,.;!?，。；！？]*)""",
    re.IGNORECASE | re.VERBOSE,
)
_CONJUNCTION = re.compile(r"\b(?:or|nor|and|oder|und|ou|et|ni|[eoy]|of|en)\b|[/、或和]", re.IGNORECASE)


class Keywords(NamedTuple):
    gist: str
    """For the model. Words that any request has would only blur its vector."""
    wanted: list[Phrase]
    refused: list[list[Phrase]]
    """The words of each thing that is not wanted."""
    said: str
    """The whole text, apart from what it refuses."""


@lru_cache(maxsize=256)
def keywords_of(text: str) -> Keywords:
    common = _ASKING | stop_words_for(words_of(text), at_least=2)  # One is too few: "war" is a German stop word.
    said = _REFUSAL.sub(" ", text).strip()
    wanted = _phrases(said, common) or _phrases(said, frozenset())
    things = [thing for clause in _REFUSAL.findall(text) for thing in _CONJUNCTION.split(clause)]
    refused = [words for thing in things if (words := [each for each in _phrases(thing, common) if each not in wanted])]
    return Keywords(_gist(said, common) or text, wanted, refused[:MOST_KEYWORDS], said)


def english_gists(texts: Iterable[str]) -> list[str]:
    """Quickly, for texts that are known to be in English and to refuse nothing."""
    common = _ASKING | stop_words_for([])
    return [_gist(text, common) for text in texts]


def _gist(text: str, common: frozenset[str]) -> str:
    pieces = text.split()
    telling = [piece for piece in pieces if not common.issuperset(words_of(piece))] if len(pieces) > KEPT_WHOLE else []
    return " ".join(telling or pieces)


def _phrases(text: str, common: frozenset[str]) -> list[Phrase]:
    words = words_of(text)
    phrases: list[Phrase] = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if not UNSPACED.match(word):
            phrases += [] if word in common else [(word,)]
        elif UNSPACED.match(following) and common.isdisjoint([word, following]):
            phrases.append((word, following))  # In these scripts one character is too little to go by.
    return list(dict.fromkeys(phrases))[:MOST_KEYWORDS]

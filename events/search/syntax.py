"""Parses the `search` parameter: words, "a phrase", -not and a OR b. Anything else is plain text."""

import re
from typing import NamedTuple

from events.search.analysis import UNSPACED, words_of
from events.search.errors import QueryError

MAX_TERMS = 64
MAX_PHRASES = 16

_QUOTES = '"“”„'
_PIECE = re.compile(rf"(-(?=[\w{_QUOTES}]))?(?:[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]|(\S+))")
_LOOSE_AMPERSAND = re.compile(r"(?<!\w)&|&(?!\w)|(?<=\w\w)&(?=\w\w)")

Phrase = tuple[str, ...]
"""Words that must stand together; most are a single word."""
Term = tuple[Phrase, ...]
"""What was typed between spaces or quotes. All its phrases are required."""


class ParsedText(NamedTuple):
    text: str
    required: list[list[Term]]
    """Each entry is met by any one of its terms."""
    excluded: list[Term]

    @property
    def words(self) -> list[str]:
        return [word for choice in self.required for term in choice for phrase in term for word in phrase]


def parse(text: str, *, operators: bool = True) -> ParsedText:
    pieces = _PIECE.findall(text) if operators else [("", "", piece) for piece in text.split()]
    terms = [(minus, bare, term) for minus, quoted, bare in pieces if (term := _term(quoted, bare))]
    _check_size([phrase for _, _, term in terms for phrase in term])

    parsed = ParsedText(text, [], [])
    is_alternative = False
    for number, (minus, bare, term) in enumerate(terms):
        is_between = 0 < number < len(terms) - 1 and not (terms[number - 1][0] or terms[number + 1][0])
        if minus:
            parsed.excluded.append(term)
        elif is_alternative:
            parsed.required[-1].append(term)
            is_alternative = False
        elif bare == "OR" and operators and is_between:
            is_alternative = True
        else:
            parsed.required.append([term])
    return parsed


def _check_size(phrases: list[Phrase]) -> None:
    if len(phrases) > MAX_TERMS:
        raise QueryError("search", f"must have at most {MAX_TERMS} words or phrases")
    if sum(len(phrase) > 1 for phrase in phrases) > MAX_PHRASES:
        raise QueryError("search", f"must have at most {MAX_PHRASES} phrases")


def _term(quoted: str, bare: str) -> Term:
    # "R&B" is a name, but "rock & roll" should also find "Rock 'n' Roll".
    words = words_of(quoted or _LOOSE_AMPERSAND.sub(" ", bare))
    if len(words) < 2 or quoted:
        return (tuple(words),) if words else ()
    if UNSPACED.search("".join(words)):
        runs = re.findall(rf"{UNSPACED.pattern}+|(?:(?!{UNSPACED.pattern})[\w+#])+", bare)
        return tuple(phrase for run in runs if (phrase := tuple(words_of(run))))
    # K-2 and 3.11 mean little once their parts are parted; "jazz/blues" is two words.
    is_code = any(len(word) == 1 or word.isdigit() for word in words) and not re.search("[,;/]", bare)
    return (tuple(words),) if is_code else tuple((word,) for word in words)

"""Parses the `search` parameter: words, "a phrase", -not and a OR b. Anything else is plain text."""

import re
from typing import NamedTuple

from events.search.errors import QueryError
from events.search.text.analysis import UNSPACED, words_of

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


class _Piece(NamedTuple):
    typed: str
    term: Term
    is_excluded: bool


def parse(text: str, *, operators: bool = True) -> ParsedText:
    pieces = _pieces(text, operators)
    _check_size([phrase for piece in pieces for phrase in piece.term])
    choices = _choices(pieces) if operators else [[piece] for piece in pieces]
    required = [[piece.term for piece in choice] for choice in choices if not choice[0].is_excluded]
    return ParsedText(text, required, [piece.term for piece in pieces if piece.is_excluded])


def choices_in(text: str) -> list[list[str]]:
    """The terms as they were typed, with those that OR joins in one list."""
    return [[piece.typed for piece in choice] for choice in _choices(_pieces(text, operators=True))]


def _pieces(text: str, operators: bool) -> list[_Piece]:
    if operators:
        found = [(each[0], each[1], each[2] or "", each[3] or "") for each in _PIECE.finditer(text)]
    else:
        found = [(piece, "", "", piece) for piece in text.split()]
    return [_Piece(typed, term, bool(minus)) for typed, minus, quoted, bare in found if (term := _term(quoted, bare))]


def _choices(pieces: list[_Piece]) -> list[list[_Piece]]:
    """OR joins the terms on either side of it. At either end, or beside an exclusion, it is a plain word."""
    choices: list[list[_Piece]] = []
    is_alternative = False
    for number, piece in enumerate(pieces):
        if is_alternative:
            choices[-1].append(piece)
            is_alternative = False
        elif piece.typed == "OR" and _joins(pieces, number):
            is_alternative = True
        else:
            choices.append([piece])
    return choices


def _joins(pieces: list[_Piece], number: int) -> bool:
    return 0 < number < len(pieces) - 1 and not (pieces[number - 1].is_excluded or pieces[number + 1].is_excluded)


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
    # A code such as K-2 or 3.11 is sought as a phrase, but "jazz/blues" as two separate words.
    is_code = any(len(word) == 1 or word.isdigit() for word in words) and not re.search("[,;/]", bare)
    return (tuple(words),) if is_code else tuple((word,) for word in words)

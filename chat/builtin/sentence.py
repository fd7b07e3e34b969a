"""A visitor's message as words, from which each reader takes the ones it understands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from events.places import fold

MAX_WORDS = 200
MAX_LENGTH = 4000
TAKEN = "_"
CLAUSE_ENDS = frozenset(["", ".", ",", "?", "!", ";", ":"])

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_NTHS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
_TENS = {"twenty": "20", "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60", "ninety": "90"}
_NUMBERS = {
    **{name: str(n) for n, name in enumerate(f"{_UNITS} eighteen nineteen".split(), 1)},
    **{name: f"{n}th" for n, name in enumerate(f"{_NTHS} fifteenth sixteenth seventeenth eighteenth".split(), 1)},
    **{"nineteenth": "19th", "twentieth": "20th", "thirtieth": "30th", **_TENS},
}
_WORD = re.compile(
    r"""["“][^"“”]{1,100}["”]
    | \b(?:[a-z]\.){2,} | \b(?:[a-z]\.)+[a-z]\b
    | \b(?:st|mt|ft|vs|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|tues?|thurs?|fri)\.(?=\s)
    | \b\d{4}-\d\d?(?:-\d\d?)?\b | \b\d\d?-\d\d?-\d{4}\b
    | \b\d+(?:[:./]\d+)+[a-z]*
    | [ぁ-ゖ]+ | [ァ-ー]+ | [一-鿿]+
    | \b[a-z]-\d+\b | \B\.net\b | \b\w+\.js\b
    | [^\W_ぁ-鿿](?:[^\W_ぁ-鿿]|[\u0300-\u036f\u0900-\u0e7f]|['’&](?=\w))*[+#]*
    | (?<=[a-z]{3})/(?=[a-z]{3}) | (?<=[a-z]\s)/(?=\s[a-z])
    | [.,?!;:&$£€] | (?<![a-z])[-–] | [-–](?![a-z])""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass
class Word:
    text: str
    key: str
    """The form that is compared: lower case, without accents or apostrophes, with numbers as digits."""
    taken_as: str | None = None
    implies: str | None = None
    """A second word that it holds, as "tonight" does "evening"."""


def _key(text: str) -> str:
    if text[0] in '"“':
        return '"'
    if text[0].isdigit():
        return re.sub(r"(?<=\d)(st|nd|rd)$", "th", text.lower())
    if not any(character.isalpha() for character in text):
        return {"&": "and", "/": "or", "–": "-"}.get(text, text)
    bare = re.sub(r"['’.]", "", text).lower()
    return _NUMBERS.get(bare) or (bare if bare.isascii() else fold(bare).replace(" ", ""))


def split(text: str) -> list[Word]:
    words: list[Word] = []
    for match in _WORD.finditer(text[:MAX_LENGTH]):
        word = Word(match[0], _key(match[0]))
        if words and words[-1].text.lower() in _TENS and re.fullmatch(r"\d(th)?", word.key):
            tens = words.pop()
            word = Word(f"{tens.text} {word.text}", tens.key[0] + word.key)
        words.append(word)
        if len(words) == MAX_WORDS:
            break
    return words


def phrase_key(text: str) -> str:
    return " ".join(word.key for word in split(text))


def pattern(source: str) -> re.Pattern[str]:
    """A regular expression for whole words' keys, with one space between them."""
    return re.compile(rf"(?<!\S)(?:{source})(?!\S)")


_NEGATION = re.compile(
    r"\b(?:not|no|non|except|excluding|without|(?:other|rather) than|instead of|(?:apart|aside) from|besides|forget"
    r"|(?:anything|everything|anywhere) but|hate|dislike|(?:tired|sick|enough) of|cant (?:do|make|stand)"
    r"|(?:dont|do not|not|never) (?:really |that |so |very |a |big )*(?:like|want|need|into|enjoy|care|interested|fan))"
    r"(?: (?:in|on|at|for|of|about|to|go|see|the|an?|any|more|this))*$"
)


class Sentence:
    def __init__(self, text: str) -> None:
        self.words = split(text)
        self.is_cut_short = len(text) > MAX_LENGTH or len(self.words) == MAX_WORDS
        self.is_shouted = text.isupper() and len(self.words) > 2
        self._view: str | None = None

    def __len__(self) -> int:
        return len(self.words)

    def key(self, index: int) -> str:
        """Empty beyond either end, and TAKEN for a word that was taken."""
        if not 0 <= index < len(self.words):
            return ""
        return TAKEN if self.words[index].taken_as else self.words[index].key

    def taken_as(self, index: int) -> str | None:
        return self.words[index].taken_as if 0 <= index < len(self.words) else None

    def keys(self, span: range) -> str:
        return " ".join(map(self.key, span))

    def text(self, span: range) -> str:
        return " ".join(self.words[index].text for index in span).replace(" ,", ",")

    @property
    def view(self) -> str:
        if self._view is None:
            self._view = self.keys(range(len(self)))
        return self._view

    def before(self, index: int) -> str:
        """The few keys that lead up to a word."""
        return self.keys(range(max(index - 8, 0), index))

    def is_negated(self, span: range) -> bool:
        return bool(_NEGATION.search(self.before(span.start)))

    def is_capitalised(self, index: int) -> bool:
        """Whether a capital letter marks a name, which it does not at the start of a sentence."""
        return self.words[index].text[0].isupper() and self.key(index - 1) not in ("", ".", "?", "!")

    def clause_before(self, index: int) -> list[str]:
        """The keys from the start of a word's clause up to it, whether taken or not."""
        keys = (word.key for word in reversed(self.words[:index]))
        return list(takewhile(lambda key: key not in CLAUSE_ENDS, keys))[::-1]

    def respell(self, index: int, key: str) -> None:
        self.words[index].key = key
        self._view = None

    def take(self, span: range, role: str) -> None:
        for index in span:
            self.words[index].taken_as = role
        self._view = None

    def has(self, wanted: re.Pattern[str]) -> bool:
        return bool(wanted.search(self.view))

    def find(self, wanted: re.Pattern[str]) -> Iterator[tuple[re.Match[str], range]]:
        view = self.view
        for match in wanted.finditer(view):
            start = view.count(" ", 0, match.start())
            yield match, range(start, start + match[0].count(" ") + 1)

    def take_all(self, wanted: re.Pattern[str], role: str) -> re.Match[str] | None:
        """Takes every match and returns the last, since people correct themselves as they go."""
        last = None
        for match, span in self.find(wanted):
            self.take(span, role)
            last = match
        return last

    def spans_from(self, start: int, longest: int) -> Iterator[range]:
        """The runs of words not yet taken that begin at `start`, longest first."""
        stop = start
        while stop - start < longest and self.key(stop) not in ("", TAKEN, ".", "?", "!"):
            stop += 1
        return (range(start, end) for end in range(stop, start, -1))

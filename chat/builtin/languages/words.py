"""Text as words, in the same way for every language."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import islice
from typing import Literal

MAX_WORDS = 200
MAX_LENGTH = 4000
HAN = "\u3400-\u9fff"

Role = Literal["content", "background", "filler", "grammar"]

_LETTER = rf"(?:[^\W_{HAN}]|[\u0300-\u036f\u0900-\u0e7f])"
_WORD = re.compile(
    rf"""["“«《「][^"“”»》」]{{1,100}}["”»》」]
    | \b(?:[a-z]\.){{2,}} | \b(?:[a-z]\.)+[a-z]\b
    | \b(?:st|mt|ft|vs|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|tues?|thurs?|fri)\.(?=\s)
    | \b\d{{4}}-\d\d?(?:-\d\d?)?\b | \b\d\d?-\d\d?-\d{{4}}\b
    | \d+(?:[:./]\d+)+[a-z]* | \d+,\d\d(?!\d)
    | [{HAN}]
    | \b[a-z]-\d+\b | \B\.net\b | \b\w+\.js\b
    | {_LETTER}+(?:(?:&|['’](?=(?:s|t|d|m|ll|ve|re|clock)\b)){_LETTER}+)*[+#]*
    | (?<=[a-z]{{3}})/(?=[a-z]{{3}}) | (?<=[a-z]\s)/(?=\s[a-z])
    | [.,?!;:&$£€¥₹，。？！；：、] | [-–](?![^\W\d]) | (?<=\s)[-–]""",
    re.VERBOSE | re.IGNORECASE,
)
_MARKS = {"&": "and", "/": "or", "–": "-", "。": ".", "、": ","}
_ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(slots=True)
class Word:
    text: str
    start: int
    end: int
    key: str
    """The form that is compared: at first the word itself, folded, and then what it means to the grammar."""
    role: Role = "content"
    """Background says something of the visitor, such as "wife", but is no word to search for."""
    taken_as: str | None = None


def fold(text: str) -> str:
    """Without accents. Letter case stays, since it matters in a pattern."""
    if text.isascii():
        return text
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).replace("ß", "ss").replace("œ", "oe")


def _key(text: str) -> str:
    if text[0] in '"“«《「':
        return '"'
    if text[0].isalpha() or text.lower() == ".net":
        text = re.sub(r"['’.]", "", text)
    return _MARKS.get(text) or fold(text.lower()).replace(" ", "") or "?"


def split(text: str) -> list[Word]:
    words = []
    for match in islice(_WORD.finditer(text[:MAX_LENGTH]), MAX_WORDS):
        key = _key(match[0])
        words.append(Word(match[0], *match.span(), key, "content" if key[0].isalnum() or key == '"' else "grammar"))
    return words


def keys_of(text: str) -> list[str]:
    """Of a name, whose punctuation does not count."""
    return [word.key for word in split(re.sub('["“”«»《》]', " ", text)) if word.key[0].isalnum()]


def is_han(key: str) -> bool:
    return HAN[0] <= key[0] <= HAN[-1]

"""How text becomes words, and words become the stems that are indexed. Events and queries take the same path."""

import re
import threading
import unicodedata
from functools import lru_cache
from hashlib import blake2b

import Stemmer
from whoosh.analysis import RegexTokenizer

MAX_WORD_LENGTH = 64

# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul. Each character is a word, and a run of them is sought as a phrase.
_UNSPACED = (
    "\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff"
    "\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af"
)
_INDIC_LETTERS_AND_SIGNS = "\u0900-\u0963\u0966-\u0dff"
UNSPACED = re.compile(f"[{_UNSPACED}]")
_WORD = rf"[{_UNSPACED}]|[a-z](?:\+\+|#(?![a-z]))|(?:[^\W_{_UNSPACED}]|[{_INDIC_LETTERS_AND_SIGNS}])+"
_tokenize = RegexTokenizer(_WORD)

# Decomposing would glue "TM" to a word, and turn an acute accent typed for an apostrophe into a space.
_LOOKALIKES = str.maketrans(dict.fromkeys("’‘ʼʻ´′", "'") | dict.fromkeys("™℠", " ") | {"♯": "#"})
_ACCENTS_AND_INVISIBLES = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u00ad\u200c-\u200f\u2060\ufe00-\ufe0f\ufeff"
    "\ud800-\udfff]"
)
_UNDECOMPOSABLE = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_POSSESSIVE = re.compile(r"(?<=\w)'s\b")
_ELISION = re.compile(r"\b(l|d|qu|dell|all|nell|sull)'(?=\w)")

_IRREGULAR_PLURALS = {
    "children": "child",
    "women": "woman",
    "men": "man",
    "quizzes": "quiz",
    "buses": "bus",
    "feet": "foot",
    "teeth": "tooth",
    "mice": "mouse",
    "geese": "goose",
    "knives": "knife",
    "wives": "wife",
    "wolves": "wolf",
    "shelves": "shelf",
    "symposia": "symposium",
    "analyses": "analysis",
    "crises": "crisis",
}
_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


def fold(text: str) -> str:
    """Without letter case, accents or spare spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(_LOOKALIKES)).casefold()
        text = unicodedata.normalize("NFC", _ACCENTS_AND_INVISIBLES.sub("", text).translate(_UNDECOMPOSABLE))
    return " ".join(text.lower().split())


def words_of(text: str) -> list[str]:
    if text.isascii() and text.isalnum():
        return [text[:MAX_WORD_LENGTH].lower()]
    text = fold(text).replace("&", " and ")
    if "'" in text:
        text = _ELISION.sub(r"\1 ", _POSSESSIVE.sub("", text)).replace("'", "")
    return [token.text[:MAX_WORD_LENGTH] for token in _tokenize(text)]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(_IRREGULAR_PLURALS.get(word, word)))


def fingerprint(folded: str) -> int:
    """Stands for a whole title in a column of integers."""
    return int.from_bytes(blake2b(folded.encode(), digest_size=8).digest(), signed=True)


def title_key(title: str) -> int:
    """The same for titles that differ only in punctuation and in the forms of their words."""
    return fingerprint(" ".join(filter(None, map(_stems_of, title.split()))))


@lru_cache(maxsize=20_000)
def _stems_of(piece: str) -> str:
    return " ".join(map(stem, words_of(piece)))


def letter_set(word: str) -> int:
    """A bit for each letter. One typo changes at most two bits, which rules out most words without reading them."""
    bits = 0
    for letter in word:
        bits |= 1 << (ord(letter) & 31)
    return bits

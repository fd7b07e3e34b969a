"""Which language an event is written in, and the stems of words in languages other than English."""

import re
import threading
from collections.abc import Iterable, Set
from functools import cache

import pycld2
import Stemmer
from babel.languages import get_official_languages

# Those that both the detector and the stemmer know. Every event gets English stems, whatever its language.
LANGUAGES = frozenset("ar ca da de el es et eu fi fr ga hi hu hy id it lt ne nl no pt ro ru sr sv ta tr".split())  # noqa: SIM905
DETECTED_CHARACTERS = 120
FEW_CHARACTERS = 50

_NOT_IN_LATIN_LETTERS = frozenset({"ar", "el", "hi", "hy", "ne", "ru", "ta"})
_OTHER_CODES = {"nb": "no", "nn": "no", "hr": "sr", "bs": "sr", "gl": "pt"}
# Words come here without accents. These make a spelt-out accent, such as ue for ü, the same as none.
_NORDIC = re.compile("(?<=a)a|(?<=[ao])e"), ""
_RESPELLINGS = {
    "de": (re.compile("(?<=[ao])e|(?<=u)(?<![aeq]u)e"), ""),
    "da": _NORDIC,
    "no": _NORDIC,
    "sv": _NORDIC,
    "pt": (re.compile("[ao]es$"), "ao"),  # The stemmer leaves -ões and -ães apart from their singular in -ão.
}
_stemmers = {language: Stemmer.Stemmer(language, 0) for language in LANGUAGES}
_stemmer_lock = threading.Lock()


def language_of(text: str, hints: Iterable[str], country: str) -> str | None:
    """None for English, and for a language with no stemmer.

    Where the words leave it open, the first hinted language, or else the country's, is taken. So it is when the
    detector makes a rare language of a few words, as it often does.
    """
    text = text[:DETECTED_CHARACTERS]
    if not text.isprintable():  # The detector refuses control characters.
        text = "".join(filter(str.isprintable, " ".join(text.split())))
    codes = (_OTHER_CODES.get(code, code) for code in (*hints, *_spoken_in(country)))
    hint = next((code for code in codes if code in LANGUAGES), None)
    found = pycld2.detect(text, isPlainText=True, bestEffort=not hint, hintLanguage=hint)[2][0][1]
    language: str = _OTHER_CODES.get(found, found)
    if language in LANGUAGES:
        return language
    return hint if language == "un" or (language != "en" and len(text) < FEW_CHARACTERS) else None


def respelt(language: str, word: str) -> str:
    if respelling := _RESPELLINGS.get(language):
        return respelling[0].sub(respelling[1], word)
    return word


def stems_in(language: str, respelt_words: list[str]) -> list[str]:
    with _stemmer_lock:
        stems: list[str] = _stemmers[language].stemWords(respelt_words)
    return stems


def stems_across(languages: Set[str], word: str) -> dict[str, str]:
    """One word's stem in each of the languages that it may be in."""
    if word.isascii():
        languages = languages - _NOT_IN_LATIN_LETTERS
    with _stemmer_lock:
        return {
            language: _stemmers[language].stemWord(respelt(language, word) if language in _RESPELLINGS else word)
            for language in languages
        }


@cache
def _spoken_in(country: str) -> tuple[str, ...]:
    """Its main language, if it is known."""
    return get_official_languages(country, de_facto=True)[:1]

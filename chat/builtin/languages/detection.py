"""Which language a message is in."""

import re
from collections.abc import Sequence

from chat.builtin.languages.kinds import KIND_OF_WORD, term
from chat.builtin.languages.language import ENGLISH, LANGUAGES, Language
from chat.builtin.languages.words import Word

WORDS_JUDGED = 40
# A language that knows less of a message than this knows those words by chance.
LEAST_SHARE = 0.3
NAME_WEIGHT = 0.5
ACCENT_WEIGHT = 0.25
SMALL_WORD = 4

_KANA = re.compile("[\u3041-\u30ff]")


def detect(words: list[Word], preferred: Sequence[str] = ()) -> Language | None:
    """The one that knows most of the words, or None if none knows enough. The `preferred` codes settle a tie."""
    words = [word for word in words if word.key[0].isalpha()][:WORDS_JUDGED]
    if not words or any(_KANA.search(word.key) for word in words):
        return None
    telling = [word for word in words if term(word.key) not in KIND_OF_WORD]  # "Jazz" belongs to no language.
    is_shouted = all(word.text.isupper() for word in words)
    names = [word for word in telling if word is not words[0] and word.text[0].isupper() and not is_shouted]

    def known(language: Language) -> float:
        """The small words in names prove little: Los Angeles, La La Land."""
        found = [word for word in telling if language.knows(word.key)]
        small = sum(len(word.key) <= SMALL_WORD and word in names for word in found)
        accented = sum(not word.text.isascii() and set(word.text.lower()) <= language.letters for word in found)
        return len(found) - NAME_WEIGHT * small + ACCENT_WEIGHT * accented

    likely = max([*(LANGUAGES[code] for code in preferred if code in LANGUAGES), ENGLISH], key=known)
    best = max([likely, *LANGUAGES.values()], key=known)
    best = best if known(best) > known(likely) + NAME_WEIGHT else likely
    return best if telling and known(best) >= LEAST_SHARE * (len(telling) - NAME_WEIGHT * len(names)) else None

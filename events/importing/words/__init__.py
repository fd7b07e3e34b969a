"""The words that files use, in one TOML file for each language. They are model-made; en.toml explains each list.

A file does not say which language it is in, so the lists of all languages apply at once.
"""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr", "es", "de", "pt", "it", "nl", "zh")

_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | {ord("’"): "'"}


def folded(text: str) -> str:
    """In small letters, without accents, full-width forms or runs of spaces."""
    return " ".join(unicodedata.normalize("NFKD", text.casefold()).translate(_ACCENTS).split())


def by_language(section: str, key: str) -> list[list[str]]:
    lists = (_file(language).get(section, {}).get(key, "").split(",") for language in LANGUAGES)
    return [list(filter(None, map(folded, phrases))) for phrases in lists]


@cache
def phrases(section: str, key: str) -> frozenset[str]:
    return frozenset(phrase for language in by_language(section, key) for phrase in language)


@cache
def pattern(section: str, key: str) -> str:
    """A regular expression for any of the phrases in folded text. It tries the longest first."""
    longest_first = sorted(phrases(section, key), key=lambda phrase: (-len(phrase), phrase))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


@cache
def _file(language: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))

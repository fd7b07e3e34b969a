"""The usual kinds of event. The grammar knows them by their English words, to which other languages map their own."""

import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from chat.builtin.languages.words import keys_of

_NOT_PLURAL = ("ss", "blues", "news")
_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@dataclass(frozen=True, eq=False)
class Kind:
    """See kinds.toml."""

    name: str
    words: list[str]
    tags: tuple[str, ...] = ()
    parent: str | None = None
    ambiguous: bool = False
    age: int | None = None
    is_taught: bool = False


def term(keys: str) -> str:
    """The same for a phrase's singular and plural, and with or without its spaces."""
    joined = keys.replace(" ", "")
    if len(joined) <= 3 or joined.endswith(_NOT_PLURAL):
        return joined
    if joined.endswith(("sses", "ches", "shes", "xes")):
        return joined[:-2]
    if joined.endswith("zzes"):
        return joined[:-3]
    singular = joined.removesuffix("s")
    return singular[:-2] + "y" if singular.endswith("ie") else singular


# The catalogue's vocabulary is new after every change to an event, but nearly all its names are as before.
@lru_cache(maxsize=100_000)
def terms_of(text: str) -> tuple[str, ...]:
    return tuple(map(term, keys_of(text)))


@lru_cache(maxsize=50_000)
def term_of(text: str) -> str:
    return term("".join(keys_of(text)))


def mentions(text: str, words: str) -> bool:
    return set(terms_of(words)) <= set(terms_of(text))


LOOSE_NOUNS = frozenset(map(term, _DATA.pop("loose").split()))
KINDS = {name: Kind(name, **fields) for name, fields in _DATA.items()}
KIND_OF_WORD = {term_of(word): kind for kind in KINDS.values() for word in kind.words}
KIND_OF_TAG = {term_of(tag): kind for kind in KINDS.values() for tag in kind.tags} | KIND_OF_WORD

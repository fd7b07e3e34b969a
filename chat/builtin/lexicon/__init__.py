"""What the assistant knows of English, whatever the catalogue."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from chat.builtin.sentence import phrase_key

_NOT_PLURAL = ("ss", "blues", "news")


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


def term_of(text: str) -> str:
    return term(phrase_key(text))


def mentions(text: str, words: str) -> bool:
    return _terms(words) <= _terms(text)


def _terms(text: str) -> set[str]:
    return {term(key) for key in phrase_key(text.replace('"', " ")).split()}


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / f"{name}.toml").read_text(encoding="utf-8"))


_LISTS = {name: frozenset(phrase_key(word) for word in words.split()) for name, words in _load("english").items()}
DETERMINERS = _LISTS["determiners"]
EVENT_WORDS = _LISTS["events"]
GRAMMAR = _LISTS["grammar"]
FILLERS = DETERMINERS | EVENT_WORDS | GRAMMAR | _LISTS["asking"] | _LISTS["chatter"] | {"1"}
FOREIGN = _LISTS["foreign"]
ALSO_PLACES = _LISTS["also_places"]
NOT_PLACES = _LISTS["not_places"]
SUBJECTS = _LISTS["subjects"]
LOOSE_NOUNS = frozenset(map(term, _LISTS["loose"]))

CITY_NICKNAMES, AREA_NICKNAMES = (
    {nickname: city for city, nicknames in _load("nicknames")[table].items() for nickname in nicknames}
    for table in ("cities", "areas")
)

KINDS = {name: Kind(name, **fields) for name, fields in _load("kinds").items()}
KIND_OF_WORD = {term_of(word): kind for kind in KINDS.values() for word in kind.words}
KIND_OF_TAG = {term_of(tag): kind for kind in KINDS.values() for tag in kind.tags} | KIND_OF_WORD


def is_content(key: str) -> bool:
    """Whether a word could be part of a topic or a name."""
    return key[:1].isalnum() and key not in FILLERS

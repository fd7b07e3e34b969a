"""Each language's crisis.toml. The English one explains the format."""

import re
import tomllib
from functools import cache
from pathlib import Path

from events.search.text.analysis import fold, words_of

FOLDERS = Path(__file__).parent.parent / "languages"

_PUNCTUATION = re.compile(r"[-–—_,:()\[\]\"“”«»„*/¿¡、،]")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")


class Phrasebook:
    def __init__(self, path: Path) -> None:
        self._data = tomllib.loads(path.read_text(encoding="utf-8"))
        self.code = path.parent.name
        self.notice: str = self._data["notice"]
        self.reply: str = self._data["reply"].strip()
        self.examples, self.ordinary = self._lines("examples"), self._lines("ordinary")
        self.danger, self.subjects, self.interest, self.harmless, self.signs = map(
            self._pattern, ["danger", "subjects", "interest", "harmless", "signs"]
        )
        self.words = frozenset(words_of(" ".join([self.reply, *self.examples, *self.ordinary, self._data["danger"]])))

    def _lines(self, name: str) -> list[str]:
        return [line.strip() for line in self._data.get(name, "").splitlines() if line.strip()]

    def _pattern(self, name: str) -> re.Pattern[str]:
        source = "|".join(self._lines(name)) or "(?!)"
        for key, choices in self._data.get("words", {}).items():
            source = source.replace(f"{{{key}}}", f"({choices})")
        source = fold(source).replace("*", "[^ ]{0,24}").replace("'", "[' ]?")
        source = re.sub(r"\((?!\?)", "(?:", source)
        if self._data.get("unspaced"):
            return re.compile(source.replace("~", ".{0,6}"))
        return re.compile(f"(?<![^ '])(?:{source.replace(' ~', '(?: [^ ]+){0,3}')})(?![^ '])")


@cache
def phrasebooks() -> list[Phrasebook]:
    """English first."""
    return sorted(map(Phrasebook, sorted(FOLDERS.glob("*/crisis.toml"))), key=lambda book: book.code != "en")


def plain(sentence: str) -> str:
    """As the patterns expect it."""
    return " ".join(_DRAWN_OUT.sub(r"\1", _PUNCTUATION.sub(" ", fold(sentence))).split())

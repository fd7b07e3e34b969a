"""Each language is a folder of data here. README.md shows how to add one."""

from chat.builtin.languages.detection import detect
from chat.builtin.languages.language import ENGLISH, LANGUAGES, Language

__all__ = ["ENGLISH", "LANGUAGES", "Language", "detect"]

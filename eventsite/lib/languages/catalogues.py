"""A language's .po files: bringing them up to date, and finding what is wrong in them."""

import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?.?|<[^>]*>")  # A stray % would crash the page, and a lost tag break it.


def catalogue_path(language: Path, domain: str) -> Path:
    return language / "LC_MESSAGES" / f"{domain}.po"


def updated(language: Path, domain: str, strings: Catalog) -> Catalog:
    """The catalogue in a language's folder, with exactly these strings."""
    catalogue = Catalog(locale=language.name, header_comment="", project="Event Chat", fuzzy=False)
    if (path := catalogue_path(language, domain)).exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    catalogue.update(strings, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def save(catalogue: Catalog, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, include_lineno=False, ignore_obsolete=True)


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if message.id and (fault := _fault(message)):
            yield f"{fault}: {_forms(message.id)[0]}"


def _fault(message: Message) -> str:
    translations = _forms(message.string)
    if message.fuzzy or not all(translations):
        return "not translated"
    wanted = _placeholders(_forms(message.id)[-1])
    return "other placeholders" if any(_placeholders(each) != wanted for each in translations) else ""


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _placeholders(text: str) -> list[str]:
    return sorted(_PLACEHOLDER.findall(text))

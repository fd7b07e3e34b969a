"""The strings that visitors read, found in the code and the templates without GNU gettext."""

import ast
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.conf import settings
from django.utils.translation.template import templatize

# By Django's domain. What only staff or programs read is left out, and stays English.
SOURCES = {
    "django": [
        "chat/engine/*.py",
        "chat/flows/*.py",
        "chat/pages/**/*.py",
        "chat/socket/*.py",
        "chat/tools/*.py",
        "events/domain/pictures.py",
        "events/domain/wording.py",
        "events/exporting/ical/*.py",
        "events/forms/*.py",
        "events/pages/**/*.py",
        "events/schedule/expansion.py",
        "events/search/query/*.py",
        "templates/*.html",
        "templates/chat/**/*.*",
        "templates/events/**/*.*",
        "templates/mail/suggestion_declined.txt",
        "templates/mail/suggestion_published.txt",
    ],
    "djangojs": ["chat/static/chat/*.js"],
}
KEYWORDS = {**DEFAULT_KEYWORDS, **{f"{name}_lazy": spec for name, spec in DEFAULT_KEYWORDS.items()}}


def visitors_strings(domain: str) -> Catalog:
    found = Catalog()
    for name, path in _files(domain):
        method = "javascript" if domain == "djangojs" else "python"
        for _line, message, _notes, context in extract(method, BytesIO(_code(name, path).encode()), KEYWORDS):
            found.add(message, locations=[(name, 0)], context=context)
    return found


def _files(domain: str) -> Iterator[tuple[str, Path]]:
    for pattern in SOURCES[domain]:
        # The wheel carries the templates inside the eventsite app.
        root = next(each for each in (settings.CHECKOUT, settings.CHECKOUT / "eventsite") if any(each.glob(pattern)))
        yield from ((path.relative_to(root).as_posix(), path) for path in sorted(root.glob(pattern)))


def _code(name: str, path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    if name.startswith("templates/"):  # Django turns it into calls, but leaves indentation that Python would refuse.
        return "\n".join(line.strip() for line in templatize(text).splitlines())
    if name.endswith(".py"):  # The calls alone, since Babel overlooks one inside an f-string.
        calls = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
        calls.sort(key=lambda call: call.lineno)
        return "\n".join(ast.unparse(call) for call in calls if ast.unparse(call.func) in KEYWORDS)
    return text

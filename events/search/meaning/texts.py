"""What is read of an event, or of a tag, to make its vector."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Exists, OuterRef
from django.db.models.functions import Left

from events.domain.descriptions import plain_text
from events.models import Event, Tag
from events.search.text.analysis import fingerprint

DESCRIPTION_READ = 1200  # The model reads about half as much, and Markdown's marks take some room.
MOST_TAGS = 1000


class Source(NamedTuple):
    title: str
    description: str = ""
    tags: str = ""

    @property
    def fingerprint(self) -> int:
        return fingerprint("\0".join(self))

    @property
    def texts(self) -> tuple[str, str]:
        """The vector is the mean of theirs. The second says briefly what a long description may wander from."""
        description = " ".join(plain_text(self.description).split())
        return _joined(self.title, description), _joined(self.title, self.tags)


def event_sources(ids: Collection[int]) -> dict[int, Source]:
    """Of those that are published, in the same order."""
    tags = ArraySubquery(Tag.objects.filter(events=OuterRef("pk")).values("name"))
    rows = Event.objects.public().among(ids).values_list("id", "title", Left("description", DESCRIPTION_READ), tags)
    found = {id: Source(title, description, ", ".join(sorted(names))) for id, title, description, names in rows}
    return {id: found[id] for id in ids if id in found}


def tags_in_use() -> list[list[str]]:
    """Each tag's name, followed by its aliases."""
    in_use = Exists(Event.objects.public().filter(tags=OuterRef("pk")))
    rows = Tag.objects.filter(in_use).order_by("-aliases__len", "id").values_list("name", "aliases")[:MOST_TAGS]
    return [[name, *filter(None, aliases)] for name, aliases in rows]


def tag_sources(tags: list[list[str]]) -> dict[int, Source]:
    return {name_id(name): Source(name) for names in tags for name in names}


def name_id(name: str) -> int:
    """Below zero, so that tags' names and events can share one file of vectors."""
    return -abs(fingerprint(name))


def _joined(title: str, rest: str) -> str:
    return f"{title}. {rest}" if rest else title

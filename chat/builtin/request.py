"""What one message asks for."""

from dataclasses import dataclass, field
from typing import Any, Literal

from dateutil.relativedelta import relativedelta

from chat.builtin.lexicon import Kind
from chat.tools.conditions import CONDITIONS

Arguments = dict[str, Any]
Conjunction = Literal["and", "or"]
Aspect = Literal["when", "where", "access", "price", "booking", "organiser", "age", "about"]
Pleasantry = Literal["greeting", "help", "thanks", "goodbye", "other business", "tags", "cities"]


@dataclass(frozen=True)
class Topic:
    text: str
    """As it would be searched for."""
    tag: str | None = None
    kind: Kind | None = None
    joined_by: Conjunction | None = None
    """The word between it and the topic before."""

    @property
    def is_an_ambiguous_genre(self) -> bool:
        return bool(self.kind and self.kind.ambiguous and self.kind.parent)

    def is_part_of(self, other: "Topic") -> bool:
        return bool(self.kind and other.kind and self.kind.parent == other.kind.name)


@dataclass
class Request:
    arguments: Arguments = field(default_factory=dict)
    """The conditions other than the topic."""
    topics: list[Topic] = field(default_factory=list)
    unwanted: list[Topic] = field(default_factory=list)
    occasion: str | None = None
    """The "Christmas" of "Christmas markets": it gave the dates, and may be a word to look for too."""
    dropped: set[str] = field(default_factory=set)
    """Names from CONDITIONS, or "genre": any kind of music, where it was jazz."""
    shift: relativedelta | None = None
    """For "the week after": how far to move the dates of the search before."""
    near_me: bool = False
    wants_further: bool = False
    is_for_a_child: bool = False
    manner: Literal["narrow", "broaden", "follow"] | None = None
    """How it says that it relates to the search before: "only the...", "what about...", "and also..."."""

    wants_events: bool = False
    asks_whats_on: bool = False
    is_other_question: bool = False
    """It begins like a question or an order that is seldom about finding events."""
    wants_more: bool = False
    points_back: bool = False
    """With a word such as "it"."""
    position: int | None = None
    """Of the card that it points at, as a list index."""
    step: int = 0
    """For "the one after that": how far the card that it points at is from the one in view."""
    aspects: list[Aspect] = field(default_factory=list)
    """What it asks about an event."""
    pleasantry: Pleasantry | None = None

    caveats: list[str] = field(default_factory=list)
    """Sentences that tell the visitor what cannot be searched for."""
    is_doubtful: bool = False
    """Something was guessed at or passed over."""

    def states(self, condition: str) -> bool:
        if condition == "topic":
            return bool(self.topics)
        return any(name in self.arguments for name in CONDITIONS[condition])

    @property
    def has_conditions(self) -> bool:
        return bool(self.topics or self.unwanted or self.has_filters)

    @property
    def has_filters(self) -> bool:
        """Whether it changes anything but the topic."""
        return bool(self.arguments or self.dropped or self.near_me or self.wants_further or self.shift)

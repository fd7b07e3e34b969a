"""What one message asks for."""

from dataclasses import dataclass, field
from typing import Any, Literal

from dateutil.relativedelta import relativedelta

from chat.builtin.languages import Language
from chat.builtin.languages.kinds import Kind
from events.search import EventRow
from events.search.query import CONDITIONS

Arguments = dict[str, Any]
Conjunction = Literal["and", "or"]
Fact = Literal["status", "when", "end", "where", "access", "price", "booking", "organiser", "age", "language", "about"]
Pleasantry = Literal["greeting", "thanks", "goodbye", "help", "tags", "cities"]


@dataclass(frozen=True)
class Topic:
    text: str
    """As it would be searched for."""
    tag: str | None = None
    kind: Kind | None = None
    joined_by: Conjunction | None = None
    """The word between it and the topic before."""
    is_implied: bool = False
    """By a child's age. It is given up if it leaves nothing."""

    @property
    def is_known(self) -> bool:
        return bool(self.tag or self.kind)

    @property
    def is_an_ambiguous_genre(self) -> bool:
        return bool(self.kind and self.kind.ambiguous and self.kind.parent)

    @property
    def is_an_audience(self) -> bool:
        return bool(self.kind and (self.kind.age or self.kind.name == "family"))

    def is_part_of(self, other: "Topic") -> bool:
        return bool(self.kind and other.kind and self.kind.parent == other.kind.name)


@dataclass
class Request:
    text: str
    language: Language
    """The one that it was read in, and is answered in."""
    is_foreign: bool = False
    """It is in a language that has no folder."""
    is_cut_short: bool = False
    parts: list[tuple[str, str]] = field(default_factory=list)
    """Each run of its words, with what it was taken as."""

    arguments: Arguments = field(default_factory=dict)
    """The conditions other than the topic."""
    topics: list[Topic] = field(default_factory=list)
    unwanted: list[Topic] = field(default_factory=list)
    story: list[str] = field(default_factory=list)
    """Words that tell of the visitor and name no topic, such as "anxious" in "I'm anxious"."""
    reasons: list[str] = field(default_factory=list)
    """Those of the story that only explain a condition, as "uncle" does in "my uncle speaks only Polish"."""
    has_background: bool = False
    wording: str = ""
    """The topics and the story as they were typed, for a search by meaning."""
    full_wording: str = ""
    """With the filler at either end."""
    wish: str = ""
    """The clause that says what is wanted, if other clauses say why."""
    occasion: str | None = None
    """The "Christmas" of "Christmas markets": it gave the dates, and is a word to look for too."""
    ignored: list[str] = field(default_factory=list)
    """What no search can honour, in the visitor's words."""
    dropped: set[str] = field(default_factory=set)
    """Names from CONDITIONS, or "genre": any kind of music, where it was jazz."""
    shift: relativedelta | None = None
    """For "the week after": how far to move the dates of the search before."""
    near_me: str = ""
    """The words that said so."""
    step_free: str = ""
    """Likewise."""
    wants_further: bool = False
    wants_hours: Literal["earlier", "later"] | None = None
    """Than the event in view."""
    wants_cheaper: bool = False
    would_like_cheap: str = ""
    """The words that said so, with no amount."""

    hints: set[str] = field(default_factory=set)
    """Names from the language's table of hints."""
    named: list[EventRow] = field(default_factory=list)
    """The events whose title it gives, likeliest first."""
    title: str = ""
    position: int | None = None
    """Of the card that it points at, as a list index."""
    step: int = 0
    """For "the one after that": how far the card that it points at is from the one in view."""
    like_the_card: Literal["similar", "same_venue"] | None = None
    """How the events that it asks for should be like the one in view."""
    facts: list[Fact] = field(default_factory=list)
    """What it asks about an event."""
    pleasantry: Pleasantry | None = None
    is_doubtful: bool = False
    """Something was guessed at or passed over."""

    def states(self, condition: str) -> bool:
        if condition == "topic":
            return bool(self.topics)
        return any(name in self.arguments for name in CONDITIONS[condition] if name not in ("sort", "not_places"))

    @property
    def manner(self) -> str | None:
        """How it says that it relates to the search before: "only the...", "what about...", "and also..."."""
        return next((name for name in ("narrow", "broaden", "follow", "more") if name in self.hints), None)

    @property
    def is_a_new_question(self) -> bool:
        return "whats_on" in self.hints and not self.manner

    @property
    def only_leaves_days_out(self) -> bool:
        return "date_from" not in self.arguments and bool(self.arguments.keys() & {"weekdays", "not_dates"})

    @property
    def keywords(self) -> list[str]:
        return [topic.text for topic in self.topics if not topic.is_known]

    @property
    def has_conditions(self) -> bool:
        return bool(self.topics or self.unwanted or self.occasion or self.title or self.has_filters)

    @property
    def has_filters(self) -> bool:
        """Whether it changes anything but the topic."""
        return bool(
            self.arguments
            or self.dropped
            or self.near_me
            or self.wants_further
            or self.shift
            or self.wants_hours
            or self.like_the_card
            or self.ignored
        )

"""What a message asks for: a search, a fact of one event, one of the staff's answers, small talk, or none of these."""

from dataclasses import dataclass
from typing import Literal, cast, get_args

from django.utils.functional import cached_property

from chat import answers
from chat.builtin.cards import card_meant, facts_asked
from chat.builtin.catalogue import is_in_a_title
from chat.builtin.chatter import confidence_in
from chat.builtin.examples import Likeness, leaning, likeness
from chat.builtin.history import History, Row
from chat.builtin.passages import passage_for
from chat.builtin.reading.request import Fact, Pleasantry, Request
from chat.core.context import Context

Route = Literal["search", "fact", "answer", "choice of answers", "small talk", "unknown", "off topic"]

# How much each sign adds to the lead that the examples of searches have over the others.
ASKS_FOR_EVENTS = 0.15
NAMES_A_KIND = 0.1
NAMES_A_TITLE_WORD = 0.05
HAS_A_FILTER = 0.05
IS_FOREIGN = 0.05  # The rules can find no other sign in it.
SUITS_SOME_EVENT = 0.1  # As much is taken off if none suits.
TELLS_A_STORY = 0.05  # People who tell an events site about themselves hope for a suggestion.
ASKS_WHEN_IT_IS_THERE = 0.1  # "When is Comic Con in Leeds?" names an event, even if the site lacks it.
IS_A_QUESTION = -0.05
ASKS_FOR_ADVICE = -0.2
CLEAR_LEAD = 0.15

# How much a lead of each kind takes from the log odds of the staff's answers.
DOUBT_IF_A_SEARCH = 3
DOUBT_IF_OFF_TOPIC = 10
PLAINLY_ON_TOPIC = 0.1

FILTERS = ("place", "dates", "price", "age", "online", "access")
OFF_TOPIC_LEAD = 0.03
LIKE_NO_EVENT = 0.4
LIKE_ANOTHER_MATTER = 0.55
LIKE_A_FACT = 0.5
LIKE_SMALL_TALK = 0.65


@dataclass
class Question:
    """A message that the rules have read, in its conversation. The model is consulted only if they leave a doubt."""

    request: Request
    history: History
    context: Context

    @cached_property
    def likeness(self) -> Likeness:
        return likeness(self.request.text)

    @cached_property
    def matches(self) -> answers.Matches:
        found = answers.match(self.request.text)
        if not (found.by_meaning and (like := self.likeness)):
            return found
        off_topic = like["other"] - like["organisation"] + PLAINLY_ON_TOPIC
        return found.doubted(DOUBT_IF_A_SEARCH * max(self.lead, 0) + DOUBT_IF_OFF_TOPIC * max(off_topic, 0))

    @cached_property
    def card(self) -> Row | None:
        return card_meant(self.request, self.history, self.context.now)

    @cached_property
    def facts(self) -> list[Fact]:
        """What it asks about the card. Empty if that is nothing that a listing holds."""
        request = self.request
        if not self._has_other_words:
            return facts_asked(request) or ["about"]
        if facts := facts_asked(request):  # "How much is parking?" does not ask the price.
            rest = likeness(" ".join(words)) if (words := [*request.keywords, *request.story]) else {}
            is_another_matter = rest.get("organisation", 0) >= max([LIKE_ANOTHER_MATTER, *rest.values()])
            return [] if is_another_matter else facts
        nearest = self._nearest(*get_args(Fact), "organisation")
        return (
            [cast(Fact, nearest)] if nearest != "organisation" and self.likeness.get(nearest, 0) >= LIKE_A_FACT else []
        )

    @cached_property
    def passage(self) -> str:
        """What the card's description says about it."""
        return passage_for(self.request, self.card["id"], self.context) if self.card else ""

    @cached_property
    def pleasantry(self) -> Pleasantry | None:
        if self.request.pleasantry or "looking" in self.request.hints or not self._has_other_words:
            return self.request.pleasantry
        nearest = self._nearest(*self.likeness)
        is_one = nearest in get_args(Pleasantry) and self.likeness[nearest] >= LIKE_SMALL_TALK
        return cast(Pleasantry, nearest) if is_one else None

    @cached_property
    def route(self) -> Route:
        matches = self.matches
        if matches.sure and matches.sure.score == 1:
            return "answer"
        if self.card:
            return "fact" if self.facts or self.passage else "answer" if matches.sure else "unknown"
        if self._is_small_talk:
            return "small talk"
        is_a_search = self._is_plainly_a_search or self.lead > 0
        if route := self._route_to_staff(is_a_search):
            return route
        return "search" if is_a_search else "off topic" if self._is_like_other_matters else "unknown"

    def _route_to_staff(self, is_a_search: bool) -> Route | None:
        """On a site about one subject every question is like a search, so it takes more than likeness to be one."""
        request, matches = self.request, self.matches
        asks_for_advice = "advice" in request.hints
        if is_a_search and (self._asks_for_events or not (self._has_other_words or asks_for_advice)):
            return None
        is_asking = self._is_a_question or (self._has_other_words and request.text.endswith(("?", "？")))
        if matches.sure or (matches.probable and (is_asking or not is_a_search)):
            return "answer"
        return "choice of answers" if matches.likely and (asks_for_advice or not is_a_search) else None

    @cached_property
    def lead(self) -> float:
        """Above 0, it asks for events."""
        request, hints, keywords = self.request, self.request.hints, self.request.keywords
        names_a_kind = any(topic.is_known for topic in request.topics) or bool(request.title)
        signs = (
            ASKS_FOR_EVENTS * ("events" in hints)
            + NAMES_A_KIND * names_a_kind
            + NAMES_A_TITLE_WORD * (0 < len(keywords) <= 3 and is_in_a_title(" ".join(keywords)))
            + HAS_A_FILTER * request.has_filters
            + HAS_A_FILTER * (sum(map(request.states, FILTERS)) > 1 and not self._is_a_question)
            + ASKS_WHEN_IT_IS_THERE * ("when" in request.facts and bool(keywords) and request.states("place"))
            + IS_A_QUESTION * bool({"question", "yes_or_no"} & hints)
            + ASKS_FOR_ADVICE * ("advice" in hints)
        )
        if self.history.search and not self._is_a_question:
            signs += ASKS_FOR_EVENTS * (request.has_filters or names_a_kind or bool(request.manner))
        if (by_meaning := leaning(request.text)) is not None:
            signs += IS_FOREIGN * request.is_foreign
            signs += TELLS_A_STORY * self._tells_a_story
            signs += SUITS_SOME_EVENT * (2 * self.confidence - 1) if self._has_other_words else 0
            return signs + by_meaning
        if "advice" in hints:
            return min(signs, 0)
        is_named = any(keyword[0].isupper() for keyword in keywords) or request.states("place")
        is_bare = not self._is_a_question and not request.story and ("looking" in hints or len(keywords) < 3)
        return signs + NAMES_A_KIND * (bool(keywords) and (is_bare or is_named or request.is_foreign))

    @cached_property
    def confidence(self) -> float:
        """That some event suits what it describes."""
        return confidence_in(self.request.wording, self.context.now)

    @property
    def _has_other_words(self) -> bool:
        """Words that the rules do not know."""
        request = self.request
        return bool(request.keywords or request.story or request.has_background or request.is_foreign)

    @property
    def _tells_a_story(self) -> bool:
        is_personal = "speaker" in self.request.hints and self._has_other_words
        return is_personal and not (self._is_a_question or self.request.has_filters)

    @property
    def _is_a_question(self) -> bool:
        return bool({"question", "yes_or_no", "advice"} & self.request.hints or self.request.facts)

    @property
    def _asks_for_events(self) -> bool:
        request = self.request
        is_somewhere = request.states("place") or request.states("dates") or bool(request.near_me)
        seeks_a_kind = "looking" in request.hints and any(topic.is_known for topic in request.topics)
        is_a_change = bool(self.history.search and request.has_filters)
        return "advice" not in request.hints and (
            "events" in request.hints or seeks_a_kind or is_somewhere or is_a_change
        )

    @property
    def _is_plainly_a_search(self) -> bool:
        """The rules knew every word. The examples can only overrule them outright: "what's on my calendar today?"."""
        request, hints = self.request, self.request.hints
        is_a_follow_up = bool(self.history.search) and (request.has_conditions or "more" in hints)
        if self._has_other_words or "advice" in hints:
            return False
        if is_a_follow_up or request.arguments.get("sort"):
            return True
        if request.states("dates") and request.arguments.keys() & {"venue", "places"} and request.facts:
            return True
        if request.facts or not (request.has_conditions or {"events", "looking"} & hints):
            return False
        return not self.likeness or self.lead > -CLEAR_LEAD

    @property
    def _is_small_talk(self) -> bool:
        request = self.request
        if request.has_filters or any(topic.is_known for topic in request.topics) or request.title:
            return False
        if self._has_other_words:
            return bool(self.pleasantry) and (not request.pleasantry or (self.lead <= 0 and not self._is_a_question))
        if request.position is not None or request.step or request.pleasantry in ("help", "goodbye", "tags", "cities"):
            return True
        if request.facts and "points_back" in request.hints and not self.matches.sure:
            return True
        if self._is_plainly_a_search or request.unwanted:
            return False
        return bool(request.pleasantry) or not (self._is_a_question or self.matches.sure or self._is_like_other_matters)

    @property
    def _is_like_other_matters(self) -> bool:
        like = self.likeness
        return bool(like) and like["other"] > max(LIKE_NO_EVENT, like["organisation"] + OFF_TOPIC_LEAD)

    def _nearest(self, *labels: str) -> str:
        return max(labels, key=lambda label: self.likeness.get(label, 0), default="")

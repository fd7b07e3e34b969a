"""Decides what to do next: search, look at one event, or speak."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from django.utils.functional import cached_property

from chat.builtin.catalogue import catalogue
from chat.builtin.chatter import chatter_in
from chat.builtin.examples import EXAMPLES
from chat.builtin.history import Row, recall
from chat.builtin.languages import detect
from chat.builtin.languages.words import split
from chat.builtin.next_search import Plan, next_search
from chat.builtin.reading import Reader
from chat.builtin.replies import facts, listing, small_talk
from chat.builtin.replies.voice import Voice
from chat.builtin.routes import Question
from chat.builtin.sureness import is_sure
from chat.builtin.venue_names import with_the_venue_translated
from chat.core.context import Context
from chat.core.frames import Frame
from chat.core.markdown import escape, link
from chat.core.messages import Message, ToolCall
from chat.tools.links import links_in
from events.places import find_cities
from events.search import IndexNotReady, QueryError, SearchQuery, is_ready, search
from eventsite.models import SiteSettings


@dataclass(frozen=True)
class Decision:
    """Either a call to make or the text of the reply."""

    text: str = ""
    call: ToolCall | None = None
    sure: bool = False
    """The call is a search that a model would make too, so its cards can be shown before the model answers."""
    ignored: tuple[str, ...] = ()
    """The parts of the message that the call does not honour."""
    lacks_location: bool = False
    """The visitor said "near me", and it is not known where that is."""
    rows_named: int | None = None
    """How many rows the text lists, if it reports on a lookup."""
    unanswered: bool = False
    frames: tuple[Frame, ...] = ()


def warm_up() -> None:
    find_cities("London")
    EXAMPLES.vectors()
    if is_ready():
        Reader(datetime.now(UTC), catalogue()).read("Jazz in Cambridge, England or in Germany next Friday")


def decide(messages: list[Message], context: Context) -> Decision:
    """Uses the database and the encoder, so call it in a thread."""
    assistant = Assistant(messages, context)
    try:
        return assistant.report() if assistant.history.answer else assistant.act()
    except (IndexNotReady, QueryError) as error:
        voice = Voice.for_message(assistant.history.question, context)
        return Decision(voice.say("talk.starting" if isinstance(error, IndexNotReady) else "talk.too_much"))


class Assistant:
    """At one point of one conversation."""

    def __init__(self, messages: list[Message], context: Context) -> None:
        self.history, self.context = recall(messages), context

    @cached_property
    def site(self) -> SiteSettings:
        return SiteSettings.load()

    @cached_property
    def reader(self) -> Reader:
        browser = [self.context.language]
        spoken = (detect(split(text), browser) for text in self.history.earlier_questions)
        languages = (*(language.code for language in spoken if language), *browser)
        return Reader(self.context.now, catalogue(), self.site.home_area, languages, bool(self.history.search))

    @cached_property
    def question(self) -> Question:
        request = self.reader.read(text := self.history.question)
        if translated := with_the_venue_translated(request, self.reader.catalogue):
            reader = replace(self.reader, languages=(request.language.code,))
            return Question(replace(reader.read(translated), is_doubtful=True), self.history, self.context)
        if chatter := chatter_in(request, self.context.now):
            request = replace(replace(self.reader, chatter=chatter).read(text), is_doubtful=True)
        return Question(request, self.history, self.context)

    @cached_property
    def voice(self) -> Voice:
        return Voice(self.question.request.language, self.context.now)

    @cached_property
    def plan(self) -> Plan:
        return next_search(
            self.question.request, self.history, self.context, self.reader.catalogue, self.site.home_area
        )

    def act(self) -> Decision:
        question, voice = self.question, self.voice
        match question.route:
            case "search":
                return self._search()
            case "fact" if question.card:
                return Decision(call=ToolCall.of_our_own("event_details", self._date_meant(question.card)))
            case "answer":
                found = question.matches.ranked[0]
                return Decision(found.answer, frames=(*links_in(found.answer), found.frame()))
            case "choice of answers":
                text = f"{voice.say('talk.did_you_mean')} {self._contact()}".strip()
                return _say(text, [match.question for match in question.matches.likely], unanswered=True)
            case "small talk":
                return _say(*small_talk.reply(question, self.context, voice))
        if card := question.card:
            text = voice.say(
                "talk.unknown_of_event",
                event=link(card["title"], card["url"]) if "url" in card else escape(card["title"]),
            )
        else:
            text = voice.say("talk.unknown")
        return Decision(
            f"{text} {self._contact()}".strip(),
            unanswered=question.route == "unknown",
            frames=tuple(links_in(self.site.contact)),
        )

    def report(self) -> Decision:
        assert self.history.answer
        lookup, request, voice = self.history.answer, self.question.request, self.voice
        if "error" in lookup.result:
            return Decision(listing.failure(lookup.result["error"], self.context, voice))
        if lookup.tool == "event_details":
            return Decision(facts.reply(lookup.result, self.question.facts, self.question.passage, voice), rows_named=1)

        text, rows_named = listing.report(lookup, request, self.context, voice)
        if request.near_me in lookup.result.get("ignored", ()):
            return Decision(text, rows_named=rows_named, frames=({"type": "ask_location"},))
        ways = [] if lookup.result["total"] else listing.ways_to_widen(lookup.arguments, self.context, voice)
        return Decision(text, rows_named=rows_named, frames=_say(text, ways).frames)

    def _search(self) -> Decision:
        request, history, (arguments, ignored) = self.question.request, self.history, self.plan
        if "more" in request.hints and history.search and arguments == history.conditions:
            if history.rows_seen >= history.search.result["total"]:
                return _say(
                    self.voice.say("listing.no_more"), listing.ways_to_widen(arguments, self.context, self.voice)
                )
            return Decision(call=ToolCall.of_our_own("event_search", arguments | {"offset": history.rows_seen}))
        if any(row["status"] == "cancelled" for row in request.named):
            arguments = arguments | {"include_cancelled": True}
        return Decision(
            call=ToolCall.of_our_own("event_search", arguments),
            sure=is_sure(self.question, self.plan, self.reader),
            ignored=tuple(ignored),
            lacks_location=request.near_me in ignored,
        )

    def _date_meant(self, card: Row) -> dict[str, int]:
        """The one on the card, unless the message names a day: "is it still on next Friday?"."""
        arguments, occurrence = self.question.request.arguments, card.get("occurrence_id")
        if "date_from" in arguments:
            days = {name: arguments[name] for name in ("date_from", "date_to")}
            words = '"{}"'.format(card["title"][:200].replace('"', " "))
            rows = search(SearchQuery(search=words, include_cancelled=True, **days))["events"]
            occurrence = next((row["occurrence_id"] for row in rows if row["id"] == card["id"]), occurrence)
        return {"id": card["id"]} | ({"occurrence_id": occurrence} if occurrence else {})

    def _contact(self) -> str:
        return self.voice.say("talk.contact", contact=escape(self.site.contact)) if self.site.contact else ""


def _say(text: str, suggestions: list[str], *, unanswered: bool = False) -> Decision:
    frames: tuple[Frame, ...] = ({"type": "quick_replies", "replies": suggestions},) if suggestions else ()
    return Decision(text, unanswered=unanswered, frames=frames)

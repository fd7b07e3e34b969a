"""What a search found."""

from collections.abc import Iterator

from chat.builtin.history import Lookup
from chat.builtin.reading.request import Arguments, Request
from chat.builtin.replies import rows
from chat.builtin.replies.conditions import in_brackets
from chat.builtin.replies.voice import Voice
from chat.core.context import Context
from chat.core.markdown import PARAGRAPH, escape
from chat.tools.pins import LIMITED
from events.search.query import CONDITIONS

ROWS_NAMED = 3
_WAYS_TO_WIDEN = ("dates", "place", "topic", "price")


def report(search: Lookup, request: Request, context: Context, voice: Voice) -> tuple[str, int]:
    """The text, and how many rows it names."""
    lines = [rows.line(row, voice) for row in search.result["events"][:ROWS_NAMED]]
    named = "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1)) if lines[1:] else "".join(lines)
    notes = " ".join(_notes(search, request, context, voice))
    return PARAGRAPH.join(filter(None, [notes, _headline(search, voice), named])), len(lines)


def _notes(search: Lookup, request: Request, context: Context, voice: Voice) -> Iterator[str]:
    result = search.result
    if request.is_cut_short:
        yield voice.say("listing.cut_short")
    if request.is_foreign:
        yield voice.say("listing.other_language")
    if "limited" in result:
        yield _limited(context, voice)
    if request.near_me in result.get("ignored", ()):
        yield voice.say("listing.no_location")
    corrections = dict(result.get("corrected_places", {}))
    if "searched_for" in result and "relaxed" not in result:
        corrections[search.arguments.get("search", "")] = result["searched_for"]
    for typed, tried in corrections.items():
        yield voice.say("listing.respelt", typed=escape(typed), tried=escape(tried))


def _headline(search: Lookup, voice: Voice) -> str:
    total, offset = search.result["total"], search.arguments.get("offset", 0)
    conditions = in_brackets(search.arguments, voice)
    if offset and total:
        has_rows = bool(search.result["events"])
        return voice.say("listing.next_page" if has_rows else "listing.no_more", count=total, first=offset + 1)
    if relaxed := search.result.get("relaxed"):
        ways = voice.joined([voice.say(f"listing.widened_{way}") for way in relaxed["widened"]])
        return f"{voice.say('listing.nothing', conditions=conditions)} {voice.say('listing.widened', ways=ways)}"
    if total:
        return voice.say("listing.found", count=total, conditions=conditions)
    return voice.say("listing.nothing", conditions=conditions)


def _limited(context: Context, voice: Voice) -> str:
    return voice.say("listing.limited", conditions=in_brackets(context.pinned, voice))


def failure(error: str, context: Context, voice: Voice) -> str:
    return _limited(context, voice) if error == LIMITED else voice.say("talk.failure", error=escape(error.rstrip(".")))


def ways_to_widen(arguments: Arguments, context: Context, voice: Voice) -> list[str]:
    droppable = arguments.keys() - context.pinned.keys() - {"sort"}
    return [voice.say(f"buttons.{name}") for name in _WAYS_TO_WIDEN if droppable.intersection(CONDITIONS[name])]

"""A search's conditions in words."""

from collections.abc import Iterator
from datetime import date
from typing import get_args

from chat.builtin.reading.request import Arguments
from chat.builtin.replies.voice import Voice
from chat.core.markdown import escape
from events.domain.wording import describe_day, describe_money
from events.places import find_country
from events.search import choices_in
from events.search.query.values import Weekday

PLACES_NAMED = 3


def in_brackets(arguments: Arguments, voice: Voice) -> str:
    """Such as " (Jazz, free, Leeds, Fri 8 Mar 2030)". A list reads well in any language, where a sentence would not."""
    parts = (part for tell in (_subject, _qualifiers, _place, _time) for part in tell(arguments, voice) if part)
    listed = ", ".join(parts)
    return voice.say("listing.conditions", conditions=listed) if listed else ""


def _subject(arguments: Arguments, voice: Voice) -> Iterator[str]:
    yield from map(escape, arguments.get("tags", []))
    yield voice.joined([*map(escape, arguments.get("any_tags", []))], "or")
    if about := arguments.get("about"):
        yield voice.quoted(about)
    choices = choices_in(arguments.get("search", ""))
    if plain := [term.strip('"') for term, *others in choices if not others and not term.startswith("-")]:
        yield voice.quoted(" ".join(plain))
    for choice in choices:
        words = voice.joined([voice.quoted(term.strip('-"')) for term in choice], "or")
        yield voice.say("conditions.not", name=words) if choice[0].startswith("-") else words if choice[1:] else ""


def _qualifiers(arguments: Arguments, voice: Voice) -> Iterator[str]:
    for name, if_true, if_false in [("free", "free", "paid"), ("online", "online", "in_person")]:
        if name in arguments:
            yield voice.say(f"conditions.{if_true if arguments[name] else if_false}")
    if "max_price" in arguments:
        amount = describe_money(arguments["max_price"], arguments.get("currency"), voice.language.code)
        yield voice.say("conditions.up_to", amount=amount)
    if arguments.get("sort") == "price":
        yield voice.say("conditions.cheapest_first")
    if arguments.get("step_free"):
        yield voice.say("conditions.step_free")
    if ages := [str(age) for age in [arguments.get("age"), *arguments.get("ages", [])] if age is not None]:
        yield voice.say("conditions.ages", ages=voice.joined(ages))
    if organiser := arguments.get("organiser"):
        yield voice.say("conditions.by", name=escape(organiser))
    if language := arguments.get("language"):
        yield voice.say("conditions.language", name=voice.language_name(language))


def _place(arguments: Arguments, voice: Voice) -> Iterator[str]:
    yield escape(arguments.get("venue", ""))
    yield _places(arguments.get("places", []), voice)
    if near := arguments.get("near"):
        name = escape(near) if any(map(str.isalpha, near)) else voice.say("conditions.you")
        radius = arguments.get("radius_km")
        yield voice.say("conditions.within" if radius else "conditions.near", name=name, km=voice.number(radius or 0))
    yield escape(arguments.get("locality", ""))
    area = arguments.get("country", "")
    yield voice.country_name(code) if (code := find_country(area)) else escape(area)
    if unwanted := arguments.get("not_places"):
        yield voice.say("conditions.not", name=_places(unwanted, voice))


def _places(names: list[str], voice: Voice) -> str:
    """One venue often has several spellings, of which the first will do."""
    starts = {name.partition(",")[0].casefold(): name.partition(",")[0] for name in reversed(names)}
    shown = [*map(escape, reversed(starts.values()))]
    return voice.joined(shown[:PLACES_NAMED] + ["…"] * (len(shown) > PLACES_NAMED), "or")


def _time(arguments: Arguments, voice: Voice) -> Iterator[str]:
    def day(value: object) -> str:
        return describe_day(date.fromisoformat(str(value)), voice.language.code) if value else ""

    first, last = day(arguments.get("date_from")), day(arguments.get("date_to"))
    if first and last:
        yield " – ".join(dict.fromkeys([first, last]))
    elif first or last:
        yield voice.say("conditions.from_day" if first else "conditions.until_day", day=first or last)
    names = voice.language.locale.days["format"]["wide"]
    wanted = {names[number]: name in arguments.get("weekdays", ()) for number, name in enumerate(get_args(Weekday))}
    is_most = sum(wanted.values()) > 5
    days = voice.joined([name for name, is_wanted in wanted.items() if is_wanted != is_most], "or")
    yield voice.say("conditions.not", name=days) if is_most and days else days
    if left_out := arguments.get("not_dates"):
        yield voice.say("conditions.not", name=" – ".join(dict.fromkeys([day(min(left_out)), day(max(left_out))])))
    earliest, latest = (str(arguments.get(name, ""))[:5] for name in ("time_from", "time_to"))
    if earliest and latest:
        yield f"{earliest}–{latest}"
    elif earliest or latest:
        yield voice.say("conditions.from_time" if earliest else "conditions.by_time", time=earliest or latest)

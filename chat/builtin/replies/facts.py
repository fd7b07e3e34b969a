"""Answers about one event, from its details."""

from collections.abc import Callable
from urllib.parse import urlsplit

from chat.builtin.history import Row
from chat.builtin.reading.request import Fact
from chat.builtin.replies import rows
from chat.builtin.replies.voice import Voice
from chat.core.markdown import PARAGRAPH, escape, link

OTHER_DATES_NAMED = 3


def reply(event: Row, facts: list[Fact], passage: str, voice: Voice) -> str:
    """`passage` is the part of its description that bears on the question, if any does."""
    if passage:
        facts = [fact for fact in facts if fact != "about"]
    elif "about" in facts or not facts:
        facts = facts or ["about"]
        basics: list[Fact] = ["when", "where", "price"] if rows.price(event, voice) else ["when", "where"]
        facts = sorted(dict.fromkeys(basics + facts), key=lambda fact: fact == "about")
    sentences = [_ANSWERS[fact](event, voice) for fact in facts]
    if trouble := rows.marks(event, voice):
        sentences.insert(0, voice.say("facts.trouble", marks=voice.joined(trouble)))
    answer = " ".join(filter(None, dict.fromkeys(sentences)))
    paragraphs = [f"**{link(event['title'], event['url'])}**", answer, passage and f"> {escape(passage)}"]
    return PARAGRAPH.join(filter(None, paragraphs))


def _other_dates(event: Row, voice: Voice, key: str, *, going_ahead: bool) -> str:
    others = [date for date in event["dates"] if date["start"] != event["start"] and not date["ended"]]
    named = [rows.when(event | date, voice) for date in others if (date["status"] == "scheduled") == going_ahead]
    text = voice.say(f"facts.{key}", dates="; ".join(named[:OTHER_DATES_NAMED])) if named else ""
    return f"{text.rstrip('.。')}…" if len(named) > OTHER_DATES_NAMED else text


def _date(event: Row, voice: Voice) -> str:
    return voice.say("facts.when", when=rows.when(event, voice)) if event["start"] else voice.say("facts.no_date")


def _when(event: Row, voice: Voice) -> str:
    date = _date(event, voice) if event["status"] == "scheduled" else ""
    return f"{date} {_other_dates(event, voice, 'other_dates', going_ahead=True)}".strip()


def _status(event: Row, voice: Voice) -> str:
    note = escape(event["note"] or "")
    if event["status"] != "scheduled":
        return f"{note} {_when(event, voice)}".strip()
    state = voice.say("facts.over" if all(date["ended"] for date in event["dates"]) else "facts.going_ahead")
    return f"{state} {_date(event, voice)} {_other_dates(event, voice, 'called_off', going_ahead=False)}".strip()


def _end(event: Row, voice: Voice) -> str:
    if not event["end"]:
        return f"{voice.say('facts.no_end')} {_date(event, voice)}"
    return voice.say("facts.ends", when=rows.when(event, voice, only_the_end=True))


def _where(event: Row, voice: Voice) -> str:
    if event["attendance"] == "online":
        return voice.say("facts.online")
    venue = ", ".join(filter(None, [event["venue"] or event["place_note"], event["address"]["street"]]))
    place = rows.where(event | {"venue": venue, "attendance": None}, voice).rstrip(".")
    also = f" {voice.say('facts.also_online')}" if event["attendance"] == "both" else ""
    return (voice.say("facts.where", place=place) if place else voice.say("facts.no_place")) + also


def _access(event: Row, voice: Voice) -> str:
    notes = event["address"]["access_notes"]
    known = (
        []
        if event["step_free"] is None
        else [voice.say("facts.step_free" if event["step_free"] else "facts.has_steps")]
    )
    known += [voice.say("facts.access", notes=escape(notes).rstrip("."))] if notes else []
    return " ".join(known) or voice.say("facts.online" if event["attendance"] == "online" else "facts.no_access")


def _price(event: Row, voice: Voice) -> str:
    kind, note = event["price"]["kind"], escape(event["price"]["note"] or "")
    if kind != "free" and (amount := rows.price(event, voice)):
        return f"{voice.say('facts.costs', amount=amount)} {note}".strip()
    return f"{voice.say(f'facts.{kind}')} {note}".strip() if kind != "unknown" else note or voice.say("facts.no_price")


def _booking(event: Row, voice: Voice) -> str:
    address = event["booking_url"] or event["url"]
    shown = link((urlsplit(address).hostname or address).removeprefix("www."), address)
    return voice.say("facts.booking" if event["booking_url"] else "facts.no_booking", link=shown)


def _organiser(event: Row, voice: Voice) -> str:
    if not (organiser := event["organiser"]):
        return voice.say("facts.no_organiser")
    contact = ", ".join(escape(organiser[name]) for name in ("email", "phone") if organiser[name])
    return voice.say("facts.organiser", name=escape(organiser["name"]) + (f" ({contact})" if contact else ""))


def _age(event: Row, voice: Voice) -> str:
    youngest, oldest = event["age_min"], event["age_max"]
    key = (
        ("ages_between" if youngest else "ages_up_to") if oldest is not None else "ages_from" if youngest else "no_ages"
    )
    return voice.say(f"facts.{key}", youngest=youngest, oldest=oldest)


def _language(event: Row, voice: Voice) -> str:
    names = voice.joined([*map(voice.language_name, event["languages"])])
    return voice.say("facts.languages", names=names) if names else voice.say("facts.no_languages")


def _description(event: Row, voice: Voice) -> str:
    tags = voice.say("facts.tags", names=escape(voice.joined(event["tags"]))) if event["tags"] else ""
    return f"{tags}{PARAGRAPH}> {escape(event['summary'])}" if event["summary"] else tags


_ANSWERS: dict[Fact, Callable[[Row, Voice], str]] = {
    "status": _status,
    "when": _when,
    "end": _end,
    "where": _where,
    "access": _access,
    "price": _price,
    "booking": _booking,
    "organiser": _organiser,
    "age": _age,
    "language": _language,
    "about": _description,
}

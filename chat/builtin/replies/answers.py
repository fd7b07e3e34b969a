"""Answers about one event, from its details."""

from collections.abc import Callable

from chat.builtin.history import Row
from chat.builtin.replies.wording import joined, price, warnings, when, where
from chat.builtin.request import Aspect
from chat.core.markdown import escape, link

OTHER_DATES_NAMED = 3


def about(event: Row, card: Row | None, aspects: list[Aspect]) -> str:
    """`card` is the row that the visitor saw, whose date may be a later one than the event's next."""
    if card:
        event = event | {name: card[name] for name in ("start", "end", "all_day", "status", "venue", "locality")}
    if "about" in aspects:
        basics: list[Aspect] = ["when", "where", "price"] if price(event) else ["when", "where"]
        aspects = list(dict.fromkeys(basics + aspects))
        aspects.sort(key=lambda aspect: aspect == "about")
    sentences = [_ANSWERS[aspect](event) for aspect in aspects]
    if trouble := warnings(event):
        sentences.insert(0, f"It is **{joined(trouble)}**.")
    return f"**{link(event['title'], event['url'])}**\n\n{' '.join(filter(None, sentences))}"


def _when(event: Row) -> str:
    if not event["start"]:
        return "It has no date yet."
    others = [
        when(date)
        for date in event["dates"]
        if date["start"] != event["start"] and date["status"] == "scheduled" and not date["ended"]
    ]
    lead_in = "Other dates include" if len(others) > OTHER_DATES_NAMED else "It is also on"
    also = f" {lead_in} {'; '.join(others[:OTHER_DATES_NAMED])}." if others else ""
    return f"It’s on {when(event)}{'' if event['all_day'] else ', local time'}.{also}"


def _where(event: Row) -> str:
    if event["attendance"] == "online":
        return "It takes place online."
    venue = ", ".join(filter(None, [event["venue"] or event["place_note"], event["address"]["street"]]))
    if not (venue or event["locality"] or event["country"]):
        return "The listing doesn’t say where it is."
    return f"It takes place {'at' if venue else 'in'} {where(event | {'venue': venue}).rstrip('.')}."


def _access(event: Row) -> str:
    notes = event["address"]["access_notes"]
    return f"Access: {escape(notes).rstrip('.')}." if notes else "The listing doesn’t say how accessible it is."


def _price(event: Row) -> str:
    kind, note = event["price"]["kind"], event["price"]["note"]
    if kind == "free":
        answer = "It’s free."
    elif amount := price(event):
        answer = f"It costs {amount.replace('Up to', 'up to')}."
    else:
        answer = "It isn’t free, but no amount is listed." if kind == "paid" else "" if note else "No price is listed."
    return f"{answer} {escape(note or '')}".strip()


def _booking(event: Row) -> str:
    if event["booking_url"]:
        return f"Here is its {link('booking page', event['booking_url'])}."
    return f"No booking link is listed, so try {link('the event’s page', event['url'])}."


def _organiser(event: Row) -> str:
    if not (organiser := event["organiser"]):
        return "No organiser is listed."
    contact = joined([escape(organiser[name]) for name in ("email", "phone") if organiser[name]], "or")
    return f"It’s organised by {escape(organiser['name'])}{f' ({contact})' if contact else ''}."


def _age(event: Row) -> str:
    youngest, oldest = event["age_min"], event["age_max"]
    if oldest is not None:
        return f"It’s for ages {youngest} to {oldest}." if youngest else f"It’s for ages up to {oldest}."
    return f"It’s for ages {youngest} and over." if youngest else "No age range is listed."


def _description(event: Row) -> str:
    tags = f"It’s listed under {escape(joined(event['tags']))}." if event["tags"] else ""
    return f"{tags}\n\n> {escape(event['summary'])}" if event["summary"] else tags


_ANSWERS: dict[Aspect, Callable[[Row], str]] = {
    "when": _when,
    "where": _where,
    "access": _access,
    "price": _price,
    "booking": _booking,
    "organiser": _organiser,
    "age": _age,
    "about": _description,
}

"""What a search found."""

from datetime import date
from typing import Any

from chat.builtin.history import History, Row
from chat.builtin.replies.wording import events_like, link, plain, price, warnings, when, where
from chat.builtin.request import CONDITIONS, Arguments, Request
from chat.context import Context

ROWS_NAMED = 3
_WAYS_TO_WIDEN = {"dates": "Any date", "place": "Anywhere", "topic": "Any topic", "price": "Any price"}


def report(arguments: Arguments, result: dict[str, Any], request: Request, today: date, *, needs_a_place: bool) -> str:
    rows, total = result["events"], result["total"]
    notes = list(dict.fromkeys(request.caveats))
    if needs_a_place:
        notes.append("I don’t know where you are, so I looked everywhere. Tell me your town, or share your location.")
    lines = [f"{number}. {_line(row)}" for number, row in enumerate(rows[:ROWS_NAMED], 1)]
    if total > arguments.get("offset", 0) + len(rows):
        notes.append("Say “more” for the next ones.")
    paragraphs = [_headline(arguments, result, today), _line(rows[0]) if total == len(rows) == 1 else "\n".join(lines)]
    return "\n\n".join(filter(None, [*paragraphs, " ".join(notes)]))


def _headline(arguments: Arguments, result: dict[str, Any], today: date) -> str:
    total, shown, offset = result["total"], len(result["events"]), arguments.get("offset", 0)
    if not total:
        return f"I couldn’t find any {events_like(arguments, today)}."
    if relaxed := result.get("relaxed"):
        return f"I couldn’t find any {events_like(arguments, today)}. {plain(relaxed['message'])}"

    correction = ""
    if corrected := result.get("searched_for"):
        correction = f"Nothing mentions “{plain(arguments['search'])}”, so I tried a similar spelling. "
        arguments = arguments | {"search": corrected}
    found = f"{total:,} {events_like(arguments, today, count=total)}"
    if offset:
        numbers = f"are numbers {offset + 1} to {offset + shown}" if shown > 1 else "is the last"
        return f"Here {numbers} of the {found}." if shown else f"There are no more than those {found}."
    return f"{correction}I found {found}{', including' if total > ROWS_NAMED else ''}:"


def _line(row: Row) -> str:
    more = row.get("more_dates")
    dates = when(row) + (f" and {more} more date{'s' * (more > 1)}" if more else "")
    distance = f"{row['distance_km']:,.0f} km away" if row.get("distance_km", 0) >= 1 else ""
    facts = [dates, where(row), distance, price(row), *(f"**{warning}**" for warning in warnings(row))]
    return f"{link(row['title'], row['url'])}: {' · '.join(filter(None, facts))}"


def no_more(history: History) -> str:
    return "That’s all I have for this search." + (" Shall I look more widely?" if history.conditions else "")


def no_such_row(history: History) -> str:
    if not (count := len(history.rows)):
        return "I haven’t listed any events to choose from. What are you looking for?"
    return f"There {'is only one event' if count == 1 else f'are only {count} events'} in that list."


def failure(error: str) -> str:
    return f"Sorry, I couldn’t look that up ({plain(error.rstrip('.'))})."


def ways_to_widen(arguments: Arguments, context: Context) -> list[str]:
    droppable = arguments.keys() - context.pinned.keys()
    return [text for condition, text in _WAYS_TO_WIDEN.items() if droppable.intersection(CONDITIONS[condition])]

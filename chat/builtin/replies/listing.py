"""What a search found."""

from datetime import date, datetime
from typing import Any

from chat.builtin.history import History, Row
from chat.builtin.replies.wording import day_of, events_like, price, town, warnings, when, where
from chat.builtin.request import Arguments, Request
from chat.core.context import Context
from chat.core.markdown import escape, link
from chat.tools.conditions import CONDITIONS

ROWS_NAMED = 3
_WAYS_TO_WIDEN = {"dates": "Any date", "place": "Anywhere", "topic": "Any topic", "price": "Any price"}


def report(
    arguments: Arguments, result: dict[str, Any], request: Request, now: datetime, *, needs_a_place: bool
) -> str:
    rows, total = result["events"], result["total"]
    notes = list(dict.fromkeys(request.caveats))
    if request.occasion and total and request.occasion not in arguments.get("search", ""):
        notes.append(f"None of these mentions “{escape(request.occasion)}”, so I went by the dates.")
    if needs_a_place:
        notes.append("I don’t know where you are, so I looked everywhere. Tell me your town, or share your location.")
    if total == len(rows) == 1:
        named = _line(rows[0], [when(rows[0]), where(rows[0]), price(rows[0])], now)
    else:
        lines = (_line(row, [day_of(row, now.date()), town(row)], now) for row in rows[:ROWS_NAMED])
        named = "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
    return "\n\n".join(filter(None, [" ".join(notes), _headline(arguments, result, now.date()), named]))


def _headline(arguments: Arguments, result: dict[str, Any], today: date) -> str:
    total, shown, offset = result["total"], len(result["events"]), arguments.get("offset", 0)
    if not total:
        return f"I couldn’t find any {events_like(arguments, today)}."
    if relaxed := result.get("relaxed"):
        return f"I couldn’t find any {events_like(arguments, today)}. {escape(relaxed['message'])}"

    correction = ""
    if corrected := result.get("searched_for"):
        correction = f"Nothing mentions “{escape(arguments['search'])}”, so I tried a similar spelling. "
        arguments = arguments | {"search": corrected}
    found = f"{total:,} {events_like(arguments, today, count=total)}"
    if offset:
        numbers = f"are numbers {offset + 1} to {offset + shown}" if shown > 1 else "is the last"
        return f"Here {numbers} of the {found}:" if shown else f"There are no more than those {found}."
    return f"{correction}I found {found}{', including' if total > ROWS_NAMED else ''}:"


def _line(row: Row, facts: list[str], now: datetime) -> str:
    distance = f"{row['distance_km']:,.0f} km away" if row.get("distance_km", 0) >= 1 else ""
    is_over = not row["all_day"] and row["end"] and datetime.fromisoformat(row["end"]) <= now
    marks = [f"**{mark}**" for mark in (["already over"] if is_over else warnings(row))]
    return f"{link(row['title'], row['url'])}: {' · '.join(filter(None, [*facts, distance, *marks]))}"


def no_more(history: History) -> str:
    return "That’s all I have for this search." + (" Dropping a condition may find more." if history.conditions else "")


def no_such_row(history: History) -> str:
    if not (count := len(history.rows)):
        return "I haven’t listed any events to choose from. What are you looking for?"
    return f"There {'is only one event' if count == 1 else f'are only {count} events'} in that list."


def failure(error: str) -> str:
    return f"Sorry, I couldn’t look that up ({escape(error.rstrip('.'))})."


def ways_to_widen(arguments: Arguments, context: Context) -> list[str]:
    droppable = arguments.keys() - context.pinned.keys() - {"sort"}
    return [text for condition, text in _WAYS_TO_WIDEN.items() if droppable.intersection(CONDITIONS[condition])]

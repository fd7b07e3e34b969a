import re
from collections.abc import Callable

from chat.core.context import Context

PLACEHOLDER = re.compile(r"\{(\w+)\}")


def prompt_from(template: str) -> Callable[[Context], str]:
    """Fill in a few fixed names. This is no format string: other braces, as in a JSON example, stay as they are."""

    def prompt(context: Context) -> str:
        now = context.now
        values = {
            "date": now.date().isoformat(),
            "time": f"{now:%H:%M}",
            "weekday": f"{now:%A}",
            "time_zone": str(now.tzinfo),
            "now": now.isoformat(timespec="minutes"),
        }
        return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), template)

    return prompt

from collections.abc import Container
from itertools import count

from chat.models.validators import MAX_NAME_LENGTH


def unused_name(name: str, taken: Container[str]) -> str:
    """The name itself, or else name_2, name_3 and so on."""
    if name not in taken:
        return name
    numbered = (name[: MAX_NAME_LENGTH - len(f"_{number}")] + f"_{number}" for number in count(2))
    return next(each for each in numbered if each not in taken)

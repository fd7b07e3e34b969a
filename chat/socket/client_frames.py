"""The frames that a client may send."""

from datetime import datetime
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

import orjson
from django.utils import timezone
from pydantic import AwareDatetime, BaseModel, Field, TypeAdapter, field_validator

from events.models.fields import time_zone_names

MAX_MESSAGE_LENGTH = 4000


class Ask(BaseModel):
    type: Literal["message"]
    text: str = Field(max_length=MAX_MESSAGE_LENGTH)
    time_zone: str | None = None
    language: str | None = Field(None, max_length=35)
    now: AwareDatetime | None = None
    location: str | None = Field(None, max_length=60, pattern=r"^-?[0-9.]+, ?-?[0-9.]+$")
    search: dict[str, Any] | None = None

    @field_validator("text")
    @classmethod
    def _says_something(cls, text: str) -> str:
        if not (text := text.replace("\0", "").strip()):
            raise ValueError("must not be empty")
        return text

    @field_validator("now")
    @classmethod
    def _is_plausible(cls, now: datetime | None) -> datetime | None:
        if now and not 1900 <= now.year <= 2900:
            raise ValueError("must be between the years 1900 and 2900")
        return now

    @field_validator("search")
    @classmethod
    def _can_be_passed_on(cls, search: dict[str, Any] | None) -> dict[str, Any] | None:
        try:
            orjson.dumps(search)
        except orjson.JSONEncodeError as error:  # A number of more than 64 bits, say.
            raise ValueError(error) from None
        return search

    def visitors_now(self) -> datetime:
        # Browsers that resist fingerprinting name no real zone, which is no reason to refuse the question.
        if self.time_zone in time_zone_names():
            return (self.now or timezone.now()).astimezone(ZoneInfo(self.time_zone or ""))
        return self.now or timezone.localtime()


class Stop(BaseModel):
    type: Literal["stop"]


class Feedback(BaseModel):
    type: Literal["feedback"]
    turn: int = Field(ge=1, lt=2**31)
    value: Literal[1, -1] | None


class Delete(BaseModel):
    type: Literal["delete"]


Incoming = Ask | Stop | Feedback | Delete
incoming: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])

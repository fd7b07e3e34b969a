"""Speaks to one visitor: in their language, and by their clock."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Self

from babel.lists import format_list
from babel.numbers import format_decimal

from chat.builtin.languages import ENGLISH, LANGUAGES, Language, detect
from chat.builtin.languages.words import split
from chat.core.context import Context
from chat.core.markdown import escape


@dataclass(frozen=True)
class Voice:
    language: Language
    now: datetime

    @classmethod
    def for_message(cls, text: str, context: Context) -> Self:
        return cls(detect(split(text), [context.language]) or LANGUAGES.get(context.language, ENGLISH), context.now)

    def say(self, key: str, **values: Any) -> str:
        """`key` names a table of replies.toml and an entry. A `count` chooses among an entry's plural forms."""
        table, _, name = key.partition(".")
        template = self.language.replies[table][name]
        if "count" in values:
            if isinstance(template, dict):
                template = template.get(self.language.locale.plural_form(values["count"]), template["other"])
            values["count"] = self.number(values["count"])
        return str(template.format(**values))

    def number(self, value: float) -> str:
        return format_decimal(value, locale=self.language.locale)

    def joined(self, items: list[str], style: Literal["standard", "or"] = "standard") -> str:
        return format_list(items, style, locale=self.language.locale)

    def quoted(self, text: str) -> str:
        return self.say("listing.quoted", text=escape(text))

    def language_name(self, code: str) -> str:
        return escape(self.language.locale.languages.get(code.partition("-")[0].lower(), code))

    def country_name(self, code: str | None) -> str:
        return escape(self.language.locale.territories.get(code or "", code or ""))

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from chat import builtin
from chat.builtin import crisis
from chat.core.context import Context
from events.search import IndexNotReady


class Command(BaseCommand):
    help = "Shows how the built-in assistant reads a visitor's message."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("message")
        parser.add_argument("--language", default=settings.LANGUAGE_CODE, help="the browser's, such as fr")

    def handle(self, *, message: str, language: str, **options: Any) -> None:
        if crisis.find(message, language):
            self.stdout.write("Read as: a crisis, so the visitor is pointed to help")
            return
        try:
            lines = builtin.explain(message, Context(timezone.localtime(), "", language=language))
        except IndexNotReady:
            raise CommandError("There is no search index yet. Start the site, or run rebuild_index.") from None
        for label, value in lines.items():
            self.stdout.write(f"{label}: {value}")

from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from eventsite.keys import create_key


class Command(BaseCommand):
    help = "Make an API key and print it. It cannot be shown again."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="Who or what uses the key.")
        parser.add_argument("--rpc", action="store_true", help="Let a flow's worker connect with the key.")
        parser.add_argument(
            "--agent",
            action="append",
            default=[],
            help="Reach only this agent, public or not; can be repeated. By default the key reaches every public one.",
        )

    def handle(self, *, name: str, rpc: bool, agent: list[str], **options: Any) -> str:
        try:
            _, token = create_key(name.strip(), can_rpc=rpc, agents=agent)
        except ValidationError as error:
            raise CommandError(
                " ".join(f"{field}: {errors[0]}" for field, errors in error.message_dict.items())
            ) from None
        return token

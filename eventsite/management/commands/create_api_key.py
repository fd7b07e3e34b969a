from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from events.models import Organiser
from eventsite.domain.keys import create_key


class Command(BaseCommand):
    help = "Make an API key and print it. It cannot be shown again."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="Who or what uses the key.")
        parser.add_argument("--rpc", action="store_true", help="Let a flow's worker connect with the key.")
        parser.add_argument("--write", action="store_true", help="Let the key add, change and delete events.")
        parser.add_argument("--organiser", help="With --write, reach only the events of the organiser of this name.")
        parser.add_argument(
            "--agent",
            action="append",
            default=[],
            help="Reach only this agent, public or not; can be repeated. By default the key reaches every public one.",
        )

    def handle(
        self, *, name: str, rpc: bool, agent: list[str], write: bool, organiser: str | None, **options: Any
    ) -> str:
        held_to = None if organiser is None else Organiser.objects.filter(name__iexact=organiser.strip()).first()
        if organiser is not None and not held_to:
            raise CommandError(f"There is no organiser called {organiser!r}. Add it in the admin first.")
        try:
            _, token = create_key(name.strip(), can_rpc=rpc, agents=agent, can_write=write, organiser=held_to)
        except ValidationError as error:
            raise CommandError(
                " ".join(f"{field}: {errors[0]}" for field, errors in error.message_dict.items())
            ) from None
        return token

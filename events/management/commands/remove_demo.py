from typing import Any

from django.core.management.base import BaseCommand

from events.demo import remove_demo_events


class Command(BaseCommand):
    help = "Remove the invented events that `serve --demo` added."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        self.stdout.write(f"Removed {remove_demo_events()} demo events.")

from typing import Any

from django.core.management.base import BaseCommand


class Command(BaseCommand):
    help = "Build the search index afresh from the database. A running site keeps answering meanwhile."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        from events.search import indexer

        indexer.rebuild()
        self.stdout.write("The search index has been rebuilt.")

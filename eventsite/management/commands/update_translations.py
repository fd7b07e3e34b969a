from typing import Any

from django.conf import global_settings, settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import to_language, to_locale

from eventsite.lib.languages.catalogues import catalogue_path, faults, save, updated
from eventsite.lib.languages.sources import SOURCES, visitors_strings


class Command(BaseCommand):
    help = "Put the strings that visitors read into each language's .po files, and list those left to translate."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("new", nargs="*", metavar="LANGUAGE", help="A language to add, such as pl or pt-BR.")

    def handle(self, *, new: list[str], **options: Any) -> None:
        codes = [to_language(code).lower() for code in new]
        if unknown := sorted(set(codes) - dict(global_settings.LANGUAGES).keys()):
            raise CommandError(f"Django has no language called {', '.join(unknown)}.")
        present = {path.parent for path in settings.LOCALE_DIR.glob("*/LC_MESSAGES")}
        languages = sorted(present | {settings.LOCALE_DIR / to_locale(code) for code in codes})
        for domain in SOURCES:
            strings = visitors_strings(domain)
            for language in languages:
                catalogue, path = updated(language, domain, strings), catalogue_path(language, domain)
                save(catalogue, path)
                for fault in faults(catalogue):
                    self.stdout.write(f"{path.relative_to(settings.LOCALE_DIR)}: {fault}")

import pytest
from django.conf import settings

from eventsite.lib.languages.catalogues import faults, updated
from eventsite.lib.languages.sources import SOURCES, visitors_strings

LANGUAGES = sorted(path.parent for path in settings.LOCALE_DIR.glob("*/LC_MESSAGES"))


def test_the_languages_of_the_manual_are_there():
    assert {language.name for language in LANGUAGES} >= {"de", "es", "fr", "it", "nl", "pt", "zh_Hans"}


@pytest.mark.parametrize("domain", SOURCES)
def test_all_that_visitors_read_is_translated_with_the_same_placeholders(domain):
    strings = visitors_strings(domain)
    found = [f"{each.name}: {fault}" for each in LANGUAGES for fault in faults(updated(each, domain, strings))]

    assert not found, "\n".join(["Run `eventsite update_translations`, and mend these:", *found])

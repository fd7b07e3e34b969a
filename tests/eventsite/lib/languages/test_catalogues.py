from io import StringIO

import pytest
from babel.messages.catalog import Catalog
from django.core.management import CommandError, call_command

from eventsite.lib.languages.catalogues import faults


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Near %s", "Nähe %s", None),
        ("%(a)s to %(b)s", "%(b)s ab %(a)s", None),
        ("Near %s", "", "not translated"),
        (("%s day", "%s days"), ("%s Tag", ""), "not translated"),
        ("Near %s", "Nähe", "other placeholders"),
        ("Near %s", "100 % nah an %s", "other placeholders"),
        ("See %(name)s", "Siehe %(Name)s", "other placeholders"),
        ('<a href="/">Home</a>', '<a href="/">Start', "other placeholders"),
    ],
)
def test_faults_are_found(english, translation, fault):
    catalogue = Catalog("de")
    catalogue.add(english, translation)

    assert [each.partition(":")[0] for each in faults(catalogue)] == ([fault] if fault else [])


def update(*languages):
    call_command("update_translations", *languages, stdout=(output := StringIO()))
    return output.getvalue().splitlines()


def test_the_command_adds_a_language_and_keeps_what_is_translated(settings, tmp_path):
    settings.LOCALE_DIR = tmp_path
    left = update("pt-BR")
    path = tmp_path / "pt_BR" / "LC_MESSAGES" / "django.po"
    path.write_text(path.read_text().replace('msgid "Free"\nmsgstr ""', 'msgid "Free"\nmsgstr "Grátis"'))

    assert set(left) - set(update()) == {"pt_BR/LC_MESSAGES/django.po: not translated: Free"}
    # From a script, a template, a lazy call and an f-string, but not from the admin.
    words = {line.partition("not translated: ")[2] for line in left}
    assert {"Thinking…", "Page not found", "Your name", "no"} <= words
    assert not any("API key" in each for each in words)


def test_the_command_refuses_a_language_that_django_cannot_serve():
    with pytest.raises(CommandError, match="no language called xx"):
        update("xx")

import gettext

import pytest

from eventsite.lib.languages import compiled


def compile_and_read(locale, word):
    source = locale / "de" / "LC_MESSAGES" / "django.po"
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(f'msgid "Free"\nmsgstr "{word}"\n', encoding="utf-8")
    return gettext.translation("django", compiled.compiled_catalogues(locale), ["de"]).gettext("Free")


@pytest.mark.parametrize("cache", ["folder", "file/folder"], ids=["with a cache", "with none to write in"])
def test_an_edited_catalogue_is_the_one_that_is_used(tmp_path, monkeypatch, cache):
    (tmp_path / "file").touch()
    monkeypatch.setattr(compiled, "user_cache_path", lambda name: tmp_path / cache)

    assert compile_and_read(tmp_path / "locale", "Frei") == "Frei"
    assert compile_and_read(tmp_path / "locale", "Gebührenfrei") == "Gebührenfrei"

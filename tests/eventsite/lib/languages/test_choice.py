import pytest

from tests.support.factories import make_event

pytestmark = pytest.mark.django_db

FRENCH = {"Accept-Language": "fr-FR,fr;q=0.9"}


@pytest.mark.parametrize(
    ("accepted", "language", "heading"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de", "Seite nicht gefunden"),
        ("pt-BR", "pt", "Página não encontrada"),
        ("es-419", "es", "Página no encontrada"),
        ("zh-CN,zh;q=0.9", "zh-hans", "页面不存在"),
        ("zh", "zh-hans", "页面不存在"),
        ("zh-TW", "zh-hans", "页面不存在"),
        ("eo,nl;q=0.5,it;q=0.8", "it", "Pagina non trovata"),
        ("en-GB,fr;q=0.9", "en-gb", "Page not found"),
        ("fr;q=0", "en", "Page not found"),
        ("*", "en", "Page not found"),
        (";;", "en", "Page not found"),
    ],
)
def test_a_visitor_gets_the_best_of_the_browsers_languages(client, accepted, language, heading):
    response = client.get("/nowhere/", headers={"Accept-Language": accepted})

    assert f'<html lang="{language}"' in response.text
    assert f"<h1>{heading}</h1>" in response.text
    assert response["Content-Language"] == language


@pytest.mark.parametrize(("asked", "language"), [("de", "de"), ("pt_BR", "pt"), ("EN", "en"), ("xx", "fr"), ("", "fr")])
def test_the_address_can_fix_a_language_that_the_site_has(client, asked, language):
    assert client.get("/embed/", {"lang": asked}, headers=FRENCH)["Content-Language"] == language


@pytest.mark.parametrize("path", ["/", "/widget.js", "/embed/events.js", "/translations.js"])
def test_a_copy_in_one_language_is_never_taken_for_another(client, path):
    english = client.get(path)
    french = client.get(path, headers={**FRENCH, "If-None-Match": english["ETag"]})
    again = client.get(path, headers={**FRENCH, "If-None-Match": french["ETag"]})

    assert (french.status_code, again.status_code) == (200, 304)
    assert all("Accept-Language" in response["Vary"] for response in (english, french, again))


def test_the_admin_stays_in_english(admin_client):
    page = admin_client.get("/admin/events/event/add/?lang=de", headers=FRENCH).text

    assert '<html lang="en"' in page
    assert 'value="Save"' in page
    assert "Does not repeat" in page


@pytest.mark.parametrize("path", ["/api/feed.ics", "/api/search?limit=many", "/api/nothing"])
def test_programs_get_the_same_reply_in_any_language(client, reindex, path):
    make_event("Talk", start="2090-01-01", attendance="online")
    reindex()

    assert client.get(path, headers=FRENCH).content == client.get(path).content

import io

import pytest
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from events.domain.details import details
from events.models.changes import Change
from events.search import SearchQuery, search
from eventsite.models import SiteSettings
from tests.support.factories import make_event

pytestmark = pytest.mark.django_db


def save(admin_client, **fields):
    """Returns the form's errors."""
    form = {"name": "Town Hall", "colour": "#aa0000", **fields}
    response = admin_client.post("/admin/eventsite/sitesettings/1/change/", form)
    return {} if response.status_code == 302 else response.context["adminform"].form.errors


def picture(kind):
    Image.new("RGB", (64, 64), "teal").save(file := io.BytesIO(), kind)
    return file.getvalue()


@pytest.mark.parametrize(("name", "kind"), [("a.jfif", "JPEG"), ("a.ico", "ICO"), ("a.tif", "TIFF"), ("logo", "PNG")])
def test_a_logo_of_any_usual_kind_is_served_as_one_that_browsers_show(admin_client, name, kind):
    assert save(admin_client, logo=SimpleUploadedFile(name, picture(kind))) == {}

    response = admin_client.get(SiteSettings.load().logo.url)

    assert response["Content-Type"] == "image/webp"
    assert Image.open(io.BytesIO(response.content)).size == (64, 64)


def test_a_logo_that_was_stored_as_it_came_is_served(client):
    (site := SiteSettings()).logo.save("old.jfif", ContentFile(picture("JPEG")))

    assert client.get(site.logo.url)["Content-Type"] == "image/jpeg"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("logo", SimpleUploadedFile("logo.png", b"Not a picture")),
        ("currency", "£"),
        ("map_tiles", "https://example.org/tiles"),
        ("map_tiles", "https://example.org/{z}/{x}/{y}?key={key}"),
        ("map_credit_url", "javascript:alert(1)"),
    ],
)
def test_a_bad_setting_is_refused(admin_client, name, value):
    assert list(save(admin_client, **{name: value})) == [name]


def test_a_bare_amount_is_in_the_sites_currency_wherever_it_shows(admin_client, reindex):
    bare = make_event("Quiz", price="paid", price_min=5)
    make_event("Opera", start="2030-03-06", price="paid", price_min=9, currency="EUR")
    Change.objects.all().delete()

    assert save(admin_client, currency="gbp") == {}

    assert [change.ids for change in Change.objects.all()] == [[bare.pk]]
    reindex()
    assert [row["price"]["currency"] for row in search(SearchQuery())["events"]] == ["GBP", "EUR"]
    assert [row["title"] for row in search(SearchQuery(max_price=10, currency="EUR"))["events"]] == ["Opera"]
    assert details(bare.pk, "")["price"]["currency"] == "GBP"
    assert all("£5" in admin_client.get(path).text for path in ("/events/", bare.get_absolute_url()))

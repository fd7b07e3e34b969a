import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from events.models import Event, Picture
from eventsite.jobs import forget_old_requests
from eventsite.models import KeptUpload
from tests.events.admin.forms import EVENTS, act, add, change, errors_of, fields_of, submit


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: sorted(str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.*"))


def picture(size=(30, 20), mode="RGB", colour="teal", format="PNG", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, format, **options)
    return file.getvalue()


def upload(content):
    return SimpleUploadedFile("photo.jpg", content)


def test_a_photo_is_turned_upright_shrunk_and_stripped_of_camera_data(admin_client):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Camera"
    photo = upload(picture((2400, 600), format="JPEG", exif=exif))

    stored = add(admin_client, pictures__0__file=photo, pictures__0__alt="A choir").pictures.get()

    with Image.open(stored.file.path) as full, Image.open(stored.thumbnail.path) as thumbnail:
        assert (full.size, thumbnail.size, dict(full.getexif())) == ((500, 2000), (200, 800), {})
    assert stored.alt == "A choir"
    assert stored.thumbnail.url in admin_client.get(EVENTS).text


@pytest.mark.parametrize(
    ("options", "pixel"),
    [
        ({"mode": "RGBA", "colour": (0, 0, 0, 0)}, (0, 0, 0, 0)),
        ({"mode": "I;16", "colour": 32768}, (128, 128, 128)),
        ({"mode": "CMYK", "colour": (0, 0, 0, 255), "format": "JPEG"}, (0, 0, 0)),
        ({"mode": "P", "colour": "white", "format": "GIF"}, (255, 255, 255)),
    ],
)
def test_unusual_pictures_keep_their_look(admin_client, options, pixel):
    stored = add(admin_client, pictures__0__file=upload(picture(**options))).pictures.get()

    with Image.open(stored.file.path) as full:
        assert full.getpixel((0, 0)) == pytest.approx(pixel, abs=3)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a whole"),
        (lambda: picture()[:50], "not a whole"),
        (lambda: picture((9000, 9000), "1", 0), "at most"),
    ],
)
def test_what_is_no_usable_picture_is_refused(admin_client, uploads, content, error):
    fields = {"title": "Choir", "start_date": "2090-03-07", "pictures__0__file": upload(content())}

    assert error in errors_of(submit(admin_client, f"{EVENTS}add/", **fields))
    assert (Event.objects.count(), uploads()) == (0, [])


def test_a_chosen_picture_outlives_errors_in_other_fields(admin_client, uploads):
    address = f"{EVENTS}add/"
    page = submit(admin_client, address, start_date="2090-03-07", pictures__0__file=upload(picture((30, 20))))
    page = admin_client.post(address, fields_of(page))
    assert (errors_of(page), uploads()) == ("This field is required.", [])

    admin_client.post(address, fields_of(page) | {"title": "Choir"})

    assert Event.objects.get().pictures.get().file.width == 30


def test_a_kept_picture_that_has_expired_is_asked_for_again(admin_client):
    page = submit(admin_client, f"{EVENTS}add/", start_date="2090-03-07", pictures__0__file=upload(picture()))
    KeptUpload.objects.update(created="2020-01-01 00:00Z")
    forget_old_requests()

    assert "Choose it again" in errors_of(admin_client.post(f"{EVENTS}add/", fields_of(page) | {"title": "Choir"}))


def test_files_last_as_long_as_their_picture_needs_them(admin_client, uploads, django_capture_on_commit_callbacks):
    def files_in_use():
        return sorted(name for names in Picture.objects.values_list("file", "thumbnail") for name in names if name)

    event = add(admin_client, pictures__0__file=upload(picture()))
    steps = [
        (lambda: change(admin_client, event, pictures__0__alt="Teal"), 2),
        (lambda: change(admin_client, event, pictures__0__file=upload(picture(colour="red"))), 2),
        (lambda: act(admin_client, "duplicate", [event]), 4),
        (lambda: change(admin_client, event, pictures__0__remote_url="https://example.org/a.png"), 2),
        (lambda: act(admin_client, "delete_selected", Event.objects.all(), confirmed=1), 0),
    ]
    for step, count in steps:
        with django_capture_on_commit_callbacks(execute=True):
            step()
        assert (uploads(), len(uploads())) == (files_in_use(), count)

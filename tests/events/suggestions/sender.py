import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from events.models import Suggestion
from tests.events.admin.forms import submit

FORM = "/events/submit/"
SENDER = "sender@example.org"
LEAST = {"title": "Ukulele Night", "start_date": "2090-03-14", "city": "Leeds", "email": SENDER}


def send(client=None, **values):
    return submit(client or Client(), FORM, **LEAST | values)


def suggest(**values):
    response = send(**values)
    assert response.status_code == 302, response.context["form"].errors
    return Suggestion.objects.latest("pk")


def photo(size=(60, 40)):
    file = io.BytesIO()
    Image.new("RGB", size, "teal").save(file, "PNG")
    return SimpleUploadedFile("poster.png", file.getvalue())

import pytest
from django.test import Client

from eventsite.domain.keys import create_key


class Program(Client):
    """Sends JSON with a key."""

    def __init__(self, **rights):
        super().__init__(headers={"Authorization": f"Bearer {create_key('Box office', **rights)[1]}"})

    def send(self, method, address, body=None, expecting=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        response = getattr(self, method)(f"/api/{address}", body, content_type="application/json", headers=headers)
        assert response.status_code in ([expecting] if expecting else [200, 201, 204]), response.content
        return response

    def add(self, **members):
        return self.send("post", "events", {"title": "Choir", "start": "2090-03-07T19:30", **members}).json()

    def change(self, event, **members):
        return self.send("patch", f"events/{event['id']}", members).json()


@pytest.fixture
def program(db):
    return Program(can_write=True)

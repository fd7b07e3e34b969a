import re

from chat.admin.agents import secret_field
from chat.models.agents import Connection


def test_a_key_that_has_waited_too_long_is_asked_for_again(admin_client, monkeypatch):
    stored = Connection.objects.create(name="local", model="small", api_key="former")

    def send(**fields):
        """Returns the page, and what it carries."""
        form = {"name": "local", "base_url": stored.base_url, "model": "small", **fields}
        text = admin_client.post(f"/admin/chat/connection/{stored.pk}/change/", form).text
        return text, dict(re.findall(r'name="(new_key-sealed)" value="([^"]+)"', text))

    _, carried = send(new_key="opensesame", model="")
    monkeypatch.setattr(secret_field, "SEALED_SECONDS", -1)
    for _ in range(2):
        text, carried = send(**carried)
        assert "Enter it again." in text
    send(**carried, new_key="latest")

    assert Connection.objects.get().api_key == "latest"

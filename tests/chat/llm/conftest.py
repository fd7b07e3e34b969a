import pytest

from chat.llm import Model, stream_reply

QUESTION = [{"role": "user", "content": "Jazz?"}]


@pytest.fixture
def ask(model, request):
    """Gives the scripted model's whole reply. It is named after the test, so nothing that others taught applies."""

    async def ask(messages=QUESTION, tools=(), options=None, **fields):
        asked = Model(**{"name": request.node.name, "base_url": model.url, **fields})
        *pieces, reply = [piece async for piece in stream_reply(asked, messages, tools, **options or {})]
        assert "".join(pieces) == reply.text
        return reply

    return ask

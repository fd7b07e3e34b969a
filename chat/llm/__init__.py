"""Talking to any OpenAI-compatible model. Importing openai takes half a second, so `client` is imported late."""

from chat.core.model import Model, ModelError
from chat.llm.request import stream_reply

__all__ = ["Model", "ModelError", "stream_reply"]

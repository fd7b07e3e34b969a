"""Talking to any OpenAI-compatible model. Only `chat.llm.client` imports openai, which takes half a second."""

from chat.core.model import Model, ModelError
from chat.llm.request import stream_reply

__all__ = ["Model", "ModelError", "stream_reply"]

"""Talking to any OpenAI-compatible model. Only `chat.llm.client` imports openai, which takes half a second."""

from chat.llm.model import Model, ModelError

__all__ = ["Model", "ModelError"]

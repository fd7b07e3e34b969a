"""Conversations: one turn loop behind the chat page, the OpenAI-compatible API and flows."""

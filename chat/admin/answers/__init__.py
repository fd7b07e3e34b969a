"""Staff's answers, and the page on which staff try a question and teach the assistant."""

from chat.admin.answers import answer

__all__ = ["answer"]

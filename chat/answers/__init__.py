"""Staff's answers to questions about the organisation, and which of them a message asks for."""

from chat.answers.library import current_library
from chat.answers.matcher import Match, Matches, match

__all__ = ["Match", "Matches", "current_library", "match"]

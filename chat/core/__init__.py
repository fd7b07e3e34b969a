"""The values that all of the chat speaks in."""

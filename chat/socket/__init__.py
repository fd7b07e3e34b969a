"""The WebSocket that the chat page and other programs talk to. docs/websocket.md is its protocol."""

"""The public form for suggesting an event."""

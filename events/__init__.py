"""The catalogue: events, their search, imports, exports and public pages."""

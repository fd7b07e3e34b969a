"""The public REST API. docs/api.md describes it."""

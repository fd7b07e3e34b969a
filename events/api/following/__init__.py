"""The changes feed. docs/api-following.md describes it."""

"""The change log that the search index follows."""

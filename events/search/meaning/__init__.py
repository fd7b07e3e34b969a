"""Search by meaning. docs/meaning.md describes the method."""

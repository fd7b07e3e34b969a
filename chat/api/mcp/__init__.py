"""The public tools over the Model Context Protocol. docs/mcp.md describes it."""

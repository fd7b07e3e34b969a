"""What the assistant says, in Markdown. Every fact in it comes from a tool's result."""

"""What programs call with an API key: an OpenAI-compatible server, and one-shot inquiries."""

"""What the apps share that is stored for the whole site: API keys, and the vectors of texts."""

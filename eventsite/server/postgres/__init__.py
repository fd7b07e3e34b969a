"""Our database backend, and the private PostgreSQL that runs when DATABASE_URL is not set."""

"""The private PostgreSQL that runs when DATABASE_URL is not set."""

"""The site around the apps: settings, processes, the private PostgreSQL, keys and limits."""

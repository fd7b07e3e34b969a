"""What runs a site: the processes of `eventsite serve`, the private PostgreSQL and backups."""

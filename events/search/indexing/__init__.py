"""Keeping the index equal to the database."""

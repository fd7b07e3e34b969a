"""Keeps the index equal to the database."""

from events.search.indexer.process import catch_up, rebuild, renew_identity, run

__all__ = ["catch_up", "rebuild", "renew_identity", "run"]

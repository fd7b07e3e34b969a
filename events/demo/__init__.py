"""Invented events to try the site with. Every name, address and picture in them is made up."""

from events.demo.programme import add_demo_events
from events.demo.removal import remove_demo_events

__all__ = ["add_demo_events", "remove_demo_events"]

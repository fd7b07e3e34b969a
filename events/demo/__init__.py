"""Invented events to try the site with. Every name, address and picture in them is made up."""

from events.demo.adding import add_demo_events
from events.demo.removing import remove_demo_events

__all__ = ["add_demo_events", "remove_demo_events"]

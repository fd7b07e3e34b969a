"""Mail. A request only writes to the outbox, in its own transaction; a job sends from there."""

from eventsite.mail.outbox import is_set_up, link_to, post

__all__ = ["is_set_up", "link_to", "post"]

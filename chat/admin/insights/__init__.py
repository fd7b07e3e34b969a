"""What visitors asked, and how well it went."""

from chat.admin.insights import page

__all__ = ["page"]

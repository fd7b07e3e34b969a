import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Mail(models.Model):
    """A message in the outbox. It stays until the mail server has taken it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    recipient = models.EmailField(_("to"))
    subject = models.TextField(_("subject"))
    body = models.TextField()
    written_at = models.DateTimeField(_("written"), default=timezone.now)
    due_at = models.DateTimeField(_("next try"), default=timezone.now)
    tries = models.PositiveIntegerField(_("tries"), default=0)
    error = models.TextField(_("last error"), blank=True)

    # For a mail that lets someone choose a password. The link itself is never stored.
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", null=True)
    account_state = models.CharField(max_length=64, blank=True, default="", db_default="")

    class Meta:
        verbose_name = verbose_name_plural = _("unsent mail")
        default_permissions = ("view", "change", "delete")

    def __str__(self) -> str:
        return self.subject
